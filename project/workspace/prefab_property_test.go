package workspace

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
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

// builder makes random edits of scenes and of the prefabs in them.
type builder struct {
	edittest.Player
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
		edittest.Check(b, err)
		if file.Warnings != nil {
			b.Fatalf("%s reads with warnings: %v", name, file.Warnings)
		}
		return file.Scene, nil
	}
	fresh := prefab.NewLibrary(func(name string) (*scene.Scene, error) { return read(content.PrefabPrefix + name) }, b.w.Prefabs.Names)
	for _, d := range b.w.Documents() {
		stored, _ := read(d.Name)
		want, err := fresh.Resolve(stored, d.Prefab())
		edittest.Check(b, err)
		for _, e := range want.All() {
			if got := d.Scene.Get(e.ID); !got.Equal(e) {
				b.Fatalf("%s has\n%s\nand its file gives\n%s\n%v", d.Name, show(got), show(e), texts)
			}
		}
		if want.Len() != d.Scene.Len() {
			b.Fatalf("%s has %d entities, and its file gives %d\n%v", d.Name, d.Scene.Len(), want.Len(), texts)
		}
		if errors.Is(errors.Join(d.Instances().Problems()...), prefab.ErrCycle) {
			b.Fatalf("%s contains itself", d.Name)
		}
		edittest.CheckSelection(b.T, d, edittest.CheckTree(b.T, d.Scene))
	}
	edittest.CheckWorld(b.T, b.w.Current.World)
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
	s, slot := b.Doc.Scene, b.Slot()
	if slot == scene.Root {
		return
	}
	b.Doc.Select(slot)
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
	if b.Doc.Scene.Len() > 80 {
		b.selectOne()
		_ = b.Doc.Do(edit.Delete())
		return
	}
	b.Doc.Select(b.Slots()...)
	op, s := b.Op(), b.Doc.Scene
	var want map[scene.ID]string
	if b.Doc.Do(edit.Op{Label: op.Label, Run: func(e *edit.Edit) error {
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
	return b.w.Prefabs.NewInstance(rapid.SampledFrom([]string{"A", "B", "C"}).Draw(b.T, "prefab"), "")
}

func (b *builder) step() {
	w, d := b.w, b.Doc
	switch b.UpTo(1<<20) * 7 % 15 {
	case 0, 1:
		b.unchanged("making a prefab", func() error { return w.Prefabs.Make(string(rune('A' + len(w.Prefabs.Names())%3))) })
	case 2, 3:
		if e, err := b.instance(); err == nil {
			parent := b.Slot()
			_ = d.Do(edit.AddUnder(e, b.Vector(), parent, d.Scene.LastChild(parent)))
		}
	case 4:
		b.unchanged("unpacking", func() error {
			if !d.Scene.At(d.Selection().Active).IsInstance() {
				return errors.ErrUnsupported
			}
			return d.Do(edit.Unpack())
		})
	case 5:
		d.Select(b.Slots()...)
		_ = w.Prefabs.Apply(edit.SelectedChanges(""))
	case 6:
		b.selectOne()
		_ = d.Do(edit.Revert(edit.SelectedChanges(rapid.SampledFrom([]string{"", "Transform.position", "Door"}).Draw(b.T, "field"))))
	case 7:
		if e, err := b.instance(); err == nil {
			d.Select(b.Slots()...)
			_ = d.Do(edit.Replace(e))
		}
	case 8:
		b.unchanged("apply", func() error {
			if root := prefab.Holder(d.Scene, d.Scene.At(d.Selection().Active)); root == nil || w.Opened(content.PrefabPrefix+root.Prefab.Name) == nil {
				return errors.ErrUnsupported
			} else if source := w.Opened(content.PrefabPrefix + root.Prefab.Name).Scene; source.ChildCount(scene.Root) > 1 {
				return errors.ErrUnsupported // what is beside the root may need shear under it
			}
			return w.Prefabs.Apply(edit.SelectedChanges(""))
		})
	default:
		b.edit()
	}
}

func TestInstancesAlwaysEqualWhatTheirFilesGive(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	edittest.Check(t, project.Create(dir))
	rapid.Check(t, func(t *rapid.T) {
		w, err := OpenReadOnly(dir, edittest.Quiet, job.Block)
		edittest.Check(t, err)
		defer w.Close()
		w.Project.Assets = edittest.Library()
		edittest.Check(t, w.Switch("main"))
		b := &builder{edittest.Player{T: t, Doc: w.Current, Number: edittest.Tame}, w}
		for i, kind := range []string{"cube", "pointlight", "path", "empty"} {
			e, _ := edit.NewEntity(kind, "")
			edittest.Check(t, b.Doc.Do(edit.AddUnder(e, b.Vector(), scene.Slot((i+1)/2), scene.Root)))
		}
		b.Doc.Select(1)
		edittest.Check(t, w.Prefabs.Make("A"))
		for range 40 {
			switch b.UpTo(1<<20) * 7 % 10 {
			case 0:
				edittest.Check(t, w.Switch(w.Documents()[b.UpTo(len(w.Documents())-1)].Name))
				b.Doc = w.Current
			case 1:
				_ = b.Doc.Undo()
			case 2:
				_ = b.Doc.Redo()
			default:
				before := b.texts()
				_, done := b.Doc.History()
				b.step()
				b.verify()
				after := b.texts()
				if _, now := b.Doc.History(); now == done {
					if !maps.Equal(before, after) {
						t.Fatalf("there is a change, and no step")
					}
					continue
				}
				edittest.Check(t, b.Doc.Undo())
				b.verify()
				if !maps.Equal(before, b.texts()) {
					t.Fatalf("undoing %s gives\n%v\nwant\n%v", b.Doc.StepLabel(done), b.texts(), before)
				}
				edittest.Check(t, b.Doc.Redo())
				if !maps.Equal(after, b.texts()) {
					t.Fatalf("redoing %s gives other bytes", b.Doc.StepLabel(done))
				}
			}
			b.verify()
		}
	})
}

func (b *builder) selectOne() {
	if slot := b.Slot(); slot != scene.Root {
		b.Doc.Select(slot)
	}
}
