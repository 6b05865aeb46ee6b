package terrain

import (
	"errors"
	"math"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Mode is what a brush does.
type Mode string

// The modes.
const (
	Raise   Mode = "raise"
	Lower   Mode = "lower"
	Smooth  Mode = "smooth"
	Flatten Mode = "flatten" // to the height of the stroke's first point
	Paint   Mode = "paint"
	Erase   Mode = "erase" // takes paint away
)

// Brush is a circle that lies in the terrain's plane. Its lengths are in the world, whatever the entity's scale.
type Brush struct {
	Mode     Mode
	Radius   float64
	Hardness float64 // the share of the radius that has the full effect
	Amount   float64 // the metres by which a touch, or one pass, raises or lowers
	Strength float64 // the share of the way that a touch smooths, flattens or paints
	Layer    int     // that is painted
}

const (
	dabsInRadius = 4
	maxDabs      = 8192 // between two points of a stroke
)

// Stroke is one drag of a brush. It does not change the terrain that it began on.
type Stroke struct {
	brush       Brush
	heights     heightBuffer
	paint       *paintBuffer // nil while it sculpts
	from, into  geom.Affine  // the entity's space
	level       float64
	last        geom.Vec3 // in that space
	begun, down bool
	touched     bool
}

// BeginStroke starts a stroke on a terrain whose space m maps into the world.
func (t *Terrain) BeginStroke(b Brush, m *geom.Affine, assets *asset.Library) (*Stroke, error) {
	into, solid := m.Inverse()
	if !solid {
		return nil, errors.New("its scale is 0 along an axis")
	}
	r, err := t.baseHeights(assets)
	if err != nil {
		return nil, err
	}
	s := &Stroke{brush: b, from: *m, into: into, heights: heightBuffer{base: r, sculpting: sculptingOf(t.Sculpt, readEntry), chunks: map[place]*heightChunk{}, stored: t.Sculpt}}
	if b.Mode == Paint || b.Mode == Erase {
		s.paint, err = t.paintBuffer(b)
	}
	return s, err
}

// To touches a point of the world, or draws on to it from the one before. It may lie above or below the ground.
func (s *Stroke) To(point geom.Vec3) {
	from, to, down := s.last, s.into.Point(point), s.down
	if !s.begun {
		s.level = to[1]
	}
	s.last, s.begun, s.down = to, true, true
	if !down {
		s.dab(to, 1)
		return
	}
	way, b := to.Sub(from), &s.brush
	radii := s.distance(way[0], way[2]) / b.Radius
	dabs := min(math.Ceil(dabsInRadius*radii), maxDabs)
	for i := 1.0; i <= dabs; i++ { // the area under the brush's profile is 1 + Hardness radii
		s.dab(from.Add(way.Mul(i/dabs)), min(radii/dabs/(1+b.Hardness), 1))
	}
}

// Dwell goes on at the last point, for that many touches, which may be a part of one.
func (s *Stroke) Dwell(touches float64) {
	if s.down {
		s.dab(s.last, touches)
	}
}

// Lift makes the next point a fresh start, with no line to it.
func (s *Stroke) Lift() { s.down = false }

// Touched reports whether any vertex has been under the brush.
func (s *Stroke) Touched() bool { return s.touched }

// Apply gives a copy of the terrain the stroke so far. It fails with a [Damage] if the stroke has touched one.
func (s *Stroke) Apply(t *Terrain) (err error) {
	if s.paint != nil {
		return s.paint.store(t)
	}
	t.Sculpt, err = s.heights.store()
	return err
}

// distance is the length in the world of a way in the terrain's plane.
func (s *Stroke) distance(x, z float64) float64 {
	return s.from.Axes[0].Mul(x).Add(s.from.Axes[2].Mul(z)).Len()
}

// under returns the vertices that the brush may reach. It is false if there are none.
func (s *Stroke) under(center geom.Vec3) (span, bool) {
	r, x, z := &s.heights.base, s.from.Axes[0], s.from.Axes[2]
	area := x.Cross(z).Len()
	within := func(at, across float64) (first, last int) {
		middle, quads := (at+r.size/2)/r.spacing(), s.brush.Radius*across/area/r.spacing()
		limit := func(i float64) int { return int(min(max(i, -1), float64(r.resolution+1))) }
		return max(limit(math.Ceil(middle-quads)), 0), min(limit(math.Floor(middle+quads)), r.resolution)
	}
	var over span
	over.i0, over.i1 = within(center[0], z.Len())
	over.j0, over.j1 = within(center[2], x.Len())
	return over, over.i0 <= over.i1 && over.j0 <= over.j1
}

func (s *Stroke) dab(center geom.Vec3, touches float64) {
	over, some := s.under(center)
	if !some {
		return
	}
	b, c := &s.brush, &s.heights
	rise := touches * b.Amount / s.from.Axes[1].Len()
	goal, pull := func(int, int) float64 { return s.level }, b.Strength*min(4*dabsInRadius*touches, 1)
	switch b.Mode {
	case Raise:
		goal, pull = func(i, j int) float64 { return c.height(i, j) + rise }, 1
	case Lower:
		goal, pull = func(i, j int) float64 { return c.height(i, j) - rise }, 1
	case Smooth:
		goal = c.blurred(over, max(over.columns()/12, 1))
	case Flatten, Paint, Erase:
	}
	for i, j := range over.all() {
		if inside := 1 - s.distance(c.base.metres(i)-center[0], c.base.metres(j)-center[2])/b.Radius; inside > 0 {
			switch share := pull * ramp(inside, 1-b.Hardness); b.Mode {
			case Paint:
				s.paint.touch(i, j, b.Layer, share)
			case Erase:
				s.paint.touch(i, j, -1, share)
			default:
				c.set(i, j, mix(c.height(i, j), goal(i, j), share))
			}
			s.touched = true
		}
	}
}
