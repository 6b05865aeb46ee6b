// Package upright moves bodies that never tip, as a Walker and a Pushable are: among the faces round them, and out of the way of what moves.
package upright

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/scene"
)

const (
	slack      = 1e-4 // metres by which a body may reach into a face
	minKnee    = 0.02
	maxStrides = 1024 // in one step; a body that would need more goes slower
	// MaxFallSpeed is in m/s.
	MaxFallSpeed = 60
)

// Shape is a cylinder; or with a Core, a box whose upright edges are rounded by the Radius.
type Shape struct {
	Radius, Height float64
	Step, MaxSlope float64 // metres and degrees
	Core           Rectangle
}

// Knee returns the highest step that it takes.
func (s *Shape) Knee() float64 { return min(max(s.Step+10*slack, minKnee), 0.75*s.Height) }

// Steepest returns the rise in a metre of the steepest slope that it stands on.
func (s *Shape) Steepest() float64 {
	sin, cos := geom.SinCos(s.MaxSlope + 0.01)
	return sin / cos
}

// Body is one during a step. From the knee up it is a Shape that faces push aside.
// Below that it only stands, on the highest walkable point, which is how it takes steps.
// It moves in strides so short that no face can get past its axis.
type Body struct {
	near
	Feet     geom.Vec3
	Standing bool
	On       Footing // none in the air, or where it is wedged between steep faces
	Climbed  float64 // by the floor's doing, not by jumping or falling

	radius, knee, height float64
	sole                 float64 // the radius that it stands on
	toe                  float64 // the smaller one that it climbs with, so that a ledge too narrow for a foot is no step
	steepest             float64
	stride               float64
	caught               bool // in faces that it could not be pushed out of
}

// Place begins a step. The body keeps its memory.
func (b *Body) Place(around Surroundings, s *Shape, feet geom.Vec3, standing bool) {
	*b = Body{
		near: near{around: around, found: b.found, faces: b.faces, within: geom.EmptyBox(), core: s.Core, wide: s.Core.extent()}, Feet: feet, Standing: standing,
		radius: s.Radius, height: s.Height, knee: s.Knee(), sole: 0.98 * s.Radius, steepest: s.Steepest(),
	}
	if s.Core.Half != (geom.Vec2{}) { // so that it drops into a hole of its own size
		b.sole = s.Radius / 2
	}
	ahead := 0.45 * b.knee / b.steepest // two of these up the steepest slope stay below the knee
	b.toe, b.stride = min(max(b.radius/2, b.radius-ahead), b.sole), min(b.radius/3, b.height/8, ahead)
}

// Again begins another step among the same faces.
func (b *Body) Again() { b.Climbed, b.On = 0, Footing{} }

// Fits reports whether it is in no face, or can be put so that it is not by a slight push. It steps down to where it would have climbed to.
func (b *Body) Fits() bool {
	b.gatherFaces()
	if f := b.highest(b.Feet, b.toe, -b.knee, slack); f.Slot != scene.Root && b.shift(geom.Vec3{0, f.rise, 0}, 0) {
		return true
	}
	return b.shift(geom.Vec3{}, b.radius/2)
}

// reach returns the box of the faces that the next stride can meet.
func (b *Body) reach() geom.Box {
	wide, tall := b.wide.Add(geom.Vec2{2.5, 2.5}.Mul(b.radius)), b.knee+b.radius/3
	return geom.Box{Min: b.Feet.Sub(geom.Vec3{wide[0], tall, wide[1]}), Max: b.Feet.Add(geom.Vec3{wide[0], b.height + tall, wide[1]})}
}

func (b *Body) gatherFaces() {
	if needed := b.reach(); !b.within.Holds(needed) {
		b.gather(needed.Grown(b.radius/2), b.steepest)
		b.ignoreOverlaps()
	}
}

// Gravitate is a step in the air at a speed upward, and returns the speed after it. A body that stands has none.
func (b *Body) Gravitate(rising, gravity, seconds float64) float64 {
	if b.Standing {
		return 0
	}
	after := max(rising-gravity*seconds, -MaxFallSpeed)
	if by := (rising + after) / 2 * seconds; by <= 0 {
		b.fall(-by)
	} else if !b.rise(by) {
		return 0
	}
	if b.Standing {
		return 0
	}
	return after
}

// PushProps asks each [component.Prop] that stops it from going a level way to make room.
func (b *Body) PushProps(s *play.Step, way geom.Vec3) {
	const skin = 0.01
	for i := 0; i < len(b.faces) && b.Standing && way != (geom.Vec3{}); i++ {
		to, touches := b.nearest(&b.faces[i], b.Feet, b.radius+skin, b.knee, b.height-slack)
		if !touches || to.Dot(Planar(way)) <= 0 {
			continue
		}
		if prop := OwnerOf[component.Prop](s.World.Scene, b.faces[i].Slot); prop != scene.Root && b.leansOn(prop, s.World.Scene, to.Len()) {
			toward := geom.Unit(geom.Vec3{to[0], 0, to[1]})
			play.Emit(s, Push{prop, toward.Mul(toward.Dot(way))})
		}
	}
}

// leansOn reports whether no face of an entity is nearer than one at some distance, so that the push is square to its side.
func (b *Body) leansOn(top scene.Slot, tree *scene.Scene, distance float64) bool {
	return !slices.ContainsFunc(b.faces, func(f face) bool {
		_, nearer := b.nearest(&f, b.Feet, distance-1e-9, b.knee, b.height-slack)
		return nearer && tree.Under(f.Slot, top)
	})
}

// ignoreOverlaps lets a body that is caught pass through the faces that it is in, and the whole of an entity that it is deep in.
func (b *Body) ignoreOverlaps() {
	if !b.caught {
		return
	}
	deepIn := scene.Root
	for i := range b.faces {
		f := &b.faces[i]
		way, touches := b.nearest(f, b.Feet, b.radius-slack, b.knee, b.height-slack)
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
func (b *Body) clear(feet geom.Vec3, limit float64) (geom.Vec3, bool) {
	var r room
	for {
		at, deepest, least := feet.Add(geom.Vec3{r.push[0], 0, r.push[1]}), geom.Vec2{}, b.radius-slack
		for i := range b.faces {
			way, ok := b.nearest(&b.faces[i], at, min(least+slack, b.radius-slack), b.knee, b.height-slack)
			if ok && !b.faces[i].passable && cmp.Or(cmp.Compare(way.Len(), least), slices.Compare(way[:], deepest[:])) < 0 { // whatever their order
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
func (b *Body) shift(by geom.Vec3, limit float64) bool {
	feet, ok := b.clear(b.Feet.Add(by), limit)
	if ok {
		b.Feet = feet
	}
	return ok
}

// Free gets the body out of what it was placed in, or what has moved into it.
func (b *Body) Free() {
	b.gatherFaces()
	if f := b.highest(b.Feet, b.toe, b.knee, b.height/2); f.Slot != scene.Root {
		b.Feet[1] += f.rise
		b.Climbed += f.rise
		b.gatherFaces()
	}
	b.caught = !b.shift(geom.Vec3{}, 1.5*b.radius)
	b.ignoreOverlaps()
}

// Walk goes along the level, and follows the floor.
func (b *Body) Walk(by geom.Vec3) {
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
func (b *Body) take(stride geom.Vec3) bool {
	before := *b
	if b.try(stride) && b.Feet.Sub(before.Feet).Dot(stride) >= 0 {
		return true
	}
	*b = before
	return false
}

func (b *Body) try(stride geom.Vec3) bool {
	if !b.shift(stride, b.radius/2) {
		return false
	}
	f := b.highest(b.Feet, b.toe, -b.knee, b.knee)
	if f.rise < 0 {
		if rim := b.highest(b.Feet, b.sole, -b.knee, slack); rim.rise > f.rise+slack {
			f = floor{min(rim.rise, 0), rim.Footing}
		}
	}
	switch {
	case f.Slot != scene.Root && (b.Standing || f.rise > 0) && b.mount(f):
	case f.rise > 0:
		return false
	default:
		b.Standing, b.On = false, Footing{}
	}
	return true
}

// mount puts the feet on a floor if there is room.
func (b *Body) mount(f floor) bool {
	if math.Abs(f.rise) > 1e-9 {
		if !b.shift(geom.Vec3{0, f.rise, 0}, b.radius/2) {
			return false
		}
		b.Climbed += f.rise
	}
	if b.Standing {
		b.On = f.Footing
	}
	return true
}

// rise reports false if the head meets something.
func (b *Body) rise(by float64) bool {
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
func (b *Body) fall(by float64) {
	strides := max(math.Ceil(by/(min(b.radius/3, b.height/8)*min(max(b.steepest, 0.1), 1))), 1)
	drop := by / strides
	for i := 0; i < int(min(strides, maxStrides)) && !b.Standing; i++ {
		b.gatherFaces()
		f := b.highest(b.Feet, b.toe, -drop, b.knee)
		if f.Slot == scene.Root {
			f = b.highest(b.Feet, b.sole, -drop, b.knee)
		}
		switch {
		case f.Slot != scene.Root:
			b.Standing = true
			if b.mount(f) {
				b.Climbed -= min(f.rise, 0) // that much was falling
			}
		case !b.shift(geom.Vec3{0, -drop, 0}, b.radius/2):
			b.sweepVertical(-drop)
			b.Standing = true
		}
	}
}

// sweepVertical goes as much of a way up or down as there is room for.
func (b *Body) sweepVertical(by float64) {
	for by /= 2; math.Abs(by) > 10*slack; by /= 2 {
		b.shift(geom.Vec3{0, by, 0}, 0)
	}
}

// SketchCylinder draws an upright one that stands on the origin of m.
func SketchCylinder(b *debugdraw.Buffer, m *geom.Affine, radius, height float64, s debugdraw.Style) {
	turn := geom.Euler(geom.Vec3{0, Heading(m), 0})
	x, z, up := turn.Axes[0].Mul(radius), turn.Axes[2].Mul(radius), geom.Vec3{0, height, 0}
	b.Circle(m.Origin, x, z, s)
	b.Circle(m.Origin.Add(up), x, z, s)
	for _, side := range [4]geom.Vec3{x, z, x.Mul(-1), z.Mul(-1)} {
		b.Line(m.Origin.Add(side), m.Origin.Add(side).Add(up), s)
	}
}
