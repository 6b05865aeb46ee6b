package engine

import (
	"testing"
	"time"
)

func TestTheFrameCapMakesUpForALateFrameButNotForAStall(t *testing.T) {
	p, start := pacer{period: 10 * time.Millisecond}, time.Now()
	for _, c := range [][2]time.Duration{{0, 0}, {3, 7}, {12, 8}, {34, 0}, {36, 4}, {500, 0}, {501, 9}} {
		if wait := p.wait(start.Add(c[0] * time.Millisecond)); wait != c[1]*time.Millisecond {
			t.Errorf("at %d ms it waits %v, not %d ms", c[0], wait, c[1])
		}
	}
}
