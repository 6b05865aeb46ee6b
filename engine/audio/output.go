package audio

import (
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gopxl/beep/v2"

	"plinth/internal/logging"
)

// Device is where the mix goes. Its methods are called one at a time, on a goroutine that nothing waits for, so they may block.
type Device interface {
	// Open makes it take frames from mix, at [Rate], as it needs them.
	Open(mix beep.Streamer) error
	// Rest makes it take none, or go on. The error is of any failure since Open.
	Rest(resting bool) error
}

const (
	openTime     = 5 * time.Second        // that a device may take before it counts as absent
	closeTime    = 200 * time.Millisecond // that Close gives one to say why it does not open
	pollInterval = 250 * time.Millisecond // at a device that plays; longer than what it holds
)

// output runs a manager's device.
type output struct {
	device  Device
	log     *slog.Logger
	begin   sync.Once
	end     sync.Once
	begun   atomic.Bool
	wanted  chan struct{} // there may be something to hear
	tried   chan struct{} // closed once the device is open, or has been warned of
	closing chan struct{}
}

func newOutput(device Device, log *slog.Logger) output {
	return output{device: device, log: log, wanted: make(chan struct{}, 1), tried: make(chan struct{}), closing: make(chan struct{})}
}

// Close stops all sounds for good.
func (m *Manager) Close() {
	m.begin.Do(func() {})
	if m.begun.Load() {
		select {
		case <-m.tried:
		case <-time.After(closeTime):
		}
	}
	m.end.Do(func() { close(m.closing) })
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, v := range m.voices {
		v.stop()
	}
	m.sweep()
}

// wakeDevice opens the device, or wakes it.
func (m *Manager) wakeDevice() {
	if m.device == nil {
		return
	}
	m.begin.Do(func() {
		m.begun.Store(true)
		go m.drive()
	})
	select {
	case m.wanted <- struct{}{}:
	default:
	}
}

// drive keeps the device at work only while there is something to hear. Without one, sounds take their time all the same.
func (m *Manager) drive() {
	failed := m.open()
	if failed != nil {
		m.log.Warn("there is no sound device, so nothing will be heard: " + failed.Error())
	}
	close(m.tried)
	rest := func(resting bool) {
		if failed == nil {
			failed = m.device.Rest(resting)
			if failed != nil {
				m.log.Warn("the sound device has failed, so nothing more will be heard: " + failed.Error())
			}
		}
	}
	defer rest(true)
	for quiet := 0; ; { // looks in a row
		wanted, next := m.wanted, time.After(pollInterval)
		rest(quiet > 1)
		if quiet > 1 {
			next = nil
		} else {
			wanted = nil
		}
		select {
		case <-m.closing:
			return
		case <-wanted:
			quiet = 0
		case <-next:
			if failed != nil {
				m.pass(Rate.N(pollInterval))
			}
			quiet++
			if m.takeWanted() || !m.idle() {
				quiet = 0
			}
		}
	}
}

func (m *Manager) takeWanted() bool {
	select {
	case <-m.wanted:
		return true
	default:
		return false
	}
}

func (m *Manager) open() error {
	answer := make(chan error)
	late := make(chan struct{})
	go func() {
		err := logging.Catch(func() error { return m.device.Open(m) })
		select {
		case answer <- err:
		case <-late:
			if err == nil {
				_ = m.device.Rest(true) // it has been given up
			}
		}
	}()
	select {
	case err := <-answer:
		return err
	case <-time.After(openTime):
		close(late)
		return errors.New("it does not answer")
	}
}
