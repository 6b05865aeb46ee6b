package walker

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

const (
	slack      = 1e-4 // metres by which a body may reach into a face
	minKnee    = 0.02
	maxStrides = 1024 // in one step; a body that would need more goes slower
)

// body is a Walker during one step. From the knee up it is a cylinder that faces push aside.
// Below that it only stands, on the highest walkable point, which is how it takes steps.
// It moves in strides so short that no face can get past its axis.
type body struct {
	near
	radius, knee, height float64
	sole                 float64 // the radius that it stands on
	toe                  float64 // the smaller one that it climbs with, so that a ledge too narrow for a foot is no step
	steepest             float64 // the rise in a metre
	stride               float64

	feet     geom.Vec3
	standing bool
	on       scene.Slot // Root in the air, or where it is wedged between steep faces
	climbed  float64    // by the floor's doing, not by jumping or falling
	caught   bool       // in faces that it could not be pushed out of
}

func newBody(w *Walker, n near, feet geom.Vec3, standing bool) body {
	sin, cos := geom.SinCos(w.MaxSlope + 0.01)
	b := body{near: n, radius: w.Radius, height: w.Height, sole: 0.98 * w.Radius, steepest: sin / cos, feet: feet, standing: standing}
	b.knee = min(max(w.StepHeight+10*slack, minKnee), 0.75*w.Height)
	ahead := 0.45 * b.knee / b.steepest // two of these up the steepest slope stay below the knee
	b.toe, b.stride = min(max(b.radius/2, b.radius-ahead), b.sole), min(b.radius/3, b.height/8, ahead)
	b.within = geom.EmptyBox()
	return b
}

// gatherFaces makes sure of the faces that the next stride can meet.
func (b *body) gatherFaces() {
	wide, tall := 2.5*b.radius, b.knee+b.radius/3
	needed := geom.Box{Min: b.feet.Sub(geom.Vec3{wide, tall, wide}), Max: b.feet.Add(geom.Vec3{wide, b.height + tall, wide})}
	if !b.within.Holds(needed) {
		spare := geom.Vec3{1, 1, 1}.Mul(b.radius / 2)
		b.gather(geom.Box{Min: needed.Min.Sub(spare), Max: needed.Max.Add(spare)}, b.steepest)
		b.ignoreOverlaps()
	}
}

// ignoreOverlaps lets a body that is caught pass through the faces that it is in, and the whole of an entity that it is deep in.
func (b *body) ignoreOverlaps() {
	if !b.caught {
		return
	}
	deepIn := scene.Root
	for i := range b.faces {
		f := &b.faces[i]
		way, touches := f.nearest(b.feet, b.radius-slack, b.knee, b.height-slack)
		f.passable = touches
		if touches && way.Len() < b.radius/2 {
			deepIn = f.Slot
		}
	}
	for i := range b.faces {
		b.faces[i].passable = b.faces[i].passable || b.faces[i].Slot == deepIn
	}
}

// clear returns the nearest place to feet at which the body is in no face; false if it finds none within limit.
func (b *body) clear(feet geom.Vec3, limit float64) (geom.Vec3, bool) {
	var r room
	for {
		at, deepest, least := feet.Add(geom.Vec3{r.push[0], 0, r.push[1]}), geom.Vec2{}, b.radius-slack
		for i := range b.faces {
			if way, ok := b.faces[i].nearest(at, least, b.knee, b.height-slack); ok && !b.faces[i].passable {
				deepest, least = way, way.Len()
			}
		}
		if least == b.radius-slack {
			return at, true
		}
		if least == 0 || !r.bound(deepest.Mul(-1/least), b.radius-least) || !(r.push.Len() <= limit) {
			return feet, false
		}
	}
}

// shift moves the body if there is room, or if a push of at most limit makes some.
func (b *body) shift(by geom.Vec3, limit float64) bool {
	feet, ok := b.clear(b.feet.Add(by), limit)
	if ok {
		b.feet = feet
	}
	return ok
}

// free gets the body out of what it was placed in, or what has moved into it.
func (b *body) free() {
	b.gatherFaces()
	if f := b.highest(b.feet, b.toe, b.knee, b.height/2); f.slot != scene.Root {
		b.feet[1] += f.rise
		b.climbed += f.rise
		b.gatherFaces()
	}
	b.caught = !b.shift(geom.Vec3{}, 1.5*b.radius)
	b.ignoreOverlaps()
}

// walk goes along the level, and follows the floor.
func (b *body) walk(by geom.Vec3) {
	strides := max(math.Ceil(by.Len()/b.stride), 1)
	for range int(min(strides, maxStrides)) {
		b.gatherFaces()
		if !b.take(by.Mul(1/strides)) && !b.take(geom.Vec3{}) {
			return
		}
	}
}

// take is one stride, which is made whole or not at all. One that would end
// behind its start is not made, or the body would rock to and fro on a rough wall.
func (b *body) take(stride geom.Vec3) bool {
	before := *b
	if b.try(stride) && b.feet.Sub(before.feet).Dot(stride) >= 0 {
		return true
	}
	*b = before
	return false
}

func (b *body) try(stride geom.Vec3) bool {
	if !b.shift(stride, b.radius/2) {
		return false
	}
	f := b.highest(b.feet, b.toe, -b.knee, b.knee)
	if f.rise < 0 {
		if rim := b.highest(b.feet, b.sole, -b.knee, slack); rim.rise > f.rise+slack {
			f = floor{min(rim.rise, 0), rim.slot}
		}
	}
	switch {
	case f.slot != scene.Root && (b.standing || f.rise > 0) && b.mount(f):
	case f.rise > 0:
		return false
	default:
		b.standing, b.on = false, scene.Root
	}
	return true
}

// mount puts the feet on a floor if there is room.
func (b *body) mount(f floor) bool {
	if math.Abs(f.rise) > 1e-9 {
		if !b.shift(geom.Vec3{0, f.rise, 0}, b.radius/2) {
			return false
		}
		b.climbed += f.rise
	}
	if b.standing {
		b.on = f.slot
	}
	return true
}

// rise reports false if the head meets something.
func (b *body) rise(by float64) bool {
	strides := math.Ceil(by / min(b.radius/3, b.height/8))
	for range int(min(strides, maxStrides)) {
		b.gatherFaces()
		if !b.shift(geom.Vec3{0, by / strides, 0}, by/strides) {
			b.sweepVertical(by / strides)
			return false
		}
	}
	return true
}

// fall slides down steep faces, and ends standing if it meets a floor or is wedged.
func (b *body) fall(by float64) {
	strides := max(math.Ceil(by/(min(b.radius/3, b.height/8)*min(max(b.steepest, 0.1), 1))), 1)
	drop := by / strides
	for i := 0; i < int(min(strides, maxStrides)) && !b.standing; i++ {
		b.gatherFaces()
		f := b.highest(b.feet, b.toe, -drop, b.knee)
		if f.slot == scene.Root {
			f = b.highest(b.feet, b.sole, -drop, b.knee)
		}
		switch {
		case f.slot != scene.Root:
			b.standing = true
			if b.mount(f) {
				b.climbed -= min(f.rise, 0) // that much was falling
			}
		case !b.shift(geom.Vec3{0, -drop, 0}, b.radius/2):
			b.sweepVertical(-drop)
			b.standing = true
		}
	}
}

// sweepVertical goes as much of a way up or down as there is room for.
func (b *body) sweepVertical(by float64) {
	for by /= 2; math.Abs(by) > 10*slack; by /= 2 {
		b.shift(geom.Vec3{0, by, 0}, 0)
	}
}
