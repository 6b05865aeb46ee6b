package edit

import (
	"fmt"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Own gives the copy of a record its own copy of a component, and returns that. One that is [scene.Convertible] first takes the place of what it stands in for.
func (e *Edit) Own(entity *scene.Entity, t *schema.Type) (schema.Data, error) {
	if entity.Component(t) == nil {
		convertible, ok := t.New().(scene.Convertible)
		if !ok {
			return nil, lacks(entity, t)
		}
		if err := convertible.Convert(e.context(entity)); err != nil {
			return nil, err
		}
	}
	data := t.Clone(entity.Component(t))
	entity.Set(t, data)
	return data, nil
}

func (e *Edit) context(entity *scene.Entity) scene.Context {
	return scene.Context{Scene: e.Scene, Entity: entity, Assets: e.Assets, Tx: e.Tx}
}

// SelectHandles makes these handles of the selection's component the selection once the edit is done. With none, it is their entity.
func (e *Edit) SelectHandles(objects ...int) {
	e.handles = objects
	if len(objects) == 0 {
		e.Select(e.Selection.Active)
	}
}

// changeHandles hands the transaction's own copy of the component whose handles are selected to change, with them sorted.
func (e *Edit) changeHandles(change func(c scene.Context, set scene.HandleSet, objects []int) error) error {
	t := e.Selection.Component
	return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
		data, err := e.Own(entity, t)
		if err != nil {
			return err
		}
		set, _ := data.(scene.HandleSet)
		if list, ok := data.(scene.HandleList); ok {
			set = listedHandles{list}
		}
		if some, can := data.(scene.SometimesFixed); set == nil || can && some.FixedHandles() {
			return fmt.Errorf("the handles of the %s cannot be added or deleted; select %s itself", t.Name, entity.Name)
		}
		return change(e.context(entity), set, slices.Sorted(slices.Values(e.Selection.Handles)))
	})
}

// listedHandles makes a HandleList a HandleSet.
type listedHandles struct{ scene.HandleList }

func (l listedHandles) CopyHandles(_ scene.Context, objects []int) (added []int, err error) {
	for n, object := range objects {
		l.CopyHandle(object + n)
		added = append(added, object+n+1)
	}
	return added, nil
}

func (l listedHandles) RemoveHandles(_ scene.Context, objects []int) error {
	for _, object := range slices.Backward(objects) {
		l.RemoveHandle(object)
	}
	return nil
}

func (e *Edit) deleteHandles() error {
	e.Select(e.Selection.Active)
	return e.changeHandles(func(c scene.Context, set scene.HandleSet, objects []int) error { return set.RemoveHandles(c, objects) })
}

func (e *Edit) duplicateHandles() error {
	return e.changeHandles(func(c scene.Context, set scene.HandleSet, objects []int) (err error) {
		e.handles, err = set.CopyHandles(c, objects)
		return err
	})
}
