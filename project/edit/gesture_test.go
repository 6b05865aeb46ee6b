package edit_test

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

func checkPosition(t *testing.T, d *edit.Document, slot scene.Slot, want geom.Vec3) {
	t.Helper()
	if got := d.World.Matrix(slot).Origin; !edittest.Near(got, want) {
		t.Errorf("it stands at %v, want %v", got, want)
	}
}

func TestADragOfManyFramesIsOneStep(t *testing.T) {
	d := edittest.EmptyDocument()
	cube := edittest.Add(t, d, "cube", "", geom.Vec3{1, 0, 0})
	g := d.Begin()
	for frame := range 51 {
		edittest.Check(t, g.Update(edittest.Move(0, float64(frame)/10, 0)))
	}
	g.End()
	checkPosition(t, d, cube, geom.Vec3{1, 5, 0})
	edittest.Check(t, d.Undo())
	checkPosition(t, d, cube, geom.Vec3{1, 0, 0})
}

func TestInterruptingADragLeavesTheStepBefore(t *testing.T) {
	for name, interrupt := range map[string]func(*edit.Document){
		"escape": func(d *edit.Document) { d.CancelGesture() },
		"undo":   func(d *edit.Document) { _ = d.Undo() },
		"redo":   func(d *edit.Document) { _ = d.Redo() },
		"select": func(d *edit.Document) { d.Select() },
	} {
		t.Run(name, func(t *testing.T) {
			d := edittest.EmptyDocument()
			cube := edittest.Add(t, d, "cube", "", geom.Vec3{})
			edittest.Check(t, d.Do(edittest.Move(1, 0, 0)))
			g := d.Begin()
			edittest.Check(t, g.Update(edittest.Move(0, 5, 0)))
			interrupt(d)
			if g.Update(edittest.Move(0, 6, 0)) == nil {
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
	d := edittest.EmptyDocument()
	cube := edittest.Add(t, d, "cube", "", geom.Vec3{})
	g := d.Begin()
	edittest.Check(t, g.Update(edittest.Move(2, 0, 0)))
	if g.Update(edittest.Move(1e99, 0, 0)) == nil {
		t.Error("it moved beyond the limit")
	}
	g.End()
	checkPosition(t, d, cube, geom.Vec3{2, 0, 0})
}

func TestTheMouseLeavesLockedEntitiesAlone(t *testing.T) {
	d := edittest.EmptyDocument()
	locked, free := edittest.Add(t, d, "cube", "", geom.Vec3{}), edittest.Add(t, d, "cube", "", geom.Vec3{})
	edittest.Check(t, d.Do(edit.SetLocked([]scene.Slot{locked}, true)))
	d.Select(locked, free)
	edittest.Check(t, d.Do(edit.Motion{Kind: scene.Move, Offset: geom.Vec3{1, 0, 0}, SkipLocked: true}.Op()))
	checkPosition(t, d, locked, geom.Vec3{})
	checkPosition(t, d, free, geom.Vec3{1, 0, 0})
}

func TestAFullHistoryDropsItsOldestStepsButNeverTheLatest(t *testing.T) {
	d := edittest.EmptyDocument()
	edit.Managed{d}.Stored().LimitHistory(1)
	cube := edittest.Add(t, d, "cube", "", geom.Vec3{})
	edittest.Check(t, d.Do(edittest.Move(1, 0, 0)))
	edittest.Check(t, d.Do(edittest.Move(1, 0, 0)))
	edittest.Check(t, d.Undo())
	if d.Undo() == nil {
		t.Error("an older step was kept")
	}
	checkPosition(t, d, cube, geom.Vec3{1, 0, 0})
}
