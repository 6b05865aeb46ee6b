package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/internal/prefab"
)

// amend carries out an Op on a prefab, as a part of this edit's step.
func (e *Edit) amend(d *Document, op Op) error {
	d.CancelGesture()
	Managed{d}.RefreshInstances(false)
	g := d.Begin()
	defer g.Cancel()
	if err := g.Update(op); err != nil {
		return err
	}
	patch := g.edit.Commit()
	d.gesture = nil
	d.owner.PrefabChanged(d.Prefab())
	return e.batch.Patched(d.stored, patch)
}

func receive(t *prefab.Transfer) Op {
	return Op{Run: func(e *Edit) (err error) {
		e.pins, err = t.Receive(e.Tx)
		return err
	}}
}

// expandTransfers expands the instances that have given something to their prefabs, unless there is an error already.
func (e *Edit) expandTransfers(err error, transfers ...*prefab.Transfer) error {
	if err == nil {
		err = e.finishOp()
	}
	for _, t := range transfers {
		if err == nil {
			err = t.Relink(e.Tx)
		}
	}
	return err
}

// ChangePicker chooses among the changes of instances.
type ChangePicker func(*Edit) ([]prefab.Change, error)

// SelectedChanges picks those of the selection in one field; or with "" all of it, and of what is below it.
func SelectedChanges(field string) ChangePicker {
	return func(e *Edit) (all []prefab.Change, err error) {
		seen := map[prefab.Change]bool{}
		for _, slot := range e.Selection.Slots {
			changes, err := e.doc.instances.Changes(e.Scene, slot, field)
			if err != nil {
				return nil, err
			}
			if t := e.Scene.Types().Find(strings.Split(field, ".")[0]); t != nil && changes == nil && e.Scene.At(slot).Component(t) == nil {
				return nil, lacks(e.Scene.At(slot), t)
			}
			for _, c := range changes {
				if !seen[c] {
					all, seen[c] = append(all, c), true
				}
			}
		}
		return all, nil
	}
}

// TheseChanges picks some that have just been listed.
func TheseChanges(changes ...prefab.Change) ChangePicker {
	return func(*Edit) ([]prefab.Change, error) { return changes, nil }
}

// Revert makes instances follow their prefabs again.
func Revert(pick ChangePicker) Op {
	return Op{"Revert to prefab", func(e *Edit) error {
		if e.doc.Running() {
			return ErrPlaying
		}
		changes, err := pick(e)
		if err != nil {
			return err
		}
		return prefab.Revert(e.Tx, changes)
	}}
}

// plan returns a transfer for each instance that has something to give.
func (d *Document) plan(pick ChangePicker) (transfers []*prefab.Transfer, err error) {
	g := d.Begin()
	defer g.Cancel()
	changes, err := pick(&g.edit)
	if err != nil {
		return nil, err
	}
	var roots []scene.Slot
	var leaving scene.Set // added children, which take the instances among them along as they are
	byRoot := map[scene.Slot][]prefab.Change{}
	for _, c := range changes {
		leaving.Put(c.Child, c.Child != scene.Root)
		if byRoot[c.Root] == nil {
			roots = append(roots, c.Root)
		}
		byRoot[c.Root] = append(byRoot[c.Root], c)
	}
	for _, root := range roots {
		above := root
		for above != scene.Root && !leaving.Has(above) {
			above = d.Scene.Parent(above)
		}
		if above != scene.Root {
			continue
		}
		t, err := d.instances.Plan(d.Scene, byRoot[root])
		if err != nil {
			return nil, err
		}
		for _, c := range t.Left {
			d.log.Warn(fmt.Sprintf("%s of %s links to something outside the instance, so it stays an override", c.Override.Field, c.Entity))
		}
		for _, c := range t.Own {
			d.log.Warn(fmt.Sprintf("%s was placed before its prefab got another root, so this stays an override: %s", d.Scene.At(root).Name, d.DescribeChange(c)))
		}
		if len(t.Done) > 0 {
			transfers = append(transfers, t)
		}
	}
	return transfers, nil
}

// unpackInstance leaves the instances that were nested in it as they are.
func (e *Edit) unpackInstance(slot scene.Slot) error {
	if root := e.Scene.At(slot); e.doc.Running() {
		return ErrPlaying
	} else if root.Inner() {
		return fmt.Errorf("%s lies in the instance %s; unpack that first", root.Name, e.Scene.Get(root.Prefab.Instance).Name)
	}
	return e.doc.instances.Unpack(e.Tx, slot)
}

// MakePrefab makes a prefab of the selected entity, which becomes an instance. Create makes its document out of an empty scene.
func MakePrefab(name string, create func(e *Edit, blank *scene.Scene) (*Document, error)) Op {
	return OnSelection("Make prefab", func(e *Edit) error {
		root := e.Tops[0]
		if i := slices.IndexFunc(e.Tops, func(slot scene.Slot) bool { return e.Scene.At(slot).Inner() }); i >= 0 {
			return fmt.Errorf("%s is a part of an instance; make the prefab inside that one's prefab, or unpack it first", e.Scene.At(e.Tops[i]).Name)
		} else if len(e.Tops) > 1 {
			var err error
			if root, err = e.groupUnder(scene.NewEntity(name)); err != nil {
				return err
			} else if err := e.finishOp(); err != nil {
				return err
			}
		}
		t := e.doc.instances.Library.Whole(e.Scene, root, name)
		d, err := create(e, blankLike(e.Scene))
		if err != nil {
			return err
		}
		e.doc.owner.PrefabChanged(name)
		if err := e.amend(d, receive(t)); err != nil {
			return err
		}
		for _, child := range slices.Collect(e.Scene.Children(root)) {
			e.Delete(child)
		}
		e.Select(root)
		old := e.Scene.At(root)
		return e.expandTransfers(e.Put(root, prefab.Restated(old, scene.Prefab{PrefabRef: scene.PrefabRef{Name: name, Source: t.Source}})), t)
	})
}

// ApplyToPrefabs returns the Op that writes changes of a document's instances to their prefabs. Open gives a prefab's document.
func ApplyToPrefabs(d *Document, pick ChangePicker, open func(name string) (*Document, error)) (Op, error) {
	d.CancelGesture()
	transfers, err := d.plan(pick)
	if err != nil {
		return Op{}, err
	}
	targets := map[string]*Document{}
	for _, t := range transfers {
		if targets[t.Prefab], err = open(t.Prefab); err != nil {
			return Op{}, err
		}
	}
	return OnSelection("Apply to prefab", func(e *Edit) error {
		var done []prefab.Change
		for _, t := range transfers {
			if err := e.amend(targets[t.Prefab], receive(t)); err != nil {
				return err
			}
			done = append(done, t.Done...)
		}
		return e.expandTransfers(cmp.Or(prefab.RecordApplied(e.Tx, done, e.doc.stored.Saved()), prefab.Revert(e.Tx, done)), transfers...)
	}), nil
}
