package editor

import (
	"time"

	"plinth/engine/task"
	"plinth/engine/window"
	"plinth/project/workspace"
)

// catchUp runs all but the last of the steps that are due, and returns the play whose last one is still to run, or nil.
func (e *editor) catchUp() *workspace.Play {
	p := e.shell.Playing()
	if p == nil || p.Paused() || e.shell.Busy() {
		return nil
	}
	window.Gamepad(&p.Input)
	due := false
	e.inPlay(func() (err error) {
		due, err = p.CatchUp(time.Now())
		return err
	})
	if !due {
		return nil
	}
	return p
}

// overlap draws a frame while the next step's tasks run, and returns those of the step with the drawing among them.
func (e *editor) overlap(p *workspace.Play, draw func()) []task.Span {
	level, drawing := p.Level, task.Span{Name: "Draw"}
	e.inPlay(func() error {
		return p.Step(func() {
			drawing.Start = level.Tasks.Elapsed()
			draw()
			drawing.End = level.Tasks.Elapsed()
		})
	})
	e.spans = append(append(e.spans[:0], drawing), level.Tasks.Spans()...)
	return e.spans
}

func (e *editor) inPlay(run func() error) {
	if err := e.shell.Session.Guard(run); err != nil {
		e.app.Log.Error(err.Error())
		e.shell.WakeAt(e.shell.Now())
	}
}
