// Package export writes a World as one self-contained GLB file, for other
// engines; docs/export.md is the contract. It needs no display. Geometry and
// materials are the World's render objects, whichever component they come from.
package export

import (
	"fmt"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Level is a World at one moment. It shares only what never changes, so any goroutine may write it.
type Level struct {
	// Warnings tell of the assets that the file will lack.
	Warnings []string

	name      string
	types     *schema.Set
	settings  *scene.Entity
	entities  []entity // in tree order
	surfaces  []surface
	batches   []renderable.Batch
	assetPath func(asset.ID) string
	sprites   []layered // of a 2D scene
	movements []movement
	variables []byte // the project's, as members of a JSON object
	sockets   map[component.Model][]asset.Socket
	front     float64 // the Z of the foremost of those
}

type entity struct {
	*scene.Entity
	end      int             // the index that follows its last descendant
	surfaces [2]int          // its span of the level's
	rig      *renderable.Rig // or nil
	model    *asset.Model    // that it shows, or nil
	sockets  []asset.Socket
	// cameraInto maps the world into its space, if it has a camera that sees what lies behind it, as in a 2D scene; or is nil.
	cameraInto *geom.Affine
	hidden     bool // itself, or by an ancestor
}

// surface is one render object.
type surface struct {
	submesh *asset.Submesh
	paint
}

// paint is a mesh with all that it is drawn in.
type paint struct {
	batch         int32
	color         geom.Color
	uvs           [2][3]float32 // of the texture, which for a sprite are not its batch's
	sprite, sharp bool
}

// Take records what a world holds, on that world's goroutine. It visits every entity, and encodes nothing.
func Take(name string, w *world.World) *Level {
	l := &Level{
		name: name, types: w.Scene.Types(), settings: w.Scene.At(scene.Root), entities: make([]entity, 0, w.Scene.Len()),
		batches: slices.Clone(renderable.Of(w).Batches()), assetPath: w.Assets.Paths(), sockets: map[component.Model][]asset.Socket{},
	}
	problems := map[string]bool{}
	l.takeChildren(w, scene.Root, problems)
	l.takeTimelines(w)
	for _, name := range w.Variables.Names() {
		v, _ := w.Variables.Get(name)
		l.variables = append(schema.AppendText(append(l.variables, ','), name), ":"+v.JSON()...)
	}
	l.front = l.stackLayers(l.sprites)
	l.Warnings = slices.Sorted(maps.Keys(problems))
	return l
}

func (l *Level) takeChildren(w *world.World, parent scene.Slot, problems map[string]bool) {
	for slot := range w.Scene.Children(parent) {
		index, first := len(l.entities), len(l.surfaces)
		for sub, object := range renderable.Of(w).Submeshes(slot) {
			p := paint{batch: object.Batch, color: object.Color, uvs: renderable.Of(w).Material(object).UVTransform}
			if sprite := object.Sprite(); sprite != nil {
				if sprite.EditorOnly {
					continue
				} else if sub.Mesh.Expansion != nil {
					sub = new(*sub)
					sub.Mesh = sub.Mesh.Expanded()
				}
				p.sprite, p.sharp = true, sprite.Sharp
				if into, solid := w.Matrix(slot).Inverse(); solid && w.Is2D() {
					l.sprites = append(l.sprites, layered{len(l.surfaces), sprite.Order, w.Matrix(slot).Point(sub.Matrix.Origin)[2], into})
				}
			}
			l.surfaces = append(l.surfaces, surface{sub, p})
		}
		own := len(l.surfaces)
		if own == first {
			l.takeCollider(w, slot)
		}
		e := entity{Entity: w.Scene.At(slot), surfaces: [2]int{first, len(l.surfaces)}, hidden: w.Flags(slot)&world.Hidden != 0}
		e.rig = takeRig(w, slot, problems)
		if shown := scene.Get[component.Model](e.Entity); shown != nil && !shown.Asset.Builtin() && !e.hidden && own == len(l.surfaces) {
			e.model, _ = w.Assets.Model(shown.Asset) // what is wrong with it is among the problems
			if e.model != nil {
				if _, known := l.sockets[*shown]; !known {
					l.sockets[*shown] = e.model.Sockets(shown.Part)
				}
				e.sockets = l.sockets[*shown]
			}
		}
		if camera := scene.Get[component.Camera](e.Entity); camera != nil && w.Is2D() && camera.Projection == component.Orthographic {
			if into, solid := w.Matrix(slot).Inverse(); solid {
				e.cameraInto = &into
			}
		}
		l.entities = append(l.entities, e)
		if !e.hidden {
			recordProblems(w, slot, problems)
		}
		l.takeChildren(w, slot, problems)
		l.entities[index].end = len(l.entities)
	}
}

// takeCollider gives an entity that shows nothing the shape that it collides as, in a material that draws nothing.
func (l *Level) takeCollider(w *world.World, slot scene.Slot) {
	for _, c := range w.Scene.At(slot).Components {
		shaper, ok := c.Data.(collision.Shaper)
		if !ok {
			continue
		}
		geometry := renderable.Of(w).Prototype(slot)
		var shape []asset.Submesh
		if asMesh, box := shaper.CollisionShape(geometry.Bounds); asMesh {
			shape = geometry.Submeshes()
		} else if !box.Empty() {
			place := geom.Transform{Position: box.Center(), Scale: box.Size()}
			shape = []asset.Submesh{{Surface: asset.Surface{Mesh: mesh.Primitive("cube")}, Matrix: place.Matrix(), Name: c.Type.Name}}
		}
		for i := range shape {
			invisible := asset.Plain(geom.Color{})
			invisible.Name, invisible.Alpha = "Invisible", asset.Mask
			l.batches = append(l.batches, renderable.Batch{Mesh: shape[i].Mesh, Material: *invisible})
			l.surfaces = append(l.surfaces, surface{&shape[i], paint{batch: int32(len(l.batches) - 1), uvs: invisible.UVTransform}})
		}
	}
}

func recordProblems(w *world.World, slot scene.Slot, problems map[string]bool) {
	if err := renderable.Of(w).Problem(slot); err != nil {
		problems[fmt.Sprint("the export lacks a mesh: ", err)] = true
	}
	if renderable.Of(w).HasGeometry(slot) {
		for _, err := range renderable.Of(w).ImageProblems(slot) {
			problems[fmt.Sprint("the export lacks a texture: ", err)] = true
		}
	}
}

// siblings lists the entities from first up to end, without their descendants.
func (l *Level) siblings(first, end int) (indices []int) {
	for i := first; i < end; i = l.entities[i].end {
		indices = append(indices, i)
	}
	return indices
}
