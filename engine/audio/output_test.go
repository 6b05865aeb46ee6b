package audio

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gopxl/beep/v2"

	"plinth/internal/logging"
)

// fakeDevice takes no frames. It notes what it is told, and what is logged.
type fakeDevice struct {
	open func() error

	mu       sync.Mutex
	opened   int
	resting  bool
	failure  error
	warnings []string
}

func (d *fakeDevice) Open(beep.Streamer) error {
	d.with(func() { d.opened++ })
	return d.open()
}

func (d *fakeDevice) Rest(resting bool) (err error) {
	d.with(func() { d.resting, err = resting, d.failure })
	return err
}

func (d *fakeDevice) with(do func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	do()
}

func (d *fakeDevice) manager() *Manager {
	return New(d, slog.New(logging.To(func(_ slog.Level, text string) { d.with(func() { d.warnings = append(d.warnings, text) }) })))
}

// after lets the bubble's time pass.
func (d *fakeDevice) after(t *testing.T, wait time.Duration, opened int, resting bool, warnings ...string) {
	t.Helper()
	time.Sleep(wait)
	synctest.Wait()
	d.with(func() {
		if d.opened != opened || d.resting != resting || !slices.EqualFunc(d.warnings, warnings, strings.Contains) {
			t.Errorf("opened %d times, resting is %t, and it warned %q", d.opened, d.resting, d.warnings)
		}
	})
}

func TestTheDeviceOpensForTheFirstSoundAndRestsInSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &fakeDevice{open: func() error { return nil }}
		m := d.manager()
		g := m.NewGroup()
		g.Pause(true)
		g.Pause(false)
		d.after(t, time.Minute, 0, false)
		g.Play(steady(0.5), plain)
		d.after(t, time.Minute, 1, false)
		g.Pause(true)
		d.after(t, time.Second, 1, true)
		g.Pause(false)
		d.after(t, 0, 1, false)
		g.Stop()
		d.after(t, time.Second, 1, true)
		g.Play(steady(0.5), plain)
		d.after(t, 0, 1, false)
		m.Close()
		d.after(t, 0, 1, true)
	})
}

func TestADeviceThatIsAbsentHangsOrPanicsIsOneWarningAndSoundsStillEnd(t *testing.T) {
	for want, open := range map[string]func() error{
		"no card":         func() error { return errors.New("no card") },
		"does not answer": func() error { time.Sleep(time.Hour); return errors.New("late") },
		"a fault":         func() error { panic("a fault") },
	} {
		synctest.Test(t, func(t *testing.T) {
			d := &fakeDevice{open: open}
			m := d.manager()
			defer m.Close()
			for range 3 {
				start := time.Now()
				v := m.NewGroup().Play(steady(0.5), plain)
				time.Sleep(900 * time.Millisecond)
				if !v.Playing() || time.Since(start) > time.Second {
					t.Error("it has waited, or the sound has ended early")
				}
				d.after(t, time.Hour, 1, false, want)
				if v.Playing() {
					t.Error("the sound never ends")
				}
			}
		})
	}
}

func TestADeviceThatFailsLaterIsOneWarning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &fakeDevice{open: func() error { return nil }}
		m := d.manager()
		defer m.Close()
		m.NewGroup().Play(steady(0.5), Settings{Volume: 1, Pitch: 1, Loop: true})
		d.after(t, time.Second, 1, false)
		d.with(func() { d.failure = errors.New("unplugged") })
		d.after(t, time.Minute, 1, false, "unplugged")
	})
}
