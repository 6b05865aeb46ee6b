package shell

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"plinth/editor/internal/ui"
	"plinth/engine/logging"
	"plinth/project/edit"
)

// patience is how long work may take before its progress is shown.
const patience = 300 * time.Millisecond

// work is something slow that a command is waiting for.
type work struct {
	label       string
	cancel      context.CancelFunc
	done, total atomic.Int64
}

// wait is the window's [edit.Waiter].
func (s *Shell) wait(label string, run edit.Work) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	w, result := &work{label: label, cancel: cancel}, make(chan error, 1)
	go func() {
		result <- logging.Catch(func() error {
			return run(ctx, func(done, total int) {
				w.done.Store(int64(done))
				w.total.Store(int64(total))
			})
		})
		s.platform.Wake()
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(patience):
	}
	s.work = w
	defer func() { s.work = nil }()
	for len(result) == 0 {
		s.platform.Pump()
	}
	err := <-result
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("%s was cancelled, and nothing has changed", label)
	}
	return err
}

func (w *work) draw(s *Shell) {
	s.Blur()
	s.Modal("Progress", 400, 118, func(r ui.Rect) {
		s.Label(r.Top(ui.LineHeight), w.label+"…", ui.Text{})
		if buttons(s, &r, cancelled) != "" {
			w.cancel()
		}
		track := r.Bottom(8)
		bar := track
		if done, total := float64(w.done.Load()), float64(w.total.Load()); total > 1 {
			bar.W *= max(done/total, 0.03)
		} else { // nothing to count: a piece goes to and fro
			phase := float64(s.Now().UnixMilli()%2000) / 1000
			bar.X, bar.W = bar.X+0.75*bar.W*min(phase, 2-phase), bar.W/4
		}
		s.Plate(track, ui.FieldColor)
		s.Plate(bar, ui.AccentColor)
	})
}
