package walker_test

import (
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
)

type vec = geom.Vec3

// By default a Walker goes 4 m/s toward -Z. It is 1.8 m tall and 0.3 m in radius, and takes steps of 0.5 m and slopes of 50°.
func player(at vec, changes ...func(*walker.Walker)) *scene.Entity {
	return rig.Entity("Player", at, rig.With(walker.Type, changes...))
}

func block(low, high vec, components ...scene.Component) *scene.Entity {
	return rig.Shape("cube", low, high, components...)
}

// ground is one thin plane at the height 0.
func ground() *scene.Entity { return rig.Shape("plane", vec{-100, -0.5, -100}, vec{100, 0.5, 100}) }

// ramp rises from z = -1 to the height 3, and goes on level.
func ramp(degrees float64) (slope, landing *scene.Entity) {
	top := -1 - 3/math.Tan(degrees*math.Pi/180)
	return rig.Shape("wedge", vec{-5, 0, top}, vec{5, 3, -1}), block(vec{-5, 0, -90}, vec{5, 3, top})
}

// stairs are ten steps from z = -1, the last of which goes on.
func stairs(rise, tread float64) (steps []*scene.Entity) {
	for i := range 10 {
		steps = append(steps, block(vec{-2, 0, -90}, vec{2, rise * float64(i+1), -1 - tread*float64(i)}))
	}
	return steps
}

func view(t *testing.T, l *rig.Level) geom.View {
	t.Helper()
	v, ok := l.View(geom.Vec2{16, 9})
	if !ok {
		t.Fatal("there is no view")
	}
	return v
}

// rests fails unless an entity stays within a millimetre for a second of those actions.
func rests(t *testing.T, l *rig.Level, e *scene.Entity, actions ...string) {
	t.Helper()
	at := l.At(e)
	for range 60 {
		l.Hold(1, actions...)
		if l.At(e).Sub(at).Len() > 1e-3 {
			t.Fatalf("it went from %.5g to %.5g", at, l.At(e))
		}
	}
}
