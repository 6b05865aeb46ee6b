// Package export writes a World as one self-contained GLB file, for other
// engines; docs/export.md is the contract. It needs no display. Geometry and
// materials are the World's render objects, whichever component they come from.
package export

import (
	"fmt"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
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
}

type entity struct {
	*scene.Entity
	end      int    // the index that follows its last descendant
	surfaces [2]int // its span of the level's
	rig      *rig   // or nil
	hidden   bool   // itself, or by an ancestor
}

// surface is one render object.
type surface struct {
	submesh *asset.Submesh
	paint
}

// paint is a mesh with all that it is drawn in.
type paint struct {
	batch int32
	color geom.Color
	uvs   [2][3]float32 // of the texture, which for a sprite are not its batch's
}

// Take records what a world holds, on that world's goroutine. It visits every entity, and encodes nothing.
func Take(name string, w *world.World) *Level {
	l := &Level{
		name: name, types: w.Scene.Types(), settings: w.Scene.At(scene.Root), entities: make([]entity, 0, w.Scene.Len()),
		batches: slices.Clone(renderable.Of(w).Batches()), assetPath: w.Assets.Paths(),
	}
	problems := map[string]bool{}
	l.takeChildren(w, scene.Root, problems)
	l.Warnings = slices.Sorted(maps.Keys(problems))
	return l
}

func (l *Level) takeChildren(w *world.World, parent scene.Slot, problems map[string]bool) {
	for slot := range w.Scene.Children(parent) {
		index, first := len(l.entities), len(l.surfaces)
		for sub, object := range renderable.Of(w).Submeshes(slot) {
			l.surfaces = append(l.surfaces, surface{sub, paint{object.Batch, object.Color, renderable.Of(w).Material(object).UVTransform}})
		}
		e := entity{Entity: w.Scene.At(slot), surfaces: [2]int{first, len(l.surfaces)}, hidden: w.Flags(slot)&world.Hidden != 0}
		e.rig = takeRig(w, slot, problems)
		l.entities = append(l.entities, e)
		if !e.hidden {
			recordProblems(w, slot, problems)
		}
		l.takeChildren(w, slot, problems)
		l.entities[index].end = len(l.entities)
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
