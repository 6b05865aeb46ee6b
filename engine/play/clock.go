package play

import "time"

// maxFrame is the most time that one frame makes up for. Past it the level runs slow, and does not fall ever further behind.
const maxFrame = 200 * time.Millisecond

// Clock turns real time into whole steps.
type Clock struct {
	Scale float64 // of the level's time to real time

	last        time.Time
	accumulator float64 // steps
}

// Stop makes the next Advance count from then on.
func (c *Clock) Stop() { c.last, c.accumulator = time.Time{}, 0 }

// Advance returns the steps that are due. The first call returns none.
func (c *Clock) Advance(now time.Time) int {
	if !c.last.IsZero() {
		c.accumulator += min(max(now.Sub(c.last), 0), maxFrame).Seconds() * c.Scale / Seconds
	}
	// A frame that comes a little early still gets its step, or at 60 Hz some would get none and some two.
	steps := int(c.accumulator + 0.1)
	c.last, c.accumulator = now, c.accumulator-float64(steps)
	return steps
}

// Due returns when the next step is, or sooner if Advance must be called before then to lose no time.
func (c *Clock) Due() time.Time {
	wait := min((1-c.accumulator)*Seconds/c.Scale, maxFrame.Seconds())
	return c.last.Add(time.Duration(wait * float64(time.Second)))
}
