package replay

import (
	"math"
	"slices"

	"plinth/engine/play"
)

// Limits on the checkpoints of a level.
const (
	maxCheckpoints = 40
	maxBytes       = 96 << 20
)

// checkpoints are in the order of their steps, and the older the further apart. The first is of the level's start.
type checkpoints []checkpoint

type checkpoint struct {
	*play.Checkpoint
	step, edits int
}

// due is true each second, or less often where they cost much.
func (all checkpoints) due(step int) bool {
	const second, objectsInStep, bytesInStep = 60, 50, 100 << 10
	last := all[len(all)-1]
	return step-last.step >= max(second, last.Objects()/objectsInStep+last.Bytes()/bytesInStep)
}

func (all *checkpoints) take(l *play.Level, step, edits int) {
	*all = append(*all, checkpoint{l.Checkpoint(), step, edits})
	for len(*all) > 2 && (len(*all) > maxCheckpoints || all.bytes() > maxBytes) {
		least, best := math.Inf(1), 0
		for i := 1; i < len(*all)-1; i++ { // the gap that it would leave, against its age
			if loss := float64((*all)[i+1].step-(*all)[i-1].step) / float64(step-(*all)[i].step); loss < least {
				least, best = loss, i
			}
		}
		*all = slices.Delete(*all, best, best+1)
	}
}

func (all checkpoints) bytes() (sum int) {
	for _, c := range all {
		sum += c.Bytes()
	}
	return sum
}

// backTo drops those after a step, and returns the last that is left.
func (all *checkpoints) backTo(step int) checkpoint {
	*all = slices.DeleteFunc(*all, func(c checkpoint) bool { return c.step > step })
	return (*all)[len(*all)-1]
}
