package godot

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

// space is Godot's 3D one, which has Plinth's axes and units; or its 2D one, in which Y points down.
type space struct {
	pixels float64 // to a metre; 0 in 3D
}

// screen is the size of a game's picture, for which 2D cameras and backdrops are worked out.
var screen = geom.Vec2{1280, 720}

func spaceOf(s *scene.Scene) space {
	if flat := component.Scene2DOf(s); flat.Enabled {
		return space{flat.Pixels}
	}
	return space{}
}

func (s space) is2D() bool { return s.pixels > 0 }

func (s space) String() string {
	if s.is2D() {
		return fmt.Sprintf("%g px", s.pixels)
	}
	return "3D"
}

// class returns one of a pair such as Area2D and Area3D.
func (s space) class(stem string) string {
	if s.is2D() {
		return stem + "2D"
	}
	return stem + "3D"
}

func (s space) plainNode() *tscn.Node { return newNode(s.class("Node"), "") }

// pixel maps a point of the XY plane.
func (s space) pixel(p geom.Vec3) geom.Vec2 { return geom.Vec2{p[0] * s.pixels, -p[1] * s.pixels} }

func (s space) pixelArray(points []geom.Vec3) tscn.Value {
	var numbers []float64
	for _, p := range points {
		numbers = append(numbers, p[0]*s.pixels, -p[1]*s.pixels)
	}
	return tscn.Numbers("PackedVector2Array", numbers...)
}

var (
	zero2, one2 = tscn.Vector2(geom.Vec2{}), tscn.Vector2(geom.Vec2{1, 1})
	zero3, one3 = tscn.Vector3(geom.Vec3{}), tscn.Vector3(geom.Vec3{1, 1, 1})
	zero, one   = tscn.Real(0), tscn.Real(1)
	white       = tscn.Color(geom.RGB(0xffffff))
)

// flattest stands for a scale of zero, which is an error in Godot.
const flattest = 1e-4

// place gives a node its transform. Godot turns in Plinth's order.
func (s space) place(n *tscn.Node, t *geom.Transform) {
	switch {
	case !s.is2D():
		scale := t.Scale
		for i, x := range scale {
			scale[i] = cmp.Or(x, flattest)
		}
		n.Optional("position", tscn.Vector3(t.Position), zero3).Optional("rotation", tscn.Vector3(t.Rotation.Mul(math.Pi/180)), zero3).Optional("scale", tscn.Vector3(scale), one3)
	case t.Rotation[0] == 0 && t.Rotation[1] == 0:
		s.placeFlat(n, t.Position, -mgl64.DegToRad(t.Rotation[2]), t.Scale.Vec2(), 0)
	default:
		s.placeBy(n, new(t.Matrix()))
	}
}

func (s space) placeFlat(n *tscn.Node, at geom.Vec3, radians float64, scale geom.Vec2, skew float64) {
	n.Optional("position", tscn.Vector2(s.pixel(at)), zero2).Optional("rotation", tscn.Real(radians), zero).Optional("scale", tscn.Vector2(scale), one2).Optional("skew", tscn.Real(skew), zero)
}

func (s space) placeBy(n *tscn.Node, m *geom.Affine) {
	if s.is2D() {
		x, y := geom.Vec2{m.Axes[0][0], -m.Axes[0][1]}, geom.Vec2{-m.Axes[1][0], m.Axes[1][1]}
		area := x[0]*y[1] - x[1]*y[0]
		side := math.Copysign(1, area)
		s.placeFlat(n, m.Origin, math.Atan2(x[1], x[0]), geom.Vec2{x.Len(), side * y.Len()}, math.Atan2(-side*x.Dot(y), side*area))
	} else if t, exact := m.Decompose(geom.Vec3{}); exact {
		s.place(n, &t)
	} else {
		n.Optional("transform", tscn.Transform3D(m), tscn.Transform3D(new(geom.Identity())))
	}
}

// rigid returns the place and the turn of a matrix, without scale or mirroring.
func (s space) rigid(m *geom.Affine) geom.Affine {
	out := m.Orthonormal()
	if s.is2D() {
		out.Axes = geom.Turn(geom.Axis(2), geom.Atan2(-m.Axes[1][0], m.Axes[1][1])).Axes
	} else if out.Det() < 0 {
		out.Axes[0] = out.Axes[0].Mul(-1)
	}
	return out
}

func isIdentity(m *geom.Affine) bool {
	return m.Origin.Len()+m.Axes[0].Sub(geom.Axis(0)).Len()+m.Axes[1].Sub(geom.Axis(1)).Len()+m.Axes[2].Sub(geom.Axis(2)).Len() < 1e-9
}

func placed(at, scale geom.Vec3) geom.Affine {
	return new(geom.Transform{Position: at, Scale: scale}).Matrix()
}

func moved(to geom.Vec3) geom.Affine { return placed(to, geom.Vec3{1, 1, 1}) }
