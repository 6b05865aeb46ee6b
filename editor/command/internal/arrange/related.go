package arrange

import (
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
	"plinth/project/edit"
)

// similarityKey is the same for entities of one prefab, or else of one model or image, or else with the same components.
type similarityKey struct {
	prefab     string
	model      component.Model
	components string
}

func similarityKeyOf(e *scene.Entity) (l similarityKey) {
	if e.IsInstance() {
		return similarityKey{prefab: strings.ToLower(e.Prefab.Name)}
	} else if model := scene.Get[component.Model](e); model != nil {
		return similarityKey{model: *model}
	}
	_, l.model.Asset = component.HeldAsset(e, asset.ImageKind)
	for _, c := range e.Components {
		if c.Type != component.LayerType {
			l.components += c.Type.Name + " "
		}
	}
	return l
}

// Similar returns the entities that are like any selected one: of its prefab or its model, or, if it has neither, with its components.
func Similar(d *edit.Document) []scene.Slot {
	wanted := map[similarityKey]bool{}
	for _, slot := range d.Selection().Slots {
		wanted[similarityKeyOf(d.Scene.At(slot))] = true
	}
	return inSight(d, func(_ scene.Slot, e *scene.Entity) bool { return wanted[similarityKeyOf(e)] })
}

// Having returns the entities that have a component.
func Having(d *edit.Document, t *schema.Type) []scene.Slot {
	return inSight(d, func(_ scene.Slot, e *scene.Entity) bool { return e.Component(t) != nil })
}

// Inverse returns the entities that are neither selected nor above or below one that is, so that no edit of them reaches the selection.
func Inverse(d *edit.Document) []scene.Slot {
	taken := covered(d)
	for _, top := range d.Tops() {
		for above := d.Scene.Parent(top); above != scene.Root && taken.Put(above, true); {
			above = d.Scene.Parent(above)
		}
	}
	return inSight(d, func(slot scene.Slot, _ *scene.Entity) bool { return !taken.Has(slot) })
}

// Children returns those of the selected entities.
func Children(d *edit.Document) (slots []scene.Slot) {
	for _, slot := range d.Selection().Slots {
		slots = slices.AppendSeq(slots, d.Scene.Children(slot))
	}
	return slots
}

// Parents returns those of the selected entities, some more than once.
func Parents(d *edit.Document) (slots []scene.Slot) {
	for _, slot := range d.Selection().Slots {
		if parent := d.Scene.Parent(slot); parent != scene.Root {
			slots = append(slots, parent)
		}
	}
	return slots
}

// covered returns the selection with its descendants.
func covered(d *edit.Document) (set scene.Set) {
	var family []scene.Slot
	for _, top := range d.Tops() {
		family = d.Scene.Subtree(family[:0], top)
		for _, slot := range family {
			set.Put(slot, true)
		}
	}
	return set
}

// inSight reads the whole scene, and leaves out what this user has hidden, unless that is selected.
func inSight(d *edit.Document, keep func(scene.Slot, *scene.Entity) bool) (found []scene.Slot) {
	for slot, e := range d.Scene.All() {
		if (d.World.Flags(slot)&world.Concealed == 0 || d.Selected(slot)) && keep(slot, e) {
			found = append(found, slot)
		}
	}
	return found
}
