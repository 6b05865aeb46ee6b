package play

import (
	"testing"
	"time"
)

var noon = time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)

func TestTenSecondsAreSixHundredStepsTimesTheScaleAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{7, 60, 144} {
		for _, scale := range []float64{0, 0.25, 1, 4} {
			c, steps := Clock{Scale: scale}, 0
			for frame := range 10*rate + 1 {
				steps += c.Advance(noon.Add(time.Duration(frame) * time.Second / time.Duration(rate)))
			}
			if steps != int(600*scale) {
				t.Errorf("%d steps at %d Hz and a scale of %g", steps, rate, scale)
			}
		}
	}
}

func TestUnevenFramesAtSixtyHertzGetOneStepEach(t *testing.T) {
	c := Clock{Scale: 1}
	c.Advance(noon)
	for frame := 1; frame < 100; frame++ {
		if steps := c.Advance(noon.Add(time.Duration(frame)*time.Second/60 + time.Duration(frame%3-1)*time.Millisecond)); steps != 1 {
			t.Fatalf("frame %d gets %d", frame, steps)
		}
	}
}

func TestAStallAPauseAndTimeGoingBackAreNotMadeUpFor(t *testing.T) {
	c := Clock{Scale: 1}
	c.Advance(noon)
	stall, back := c.Advance(noon.Add(time.Hour)), c.Advance(noon)
	c.Stop()
	if stall != 12 || back != 0 || c.Advance(noon.Add(time.Hour)) != 0 {
		t.Errorf("a stall gives %d steps, and going back %d", stall, back)
	}
}

func TestTheNextStepIsDueAfterWhatIsLeftOfOne(t *testing.T) {
	for scale, want := range map[float64]time.Duration{0.5: time.Second / 30, 0: 10*time.Millisecond + maxFrame} {
		c := Clock{Scale: scale}
		c.Advance(noon)
		c.Advance(noon.Add(10 * time.Millisecond))
		if got := c.Due().Sub(noon); (got - want).Abs() > time.Microsecond {
			t.Errorf("at a scale of %g it is due after %v, want %v", scale, got, want)
		}
	}
}
