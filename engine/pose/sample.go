package pose

import (
	"sort"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// localPose is where each node of a model is in its parent's space, and the weights of all its morph targets.
type localPose struct {
	locals  []geom.Placement
	weights []float32
}

func (p *localPose) set(to *localPose) {
	p.locals, p.weights = append(p.locals[:0], to.locals...), append(p.weights[:0], to.weights...)
}

// blend takes p a part of the way to another posture.
func (p *localPose) blend(to *localPose, part float64) {
	for i := range p.locals {
		if a, b := &p.locals[i], &to.locals[i]; *a != *b {
			a.Position, a.Scale = a.Position.Add(b.Position.Sub(a.Position).Mul(part)), a.Scale.Add(b.Scale.Sub(a.Scale).Mul(part))
			a.Rotation = geom.Slerp(a.Rotation, b.Rotation, part)
		}
	}
	for i, weight := range to.weights {
		p.weights[i] += (weight - p.weights[i]) * float32(part)
	}
}

// sample makes p a clip's posture at a time. What the clip does not move is at rest, and so is all with the clip -1.
func (r *Rig) sample(p *localPose, clip int, time float64) {
	p.set(&r.rest)
	if clip < 0 {
		return
	}
	channels := r.Model.Clips[clip].Channels
	for i := range channels {
		c := &channels[i]
		at, local := locate(c, time), &p.locals[c.Node]
		switch c.Property {
		case asset.Translation:
			local.Position = geom.Vec3{at.value(0), at.value(1), at.value(2)}
		case asset.Scale:
			local.Scale = geom.Vec3{at.value(0), at.value(1), at.value(2)}
		case asset.Rotation:
			local.Rotation = at.rotation()
		case asset.MorphWeights:
			weights := r.weightsOf(p, c.Node)
			for j := range weights {
				weights[j] = float32(at.value(j))
			}
		}
	}
}

// between is a time in a channel: a part of the way from one key to the next.
type between struct {
	*asset.Channel
	key           int
	part, seconds float64
}

// locate holds the first key before it, and the last after it.
func locate(c *asset.Channel, time float64) between {
	next := sort.Search(len(c.Times), func(i int) bool { return c.Times[i] > float32(time) })
	if next == 0 || next == len(c.Times) || c.Interpolation == asset.Step {
		return between{Channel: c, key: max(next-1, 0)}
	}
	from := float64(c.Times[next-1])
	seconds := float64(c.Times[next]) - from
	return between{c, next - 1, max(time-from, 0) / seconds, seconds}
}

func (b *between) number(element, axis int) float64 { return float64(b.Values[element*b.Width+axis]) }

func (b *between) value(axis int) float64 {
	t := b.part
	if b.Interpolation != asset.CubicSpline {
		from := b.number(b.key, axis)
		if t == 0 {
			return from
		}
		return from + t*(b.number(b.key+1, axis)-from)
	}
	from := b.number(3*b.key+1, axis)
	if t == 0 {
		return from
	}
	leaving, arriving, to := b.number(3*b.key+2, axis), b.number(3*b.key+3, axis), b.number(3*b.key+4, axis)
	return from + t*t*(3-2*t)*(to-from) + b.seconds*t*(t-1)*((t-1)*leaving+t*arriving)
}

func (b *between) rotation() geom.Quat {
	if b.Interpolation != asset.Linear || b.part == 0 {
		return geom.Quat{b.value(0), b.value(1), b.value(2), b.value(3)}
	}
	key := func(i int) geom.Quat {
		return geom.Quat{b.number(i, 0), b.number(i, 1), b.number(i, 2), b.number(i, 3)}
	}
	return geom.Slerp(key(b.key), key(b.key+1), b.part)
}

// Sample returns the numbers that a channel has at a time. Those of a rotation need not be of unit length.
func Sample(c *asset.Channel, time float64) []float64 {
	at := locate(c, time)
	if c.Property == asset.Rotation {
		turn := at.rotation()
		return turn[:]
	}
	numbers := make([]float64, c.Width)
	for axis := range numbers {
		numbers[axis] = at.value(axis)
	}
	return numbers
}
