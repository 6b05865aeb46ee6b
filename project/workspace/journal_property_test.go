package workspace

import (
	"maps"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/job"
	"plinth/project"
	"plinth/project/internal/edittest"
)

// projectState is all that a save would write.
type projectState struct {
	scenes map[string]string
	start  string
}

func stateOf(t *rapid.T, w *Workspace) projectState {
	s := projectState{map[string]string{}, w.Scenes.WantedStart()}
	for _, name := range w.Scenes.Names() {
		d, err := w.Scenes.open(name)
		edittest.Check(t, err)
		s.scenes[name] = string(d.Encode())
	}
	return s
}

func (want projectState) check(t *rapid.T, w *Workspace) {
	got := stateOf(t, w)
	if !maps.Equal(got.scenes, want.scenes) {
		t.Fatalf("the scenes %q differ from %q", w.Scenes.Names(), slices.Sorted(maps.Keys(want.scenes)))
	}
	if _, exists := want.scenes[want.start]; exists && got.start != want.start {
		t.Fatalf("the start scene is %s, want %s", got.start, want.start)
	}
}

// workOn does one thing to a project, which may well be refused.
func workOn(t *rapid.T, w *Workspace) {
	p := edittest.Player{T: t, Doc: w.Current, Number: edittest.Tame}
	name := rapid.SampledFrom([]string{"main", "cave", "hall", "Cave"}).Draw(t, "scene")
	switch p.UpTo(1<<20) * 7919 % 20 {
	case 0:
		edittest.Check(t, w.Save())
	case 1, 2:
		_ = w.Scenes.New(name)
	case 3:
		_ = w.Scenes.Duplicate(name)
	case 4, 5, 6:
		_ = w.Scenes.Rename(name)
	case 7:
		_ = w.Scenes.Delete(name)
	case 8:
		_ = w.Scenes.SetStart()
	case 9, 10:
		_ = w.Switch(name)
	case 11:
		_ = w.Scenes.Close(name)
	case 12:
		_ = w.Current.Undo()
	case 13, 14:
		edittest.Add(t, w.Current, "cube", "", p.Vector())
	default:
		p.Act(func() {})
	}
}

func TestRecoveryBringsBackAnyUnsavedWork(t *testing.T) {
	t.Parallel()
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(parent, "")
		edittest.Check(t, err)
		edittest.Check(t, project.Create(dir))
		var w *Workspace
		restart := func() {
			w, err = Open(dir, edittest.Quiet, job.Block)
			edittest.Check(t, err)
			w.Project.Assets = edittest.Library()
			edittest.Check(t, w.Switch(w.Scenes.Start()))
		}
		restart()
		defer func() { w.Close() }()
		var want projectState
		for range 2 {
			for range 30 {
				workOn(t, w)
			}
			want = stateOf(t, w)
			w.Close()
			restart()
			edittest.Check(t, w.Recover())
			want.check(t, w)
		}
		edittest.Check(t, w.Save())
		w.Close()
		restart()
		want.check(t, w)
		if names, _ := w.Recoverable(); names != nil {
			t.Fatalf("after a save, %q are left to recover", names)
		}
	})
}
