package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project"
)

// builder makes random edits of scenes and of the prefabs in them.
type builder struct {
	player
	w *Workspace
}

func (b *builder) texts() map[string]string {
	all := map[string]string{}
	for _, d := range b.w.Documents() {
		all[d.Name] = string(d.Encode())
	}
	return all
}

// verify holds each document against what opening its file would give.
func (b *builder) verify() {
	texts := b.texts()
	read := func(name string) (*scene.Scene, error) {
		if texts[name] == "" {
			return nil, fs.ErrNotExist
		}
		file, err := content.DecodeScene(name, []byte(texts[name]))
		check(b, err)
		if file.Warnings != nil {
			b.Fatalf("%s reads with warnings: %v", name, file.Warnings)
		}
		return file.Scene, nil
	}
	fresh := prefab.NewLibrary(func(name string) (*scene.Scene, error) { return read(content.PrefabPrefix + name) }, b.w.Prefabs)
	for _, d := range b.w.Documents() {
		stored, _ := read(d.Name)
		want, err := fresh.Resolve(stored, d.Prefab())
		check(b, err)
		for _, e := range want.All() {
			if got := d.Scene.Get(e.ID); !got.Equal(e) {
				b.Fatalf("%s has\n%s\nand its file gives\n%s\n%v", d.Name, show(got), show(e), texts)
			}
		}
		if want.Len() != d.Scene.Len() {
			b.Fatalf("%s has %d entities, and its file gives %d\n%v", d.Name, d.Scene.Len(), want.Len(), texts)
		}
		if errors.Is(errors.Join(d.instances.Troubles()...), prefab.ErrCycle) {
			b.Fatalf("%s contains itself", d.Name)
		}
		checkSelection(b.T, d, checkTree(b.T, d.Scene))
	}
	checkWorld(b.T, b.w.Current.World)
}

func show(e *scene.Entity) string {
	if e == nil {
		return "nothing"
	}
	return fmt.Sprintf("%s %s %+v", e.ID, content.EncodeEntity(e), e.Prefab)
}

// flat returns what a designer sees of some entities, whichever of it comes from a prefab.
func flat(s *scene.Scene, slots []scene.Slot) map[scene.ID]string {
	all := map[scene.ID]string{}
	for _, slot := range slots {
		e := s.At(slot).Copy()
		e.Prefab, e.Order = nil, ""
		all[e.ID] = string(content.EncodeEntity(e))
	}
	return all
}

// unchanged runs something that must leave the selected entity and all below it looking as it did.
func (b *builder) unchanged(what string, run func() error) {
	s, slot := b.d.Scene, b.slot()
	if slot == scene.Root {
		return
	}
	b.d.Select(slot)
	var visible []scene.Slot // another instance below it may follow an applied change
	for _, each := range s.Subtree(nil, slot) {
		if holder := prefab.Holder(s, s.At(each)); what != "apply" || holder == prefab.Holder(s, s.At(slot)) {
			visible = append(visible, each)
		}
	}
	before := flat(s, visible)
	if run() != nil {
		return
	}
	for id, want := range before {
		if s.Get(id) == nil {
			b.Fatalf("%s has lost %s", what, want)
		} else if got := flat(s, []scene.Slot{s.Slot(id)})[id]; got != want {
			b.Fatalf("%s has made\n%s\nof\n%s", what, got, want)
		}
	}
}

// edit does an ordinary operation, whose result has to outlast its being turned into overrides.
func (b *builder) edit() {
	if b.d.Scene.Len() > 80 {
		b.selectOne()
		_ = b.d.Do(Delete())
		return
	}
	b.d.Select(b.slots()...)
	op, s := b.op(), b.d.Scene
	var want map[scene.ID]string
	if b.d.Do(Op{op.Label, func(e *Edit) error {
		err := op.Run(e)
		want = flat(s, s.Subtree(nil, scene.Root))
		return err
	}}) != nil {
		return
	}
	for id, got := range flat(s, s.Subtree(nil, scene.Root)) {
		if want[id] != got {
			b.Fatalf("%s gave\n%s\nwhich has become\n%s", op.Label, want[id], got)
		}
	}
}

func (b *builder) instance() (*scene.Entity, error) {
	return b.w.NewInstance(rapid.SampledFrom([]string{"A", "B", "C"}).Draw(b.T, "prefab"), "")
}

func (b *builder) step() {
	w, d := b.w, b.d
	switch b.upTo(1<<20) * 7 % 15 {
	case 0, 1:
		b.unchanged("making a prefab", func() error { return w.MakePrefab(string(rune('A' + len(w.Prefabs())%3))) })
	case 2, 3:
		if e, err := b.instance(); err == nil {
			parent := b.slot()
			_ = d.Do(AddUnder(e, b.vector(), parent, d.Scene.LastChild(parent)))
		}
	case 4:
		b.unchanged("unpacking", func() error {
			if !d.Scene.At(d.Selection().Active).IsInstance() {
				return errors.ErrUnsupported
			}
			return d.Do(Unpack())
		})
	case 5:
		d.Select(b.slots()...)
		_ = w.Apply(SelectedChanges(""))
	case 6:
		b.selectOne()
		_ = d.Do(Revert(SelectedChanges(rapid.SampledFrom([]string{"", "Transform.position", "Door"}).Draw(b.T, "field"))))
	case 7:
		if e, err := b.instance(); err == nil {
			d.Select(b.slots()...)
			_ = d.Do(Replace(e))
		}
	case 8:
		b.unchanged("apply", func() error {
			if root := prefab.Holder(d.Scene, d.Scene.At(d.Selection().Active)); root == nil || w.Opened(content.PrefabPrefix+root.Prefab.Name) == nil {
				return errors.ErrUnsupported
			} else if source := w.Opened(content.PrefabPrefix + root.Prefab.Name).Scene; source.ChildCount(scene.Root) > 1 {
				return errors.ErrUnsupported // what is beside the root may need shear under it
			}
			return w.Apply(SelectedChanges(""))
		})
	default:
		b.edit()
	}
}

func TestInstancesAlwaysEqualWhatTheirFilesGive(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, project.Create(dir))
	rapid.Check(t, func(t *rapid.T) {
		w, err := Look(dir, quiet, job.Block)
		check(t, err)
		defer w.Close()
		w.Project.Assets = library()
		check(t, w.Switch("main"))
		b := &builder{player{t, w.Current, tame}, w}
		for i, kind := range []string{"cube", "pointlight", "path", "empty"} {
			e, _ := NewEntity(kind, "")
			check(t, b.d.Do(AddUnder(e, b.vector(), scene.Slot((i+1)/2), scene.Root)))
		}
		b.d.Select(1)
		check(t, w.MakePrefab("A"))
		for range 40 {
			switch b.upTo(1<<20) * 7 % 10 {
			case 0:
				check(t, w.Switch(w.Documents()[b.upTo(len(w.Documents())-1)].Name))
				b.d = w.Current
			case 1:
				_ = b.d.Undo()
			case 2:
				_ = b.d.Redo()
			default:
				before := b.texts()
				_, done := b.d.History()
				b.step()
				b.verify()
				after := b.texts()
				if _, now := b.d.History(); now == done {
					if !maps.Equal(before, after) {
						t.Fatalf("there is a change, and no step")
					}
					continue
				}
				check(t, b.d.Undo())
				if b.verify(); !maps.Equal(before, b.texts()) {
					t.Fatalf("undoing %s gives\n%v\nwant\n%v", b.d.StepLabel(done), b.texts(), before)
				}
				if check(t, b.d.Redo()); !maps.Equal(after, b.texts()) {
					t.Fatalf("redoing %s gives other bytes", b.d.StepLabel(done))
				}
			}
			b.verify()
		}
	})
}

func (b *builder) selectOne() {
	if slot := b.slot(); slot != scene.Root {
		b.d.Select(slot)
	}
}
