package shell

import (
	"context"
	"errors"
	"fmt"
	"time"

	"plinth/editor/internal/ui"
	"plinth/engine/job"
)

// progressDelay is how long work may take before its progress is shown.
const progressDelay = 300 * time.Millisecond

// progressDialog is something slow that a command is waiting for.
type progressDialog struct {
	label string
	*job.Job
}

// wait is the window's [job.Waiter].
func (s *Shell) wait(label string, run job.Work) error {
	w := &progressDialog{label, job.Start(run, s.platform.Wake)}
	select {
	case <-w.Done():
		return w.Wait()
	case <-time.After(progressDelay):
	}
	s.work = w
	defer func() { s.work = nil }()
	for !w.Ended() {
		s.platform.Pump()
	}
	err := w.Wait()
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("%s was cancelled, and nothing has changed", label)
	}
	return err
}

func (w *progressDialog) draw(s *Shell) {
	s.Blur()
	s.Modal("Progress", 400, 118, func(r ui.Rect) {
		s.Label(r.Top(ui.LineHeight), w.label+"…", ui.Text{})
		if buttons(s, &r, cancelled) != "" {
			w.Cancel()
		}
		track := r.Bottom(8)
		bar := track
		if done, total := w.Progress(); total > 1 {
			bar.W *= max(float64(done)/float64(total), 0.03)
		} else { // nothing to count: a piece goes to and fro
			phase := float64(s.Now().UnixMilli()%2000) / 1000
			bar.X, bar.W = bar.X+0.75*bar.W*min(phase, 2-phase), bar.W/4
		}
		s.Plate(track, ui.FieldColor)
		s.Plate(bar, ui.AccentColor)
	})
}
