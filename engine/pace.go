package engine

import "time"

// pacer holds frames to a rate.
type pacer struct {
	period time.Duration
	next   time.Time
}

// wait returns how long it is until the next frame. Lateness of up to one frame is made up for, so that sleeping too long does not lower the rate.
func (p *pacer) wait(now time.Time) time.Duration {
	if now.Sub(p.next) > p.period {
		p.next = now
	}
	wait := max(p.next.Sub(now), 0)
	p.next = p.next.Add(p.period)
	return wait
}
