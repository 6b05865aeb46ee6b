package edit

import (
	"maps"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/job"
	"plinth/project"
)

// projectState is all that a save would write.
type projectState struct {
	scenes map[string]string
	start  string
}

func stateOf(t *rapid.T, w *Workspace) projectState {
	s := projectState{map[string]string{}, w.WantedStartScene()}
	for _, name := range w.Scenes() {
		d, err := w.document(name)
		check(t, err)
		s.scenes[name] = string(d.Encode())
	}
	return s
}

func (want projectState) check(t *rapid.T, w *Workspace) {
	got := stateOf(t, w)
	if !maps.Equal(got.scenes, want.scenes) {
		t.Fatalf("the scenes %q differ from %q", w.Scenes(), slices.Sorted(maps.Keys(want.scenes)))
	}
	if _, exists := want.scenes[want.start]; exists && got.start != want.start {
		t.Fatalf("the start scene is %s, want %s", got.start, want.start)
	}
}

// workOn does one thing to a project, which may well be refused.
func workOn(t *rapid.T, w *Workspace) {
	p := player{t, w.Current, tame}
	name := rapid.SampledFrom([]string{"main", "cave", "hall", "Cave"}).Draw(t, "scene")
	switch p.upTo(1<<20) * 7919 % 20 {
	case 0:
		check(t, w.Save())
	case 1, 2:
		_ = w.NewScene(name)
	case 3:
		_ = w.DuplicateScene(name)
	case 4, 5, 6:
		_ = w.RenameScene(name)
	case 7:
		_ = w.DeleteScene(name)
	case 8:
		_ = w.SetStartScene()
	case 9, 10:
		_ = w.Switch(name)
	case 11:
		_ = w.CloseScene(name)
	case 12:
		_ = w.Current.Undo()
	case 13, 14:
		add(t, w.Current, "cube", "", p.vector())
	default:
		p.act(func() {})
	}
}

func TestRecoveryBringsBackAnyUnsavedWork(t *testing.T) {
	t.Parallel()
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(parent, "")
		check(t, err)
		check(t, project.Create(dir))
		var w *Workspace
		restart := func() {
			w, err = Open(dir, quiet, job.Block)
			check(t, err)
			w.Project.Assets = library()
			check(t, w.Switch(w.StartScene()))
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
			check(t, w.Recover())
			want.check(t, w)
		}
		check(t, w.Save())
		w.Close()
		restart()
		want.check(t, w)
		if names, _ := w.Recoverable(); names != nil {
			t.Fatalf("after a save, %q are left to recover", names)
		}
	})
}
