package arrange

import (
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// LayerMembers returns the entities that name a layer, without their descendants. It reads the whole scene.
func LayerMembers(d *edit.Document, layer string) []scene.Slot {
	var found []scene.Slot
	for slot, e := range d.Scene.All() {
		if component.LayerOf(e) == layer {
			found = append(found, slot)
		}
	}
	return d.Scene.Sort(found)
}

// SetLayer puts the selection in a layer, or with "" takes it out of its own.
func SetLayer(layer string) edit.Op {
	return edit.Op{Label: "Set layer", Run: func(e *edit.Edit) error { return setLayer(e, e.Selection.Slots, layer) }}
}

// RenameLayer moves all that is in one layer to another, or with "" to none.
func RenameLayer(old, layer string) edit.Op {
	verb := "Rename layer · "
	if layer == "" {
		verb = "Delete layer · "
	}
	label := verb + old
	return edit.Op{Label: label, Run: func(e *edit.Edit) error {
		e.NameNoSubject()
		return setLayer(e, LayerMembers(e.Document(), old), layer)
	}}
}

func setLayer(e *edit.Edit, slots []scene.Slot, layer string) error {
	data := &component.Layer{Name: layer}
	return e.Change(slots, func(entity *scene.Entity) error {
		if layer == "" {
			entity.Remove(component.LayerType)
		} else {
			entity.Set(component.LayerType, data)
		}
		return nil
	})
}

// Isolate hides from this user all that is not in or below the selection, but for suns. What is added later shows.
func Isolate(d *edit.Document) {
	d.CancelGesture()
	kept := covered(d)
	var apart scene.Set
	for slot, e := range d.Scene.All() {
		light := scene.Get[component.Light](e)
		apart.Put(slot, !kept.Has(slot) && (light == nil || light.Kind != component.Sun))
	}
	d.World.SetApart(&apart)
}
