//go:build cgo

package main

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/examples/fountain"
	"plinth/project"
	"plinth/project/workspace"
	"plinth/viewport"
)

type designer struct {
	*testing.T
	*command.Session
	out *strings.Builder
	dir string
}

func newDesigner(t *testing.T) designer {
	d := designer{T: t, out: new(strings.Builder), dir: t.TempDir()}
	log := slog.New(slog.DiscardHandler)
	if err := project.Create(d.dir); err != nil {
		t.Fatal(err)
	}
	w, err := workspace.Open(d.dir, log, job.Block)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { w.Close() })
	d.Session = command.NewSession(d.out, log)
	if err := d.Enter(w, ""); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d designer) do(line string) string {
	d.Helper()
	d.out.Reset()
	if err := d.Session.Run(line); err != nil {
		d.Fatalf("%s: %v", line, err)
	}
	return strings.TrimSpace(d.out.String())
}

func (d designer) wantDrops(line string, want int) {
	d.Helper()
	d.do(line)
	if got := len(d.Document().World.Members(fountain.DropType)); got != want {
		d.Fatalf("after %q there are %d drops, not %d", line, got, want)
	}
}

func TestAFountainThrowsAsItsSpraySays(t *testing.T) {
	d := newDesigner(t)
	raw := filepath.Join(t.TempDir(), "shard.raw")
	if err := os.WriteFile(raw, []byte("0 0 0 1 0 0 0 1 0\r\n\r\n0 0 0 0 1 0 0 0 1\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	d.do("import " + command.Quote(raw) + "; newdocument spray jet; document jet model shard; document jet rate 60; document jet life 0.49")
	d.do("add fountain F; set Fountain.spray jet; save")
	d.wantDrops("play; step 10", 10)
	if stats := d.do("stats"); !strings.Contains(stats, `"triangles":20,`) {
		t.Errorf("ten drops of two triangles give %s", stats)
	}
	d.wantDrops("step 200", 30) // each is destroyed 30 steps after it was spawned
	d.wantDrops("document jet rate 0; step 40", 0)
	d.wantDrops("stop", 0)
}

func TestATriggerMakesAFountainBurst(t *testing.T) {
	d := newDesigner(t)
	d.do(`add fountain F; move 9 0 0; set Fountain.running false; add plane; add walker; add trigger; set Trigger.enter [{"do":"burst","target":"F","value":"7"}]`)
	d.wantDrops("play; step 5", 7)
	d.wantDrops("step 120", 0)
}

// A drop is destroyed beneath the designer's selection and history.
func TestDropsCanBeEditedWhileTheyLast(t *testing.T) {
	d := newDesigner(t)
	d.do("newdocument spray jet; document jet rate 60; document jet life 0.49; add fountain F; set Fountain.spray jet; save")
	if problems := d.do("problems"); problems != "" {
		t.Errorf("a spray of a built-in model gives %s", problems)
	}
	d.wantDrops("play; step 1; select F; set Fountain.running false", 1)
	d.do("select Drop; scale 2 2 2; addchild cube Rider")
	d.wantDrops("step 40", 0)
	if n := len(d.Document().Selection().Slots); n != 0 {
		t.Errorf("%d entities that are gone are selected", n)
	}
	d.wantDrops("select F; set Fountain.running true; step 3", 3) // in the slots of those
	for d.Session.Run("undo") == nil {
	}
	for d.Session.Run("redo") == nil {
	}
	for _, m := range d.Document().World.Members(fountain.DropType) {
		if e := d.Document().Scene.At(m.Slot); e.Transform.Scale[0] != 0.15 {
			t.Errorf("the history of a drop that is gone has scaled another to %v", e.Transform.Scale)
		}
	}
	d.wantDrops("keep --all; stop", 0)
	if got := d.Document().Scene.Len(); got != 2 {
		t.Errorf("the scene has %d entities, and not the fountain and the rider", got)
	}
}

func TestTheToolPlacesWhatThePanelLists(t *testing.T) {
	d := newDesigner(t)
	v := viewport.New(d.Document(), geom.Vec2{800, 600}, 1)
	click := viewport.Input{Mouse: geom.Vec2{400, 400}, Over: true}
	click.Pressed[input.Left] = true
	if err := (&tool{options: new(toolOptions)}).Update(v, click); err != nil {
		t.Fatal(err)
	}
	d.do("select")
	rows := fountainRows(d.Session)
	if len(rows) != 1 || rows[0].Selected {
		t.Fatalf("the panel has %+v", rows)
	}
	if y := d.do(rows[0].Line + "; get Transform.position.y"); y != "0" || !fountainRows(d.Session)[0].Selected {
		t.Errorf("its row selects what is %s above the ground", y)
	}
}
