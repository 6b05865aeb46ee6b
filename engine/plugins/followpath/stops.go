package followpath

import (
	"math"

	"plinth/engine/play"
)

// atStop is how near to a stop counts as there, in metres.
const atStop = 1e-9

// advanceToStop is advance for a follower that waits or eases. It never passes a stop within a step.
func (r *route) advanceToStop(st *state, f *FollowPath) (leapt bool) {
	stride := r.segments()
	if spans := len(st.source.Points) - len(r.Points) + r.segments(); f.Wait > 0 && spans > 0 {
		stride = max(r.segments()/spans, 1)
	}
	way, step := math.Copysign(1, f.Speed), math.Abs(f.Speed)*play.Seconds
	if step == 0 {
		return r.advance(&st.place, 0)
	}
	behind, ahead := r.leg(&st.place, stride, way)
	if min(behind, ahead) < atStop {
		if st.stood < int(math.Round(f.Wait/play.Seconds)) {
			st.stood++
			return r.advance(&st.place, 0)
		}
		leapt = r.advance(&st.place, way*4*atStop) // which turns at an end, or starts again
		behind, ahead = r.leg(&st.place, stride, way)
	}
	if length := behind + ahead; f.Ease && length > 0 {
		time := 0.5 - math.Sin(math.Asin(1-2*behind/length)/3) // undoes the easing below
		if behind < 8*atStop {
			time = 0
		}
		time = min(time+step/length, 1)
		step = max(length*time*time*(3-2*time)-behind, 0)
	}
	st.stood = 0
	if st.returning {
		way = -way
	}
	r.slide(&st.place, way*min(step, ahead))
	r.advance(&st.place, 0)
	return leapt
}

// leg returns the metres from the last stop, and to the next, for a follower that goes one way. Each stride-th corner is a stop.
func (r *route) leg(p *place, stride int, way float64) (behind, ahead float64) {
	first := p.segment / stride * stride
	for segment := first; segment < min(first+stride, r.segments()); segment++ {
		switch length := r.span(segment).Len(); {
		case segment < p.segment:
			behind += length
		case segment > p.segment:
			ahead += length
		default:
			behind, ahead = behind+length*p.share, ahead+length*(1-p.share)
		}
	}
	if p.returning != (way < 0) {
		return ahead, behind
	}
	return behind, ahead
}
