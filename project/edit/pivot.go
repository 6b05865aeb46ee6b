package edit

import (
	"fmt"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Pivot puts the selection's origin at a point of the world, and moves nothing that
// shows. A group or an empty entity takes the new origin itself. All else is put in a new group that has it.
func Pivot(at geom.Vec3) Op {
	return OnSelection("Move pivot", func(e *Edit) (err error) {
		slot := e.Tops[0]
		first := e.Scene.At(slot)
		shows := slices.ContainsFunc(first.Components, func(c scene.Component) bool { return c.Type != component.GroupType })
		if len(e.Tops) == 1 && e.Scene.Matrix(slot).Origin.Sub(at).Len() < 1e-9 {
			return nil
		}
		if len(e.Tops) > 1 || shows || first.IsInstance() {
			group := scene.NewEntity("Group")
			group.Set(component.GroupType, component.GroupType.New())
			if len(e.Tops) == 1 {
				group.Name = first.Name
			}
			if slot, err = e.groupUnder(group); err != nil {
				return err
			}
			e.Select(slot)
		}
		moved := e.Scene.At(slot).Copy()
		into, solid := new(e.Scene.Matrix(e.Scene.Parent(slot))).Inverse()
		if !solid {
			return fmt.Errorf("%s lies under a scale of zero, so its pivot cannot move", moved.Name)
		}
		moved.Transform.Position = geom.RoundVec(into.Point(at))
		return e.PutAlone(slot, moved)
	})
}

// PutAlone is Put for a new transform, under which the children stay where they
// are in the world. An instance's own parts go with it.
func (e *Edit) PutAlone(slot scene.Slot, next *scene.Entity) error {
	was := e.Scene.At(slot)
	into, solid := new(next.Transform.Matrix()).Inverse()
	children, change := slices.Collect(e.Scene.Children(slot)), into.Mul(new(was.Transform.Matrix()))
	if !solid && children != nil {
		return fmt.Errorf("%s has a scale of zero, so nothing can keep its place under it", next.Name)
	}
	for _, child := range children {
		if c := e.Scene.At(child).Copy(); was.Transform != next.Transform && (!c.Inner() || was.Inner()) {
			c.Transform.Rebase(&change)
			if err := e.Put(child, c); err != nil {
				return err
			}
		}
	}
	return e.Put(slot, next)
}
