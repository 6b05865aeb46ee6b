package edit

import (
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Pinning is an op that changes a field of the selection, followed by [Edit.Pin] where that bears on it.
func Pinning(op Op, p schema.Path) Op {
	return Op{op.Label, func(e *Edit) error {
		if err := op.Run(e); err != nil {
			return err
		}
		for _, t := range schema.Types() {
			pinner, ok := t.New().(component.Pinner)
			if !ok || !pinner.PinnedBy(p) {
				continue
			}
			if err := e.Pin(e.Selection.Slots, t); err != nil {
				return err
			}
		}
		return nil
	}}
}

// Pin lets a [component.Pinner] of each of these entities turn indices into names.
func (e *Edit) Pin(slots []scene.Slot, t *schema.Type) error {
	for _, slot := range slots {
		entity := e.Scene.At(slot)
		if entity == nil || entity.Component(t) == nil {
			continue
		}
		data := t.Clone(entity.Component(t))
		data.(component.Pinner).Pin(scene.Context{Scene: e.Scene, Entity: entity, Assets: e.Assets})
		if t.Equal(data, entity.Component(t)) {
			continue
		}
		entity = entity.Copy()
		entity.Set(t, data)
		if err := e.Put(slot, entity); err != nil {
			return err
		}
	}
	return nil
}
