package physics_test

import (
	"math"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/physics"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

const (
	g    = 9.81
	dt   = 1.0 / 60
	skin = 0.015 // that Box2D leaves between two polygons at rest
)

type change = func(*physics.Body2D)

func body(x, y float64, changes ...change) *scene.Entity {
	return rig.Entity("Body", geom.Vec3{x, y, 0}, rig.With(physics.BodyType, changes...))
}

func static(b *physics.Body2D)     { b.Kind = physics.Static }
func kinematic(b *physics.Body2D)  { b.Kind = physics.Kinematic }
func round(b *physics.Body2D)      { b.Shape = physics.Circle }
func weightless(b *physics.Body2D) { b.Gravity = 0 }

func sized(x, y float64) change  { return func(b *physics.Body2D) { b.Size = geom.Vec2{x, y} } }
func thrown(x, y float64) change { return func(b *physics.Body2D) { b.Velocity = geom.Vec2{x, y} } }

func polygon(points ...geom.Vec2) change {
	return func(b *physics.Body2D) { b.Shape, b.Points = physics.Polygon, points }
}

// floor has its top at Y = 0.
func floor(changes ...change) *scene.Entity {
	return body(0, -0.5, append([]change{static, sized(200, 1)}, changes...)...)
}

func with(e *scene.Entity, components ...scene.Component) *scene.Entity {
	for _, c := range components {
		e.Set(c.Type, c.Data)
	}
	return e
}

// fallen is how far so many steps of semi-implicit Euler fall from rest.
func fallen(steps float64) float64 { return g * dt * dt * steps * (steps + 1) / 2 }

func about(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s: got %.6g, want %.6g", what, got, want)
	}
}

// Slabs stands for a tilemap: rectangles from X, Y to X+Width, Y+1.
type Slabs struct {
	Corners []geom.Vec2
	Width   float64
}

var slabsType = schema.Register(Slabs{Width: 1}, schema.Info{})

func (s *Slabs) Cells(*asset.Library) component.Cells                 { return s }
func (s *Slabs) Count() int                                           { return len(s.Corners) }
func (*Slabs) Ladders(func(low, high geom.Vec2))                      {}
func (*Slabs) OnLadder(geom.Vec2) bool                                { return false }
func (*Slabs) Properties(geom.Vec2) (map[string]schema.Literal, bool) { return nil, false }

func (s *Slabs) Outline(visit func(from, to geom.Vec2, oneWay bool)) {
	for _, p := range s.Corners {
		loop := [5]geom.Vec2{p, {p[0] + s.Width, p[1]}, {p[0] + s.Width, p[1] + 1}, {p[0], p[1] + 1}, p}
		for i := range 4 {
			visit(loop[i], loop[i+1], false)
		}
	}
}

func tiles(width float64, corners ...geom.Vec2) *scene.Entity {
	return with(body(0, 0, static, func(b *physics.Body2D) { b.Shape = physics.Tiles }), scene.Component{Type: slabsType, Data: &Slabs{corners, width}})
}
