package component

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// These are what one plugin's component can be to another plugin, which then need not import it.

// Character is a component that makes its entity an upright cylinder, with the origin at its feet, which a player steers in 3D.
type Character interface {
	// Cylinder is in metres of the world, whatever the entity's scale.
	Cylinder() (radius, height float64)
	// EyeHeight is from the feet.
	EyeHeight() float64
}

// Prop is a component that makes its entity a body in 3D, which falls and can be pushed.
type Prop interface{ Prop() }

// ClipPlayer is a component that plays the clips of its entity's model.
type ClipPlayer interface {
	// WithClip returns a changed copy.
	WithClip(name string) schema.Data
}

// PlanarBody is a component that makes its entity a body of the 2D physics, in the XY plane.
type PlanarBody interface {
	// Footprint is the box round its shape, in the entity's space.
	Footprint() geom.Box
}

// Tiled is a component that has a grid of tiles.
type Tiled interface {
	// Cells may load assets, so no task may call it.
	Cells(*asset.Library) Cells
	// Count is of the cells that are painted.
	Count() int
}

// Cells is such a grid as it was at one time, in its entity's space. Two that are equal have the same tiles. Any goroutine may use it.
type Cells interface {
	// Outline visits the edges between solid and open, with the solid on the left. All but the one-way ones make closed loops.
	Outline(visit func(from, to geom.Vec2, oneWay bool))
	Ladders(visit func(low, high geom.Vec2))
	OnLadder(geom.Vec2) bool
	// Properties returns those of the tile at a point, which the caller must not change; false if there is no tile.
	Properties(geom.Vec2) (map[string]schema.Literal, bool)
}

// GaitShower is a component that shows how its entity moves, as a sprite faces the way it runs.
type GaitShower interface {
	// WithGait returns a changed copy, or nil if it shows that already. Heading is from -1 to 1 along the entity's own X.
	WithGait(heading float64, standing bool) schema.Data
}

// AssetHolder is a component that shows or plays one asset. Placing an asset of its kind makes an entity with it.
type AssetHolder interface {
	// Asset returns the field, which may be set in a new one or a copy.
	Asset() (*asset.ID, asset.Kind)
	// FitAsset is called on a new one, once that is set. An error refuses the asset.
	FitAsset(c scene.Context) error
}

// HolderOf returns the component that holds a kind of asset, or nil.
func HolderOf(kind asset.Kind) *schema.Type {
	for _, t := range schema.Implementing[AssetHolder]() {
		if _, holds := t.New().(AssetHolder).Asset(); holds == kind {
			return t
		}
	}
	return nil
}

// HeldAsset returns an entity's component that holds a kind of asset, and that asset; or nil.
func HeldAsset(e *scene.Entity, kind asset.Kind) (*schema.Type, asset.ID) {
	for _, c := range e.Components {
		if holder, ok := c.Data.(AssetHolder); ok {
			if id, holds := holder.Asset(); holds == kind {
				return c.Type, *id
			}
		}
	}
	return nil, ""
}

// Storey is a component whose entity's origin lies on a floor of the level.
type Storey interface {
	// Storey returns the heights of its ceiling and of the floor above, in the entity's space.
	Storey() (ceiling, next float64)
}

// Dimensioned is a component that has lengths to write on a plan.
type Dimensioned interface {
	// Dimensions returns the ends of each, in the entity's space.
	Dimensions() [][2]geom.Vec3
}

// Gridded is a component that is laid out on the grid, so that its entity snaps by default.
type Gridded interface{ Gridded() }
