package component

import (
	"plinth/engine/asset"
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

// PlanarBody is a component that makes its entity a body of the 2D physics, in the XY plane.
type PlanarBody interface{ PlanarBody() }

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
