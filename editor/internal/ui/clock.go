package ui

import "time"

// frameClock knows the time of this frame, and when the next is needed.
type frameClock struct {
	now   time.Time
	wake  time.Time // when a frame is due even without input; zero for never
	again bool
}

// Now is the time at which the frame began.
func (c *frameClock) Now() time.Time { return c.now }

// Again asks for another frame before anything is shown, and before more input is taken.
func (c *frameClock) Again() { c.again = true }

// WakeAt asks for a frame at a time.
func (c *frameClock) WakeAt(t time.Time) {
	if c.wake.IsZero() || t.Before(c.wake) {
		c.wake = t
	}
}

// Due returns when the next frame is needed without input; false if never.
func (c *frameClock) Due() (time.Time, bool) { return c.wake, !c.wake.IsZero() }
