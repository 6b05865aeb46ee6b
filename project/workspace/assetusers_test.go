package workspace

import (
	"path/filepath"
	"slices"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/internal/edittest"
)

// witness records what its world tells it.
type witness struct {
	resets  int
	updated []scene.Slot
}

func (w *witness) Reset()                                 { w.resets++ }
func (w *witness) Update(slot scene.Slot, _ world.Change) { w.updated = append(w.updated, slot) }

func TestAnAssetThatIsSavedAgainUpdatesOnlyItsUsers(t *testing.T) {
	l := newFlagLevel(t, filepath.Join(t.TempDir(), "p"))
	defer l.Close()
	w, flag := l.Current.World, l.Current.Scene.LastChild(scene.Root)
	for i := range 5 {
		edittest.Add(t, l.Current, "cube", "Cube", geom.Vec3{-3, float64(i)})
	}
	seen := new(witness)
	w.Attach(seen)
	*seen = witness{}
	l.write("kit/flag.bin", triangleOf(7))
	l.Refresh()
	if seen.resets != 0 || !slices.Equal(slices.Compact(seen.updated), []scene.Slot{flag}) || l.Current.World != w {
		t.Errorf("the world was reset %d times, and updated %v; want only %v", seen.resets, seen.updated, flag)
	}
	if got := renderable.Of(w).Bounds().Max[0]; got != 7 {
		t.Errorf("it is %g m wide", got)
	}
	edittest.CheckWorld(t, w)
}

func TestClosingASceneFreesWhatItAloneUsed(t *testing.T) {
	l := newFlagLevel(t, filepath.Join(t.TempDir(), "p"))
	defer l.Close()
	edittest.Check(t, l.Scenes.Duplicate("copy"))
	edittest.Check(t, l.Scenes.New("empty"))
	edittest.Check(t, l.Save())
	for i, name := range []string{"main", "copy"} {
		edittest.Check(t, l.Scenes.Close(name))
		if got := len(slices.Collect(l.Project.Assets.Loaded())); got != 1-i {
			t.Errorf("with %s closed, %d models are in memory; want %d", name, got, 1-i)
		}
	}
	edittest.Check(t, l.Switch("main"))
	l.expect("opened again", 1, 1)
}
