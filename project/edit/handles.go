package edit

import (
	"fmt"
	"slices"

	"plinth/engine/scene"
)

// changeHandles hands the transaction's own copy of the component whose handles are selected to change, with them sorted.
func (e *Edit) changeHandles(change func(list scene.HandleList, objects []int)) error {
	t := e.Selection.Component
	return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
		data := t.Clone(entity.Component(t))
		list, ok := data.(scene.HandleList)
		if some, can := data.(scene.SometimesFixed); !ok || can && some.FixedHandles() {
			return fmt.Errorf("the handles of the %s cannot be added or deleted; select %s itself", t.Name, entity.Name)
		}
		change(list, slices.Sorted(slices.Values(e.Selection.Handles)))
		entity.Set(t, data)
		return nil
	})
}

func (e *Edit) deleteHandles() error {
	e.Select(e.Selection.Active)
	return e.changeHandles(func(list scene.HandleList, objects []int) {
		for _, object := range slices.Backward(objects) {
			list.RemoveHandle(object)
		}
	})
}

func (e *Edit) duplicateHandles() error {
	return e.changeHandles(func(list scene.HandleList, objects []int) {
		for added, object := range objects {
			list.CopyHandle(object + added)
			e.handles = append(e.handles, object+added+1)
		}
	})
}
