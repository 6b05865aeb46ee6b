package edit

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

func checkPosition(t *testing.T, d *Document, slot scene.Slot, want geom.Vec3) {
	t.Helper()
	if got := d.World.Matrix(slot).Origin; !near(got, want) {
		t.Errorf("it stands at %v, want %v", got, want)
	}
}

func TestADragOfManyFramesIsOneStep(t *testing.T) {
	d := emptyDocument()
	cube := add(t, d, "cube", "", geom.Vec3{1, 0, 0})
	g := d.Begin()
	for frame := range 51 {
		check(t, g.Update(move(0, float64(frame)/10, 0)))
	}
	g.End()
	checkPosition(t, d, cube, geom.Vec3{1, 5, 0})
	check(t, d.Undo())
	checkPosition(t, d, cube, geom.Vec3{1, 0, 0})
}

func TestInterruptingADragLeavesTheStepBefore(t *testing.T) {
	for name, interrupt := range map[string]func(*Document){
		"escape": func(d *Document) { d.CancelGesture() },
		"undo":   func(d *Document) { _ = d.Undo() },
		"redo":   func(d *Document) { _ = d.Redo() },
		"select": func(d *Document) { d.Select() },
	} {
		t.Run(name, func(t *testing.T) {
			d := emptyDocument()
			cube := add(t, d, "cube", "", geom.Vec3{})
			check(t, d.Do(move(1, 0, 0)))
			g := d.Begin()
			check(t, g.Update(move(0, 5, 0)))
			if interrupt(d); g.Update(move(0, 6, 0)) == nil {
				t.Error("the drag goes on")
			}
			g.End()
			checkPosition(t, d, cube, geom.Vec3{1, 0, 0})
			if steps, done := d.History(); steps != 2 || done != 2 {
				t.Errorf("%d of %d steps are done, want 2 of 2", done, steps)
			}
		})
	}
}

func TestAFailedUpdateLeavesTheOneBefore(t *testing.T) {
	d := emptyDocument()
	cube := add(t, d, "cube", "", geom.Vec3{})
	g := d.Begin()
	check(t, g.Update(move(2, 0, 0)))
	if g.Update(move(1e99, 0, 0)) == nil {
		t.Error("it moved beyond the limit")
	}
	g.End()
	checkPosition(t, d, cube, geom.Vec3{2, 0, 0})
}

func TestTheMouseLeavesLockedEntitiesAlone(t *testing.T) {
	d := emptyDocument()
	locked, free := add(t, d, "cube", "", geom.Vec3{}), add(t, d, "cube", "", geom.Vec3{})
	check(t, d.Do(SetLocked([]scene.Slot{locked}, true)))
	d.Select(locked, free)
	check(t, d.Do(Motion{Kind: scene.Move, Offset: geom.Vec3{1, 0, 0}, SkipLocked: true}.Op()))
	checkPosition(t, d, locked, geom.Vec3{})
	checkPosition(t, d, free, geom.Vec3{1, 0, 0})
}

func TestAFullHistoryDropsItsOldestStepsButNeverTheLatest(t *testing.T) {
	d := emptyDocument()
	d.stored.LimitHistory(1)
	cube := add(t, d, "cube", "", geom.Vec3{})
	check(t, d.Do(move(1, 0, 0)))
	check(t, d.Do(move(1, 0, 0)))
	if check(t, d.Undo()); d.Undo() == nil {
		t.Error("an older step was kept")
	}
	checkPosition(t, d, cube, geom.Vec3{1, 0, 0})
}
