package shell

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/input"
	"plinth/project/edit"
	"plinth/viewport"
)

var (
	events = flag.Int("events", 6000, "how many events a run of random input has")
	seed   = flag.Uint64("seed", 1, "of the first run of random input")
	seeds  = flag.Uint64("seeds", 2, "how many runs of random input to make")
)

// stocked is a project that uses every component.
var stocked, _ = filepath.Abs("../../../cmd/editor/testdata/release1/project")

// crowded is the entities past which the hand clears up, so that a long run stays quick.
const crowded = 300

func eachSeed(t *testing.T, test func(*testing.T, hand)) {
	for n := *seed; n < *seed+*seeds; n++ {
		t.Run(fmt.Sprint("seed ", n), func(t *testing.T) {
			u := atStartPage(t, t.TempDir())
			u.check(os.CopyFS(u.dir(), os.DirFS(stocked)))
			u.check(u.OpenProject(u.dir(), "", false))
			test(t, hand{u, rand.New(rand.NewPCG(n, 0))})
		})
	}
}

// roam stumbles about, lets the level run, and looks for faults after each thing that it does.
func (h hand) roam(meanwhile func()) {
	var marks debugdraw.Buffer
	var checked *edit.Document
	for version := 0; h.events < *events; {
		h.Session.Quitting = false
		if h.project == nil {
			h.check(h.OpenProject(h.dir(), "", true))
		}
		meanwhile()
		if h.IntN(5) == 0 {
			h.atOnce(func() { h.stumble(); h.stumble(); h.stumble() })
		} else {
			h.stumble()
		}
		if p := h.Playing(); p != nil && !p.Paused() {
			unedited := h.Doc() == checked && checked.World.Version() == version
			h.check(p.Step(nil))
			if unedited && h.Doc() == checked && h.IntN(10) > 0 { // one step in ten is looked at for its own sake
				version = checked.World.Version()
			}
		}
		if d := h.Doc(); d != nil {
			_, _, err := d.Preview(&h.Session.Settings.Editing.Preview, h.window.now)
			h.check(err)
			marks.Clear()
			h.Viewport().Draw(&marks, viewport.FrameStats{})
			if !h.Viewport().Camera.Valid() {
				h.t.Fatalf("after %d events the camera is %+v", h.events, h.Viewport().Camera)
			}
			if d != checked || d.World.Version() != version {
				checked, version = d, d.World.Version()
				if staleness(d.World) != nil {
					h.t.Fatalf("after %d events, in %s: %v", h.events, d.Name, staleness(d.World))
				}
			}
			if d.Scene.Len() > crowded {
				h.command("undo")
			}
		}
		if h.Session.Workspace == nil {
			continue
		}
		if stack, err := h.Session.Workspace.Project.ReadUserFile("panic.txt"); err == nil {
			h.t.Fatalf("after %d events: %s", h.events, stack)
		}
	}
}

func TestRandomInputNeverPanicsOrLeavesTheWorldBehind(t *testing.T) {
	eachSeed(t, func(_ *testing.T, h hand) { h.roam(func() {}) })
}

// leaving are the commands that drop a history, or leave the project. None of them edits.
var leaving = strings.Fields("closescene closeproject open opensample newproject saveas exit quit")

func TestUndoingAllOfRandomInputRestoresTheFirstBytes(t *testing.T) {
	eachSeed(t, func(t *testing.T, h hand) {
		for _, name := range leaving {
			c, err := h.Session.Commands.Find(name)
			h.check(err)
			defer func(ready func(*command.Session) error) { c.Ready = ready }(c.Ready)
			c.Ready = func(*command.Session) error { return errors.New("that drops a history") }
		}
		h.roam(func() { h.Doc().KeepWholeHistory() })
		undone := h.undoEverything()
		t.Logf("%d events, of which %d steps were left to undo", h.events, undone)
		h.run("save")
		if undone == 0 {
			t.Error("the run changed nothing")
		}
		first, now := h.visibleFiles(stocked), h.visibleFiles(h.dir())
		for path := range now {
			if first[path] == nil {
				t.Errorf("%s is left over", path)
			}
		}
		for path, text := range first {
			if !bytes.Equal(now[path], text) {
				t.Errorf("%s is not as it was:\n%s", path, linesOnlyIn(now[path], text)+linesOnlyIn(text, now[path]))
			}
		}
	})
}

// visibleFiles reads all of a project but its hidden files and folders.
func (u *user) visibleFiles(dir string) map[string][]byte {
	files := map[string][]byte{}
	u.check(fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path[0] != '.' {
			files[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

// undoEverything goes round the open scenes, since a step of one may wait for a later one of another.
func (u *user) undoEverything() (undone int) {
	for b := range input.Buttons {
		u.up(b)
	}
	w := u.Session.Workspace
	u.Doc().CancelGesture()
	if w.Playing() != nil {
		review, err := w.StopPlay()
		u.check(err)
		review.Drop()
	}
	for before := -1; undone > before; {
		var refused error
		before = undone
		for _, d := range slices.Clone(w.Documents()) { // an undo may close a prefab
			for _, done := d.History(); done > 0; done-- {
				label := d.StepLabel(done - 1)
				if err := d.Undo(); err != nil {
					refused = fmt.Errorf("%s, with %d steps to go, the last %s: %w", d.Name, done, label, err)
					if _, left := d.History(); left != done {
						u.check(refused)
					}
					break
				}
				undone++
			}
		}
		if undone == before {
			u.check(refused)
		}
	}
	return undone
}

func linesOnlyIn(text, other []byte) (only string) {
	for line := range bytes.Lines(text) {
		if !bytes.Contains(other, line) {
			only += string(line)
		}
	}
	return only + "--\n"
}
