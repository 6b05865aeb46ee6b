package collider_test

import (
	"testing"

	"plinth/engine/collision"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/collider"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/scene"
)

type vec = geom.Vec3

func TestABoxFitsTheGeometryOnEachAxisWithoutASize(t *testing.T) {
	c := collider.Collider{Shape: collider.Box, Center: vec{1, 1, 0}, Size: vec{4, 0, 0}}
	for geometry, want := range map[geom.Box]geom.Box{
		{Min: vec{5, 0, 2}, Max: vec{6, 3, 4}}: {Min: vec{-1, 1, 2}, Max: vec{3, 4, 4}},
		geom.EmptyBox():                        {Min: vec{-1, 0.5, -0.5}, Max: vec{3, 1.5, 0.5}},
	} {
		if mesh, got := c.CollisionShape(geometry); mesh || got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestDraggingAFaceFixesOnlyThatAxis(t *testing.T) {
	e := rig.Shape("plane", vec{}, vec{1, 1, 1})
	l := rig.Start(t, e)
	c, in := collider.Collider{Shape: collider.Box}, l.World.Context(l.Slot(e))
	rig.Near(t, "the top's handle", c.Transform(in, 3).Position, vec{}, 0)
	for face, to := range map[int]vec{3: {9, 2, 9}, 1: {0.5, 9, 9}} {
		if err := c.SetTransform(in, face, geom.At(to)); err != nil {
			t.Fatal(err)
		}
	}
	if c.Center != (vec{0, 1, 0}) || c.Size != (vec{0, 2, 0}) {
		t.Errorf("got %+v", c)
	}
	c.Shape = collider.Mesh
	if c.Handles(in) != nil || c.CanEdit(in, 0) {
		t.Error("a mesh has handles")
	}
}

func TestTheSketchIsTheBoxRoundTheGeometry(t *testing.T) {
	e := rig.Shape("plane", vec{}, vec{2, 2, 2}, rig.With[collider.Collider](collider.Type))
	l := rig.Start(t, e)
	var got, want debugdraw.Buffer
	collision.Sketch(l.World, &got, l.Slot(e), scene.Get[collider.Collider](e), debugdraw.Style{})
	want.Box(geom.Box{Min: vec{0, 1, 0}, Max: vec{2, 1, 2}}, new(geom.Identity()), debugdraw.Style{})
	if got.Follow(&want) {
		t.Error("it drew something else")
	}
}
