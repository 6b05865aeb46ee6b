package viewport

import (
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

func TestANewEntityRestsOnWhatIsUnderThePixel(t *testing.T) {
	for name, c := range map[string]struct {
		snap      bool
		aim, want geom.Vec3
	}{
		"the grid":        {false, geom.Vec3{4.2, 0, 1.3}, geom.Vec3{4.2, 0.5, 1.3}},
		"the grid's step": {true, geom.Vec3{4.2, 0, 1.3}, geom.Vec3{4, 0.5, 1}},
		"a top":           {true, geom.Vec3{0.8, 1.5, 0.2}, geom.Vec3{1, 2, 0}},
		"a side":          {false, geom.Vec3{0.4, 1, 1.5}, geom.Vec3{0.4, 1, 2}},
	} {
		s := newStage(t)
		s.add("cube", "Block", 0, 0, 0)
		s.set("Transform.scale", "3 3 3")
		s.aim(geom.Vec3{0, 10, 10}, geom.Vec3{})
		s.Settings.Editing.Snap = c.snap
		s.check(s.doc.Do(s.Placer().Place(s.entity("cube", "New"), s.pixel(c.aim[0], c.aim[1], c.aim[2]))))
		s.wantNear("on "+name, s.transform(s.doc.Selection().Active).Position, c.want)
	}
}

func TestAModelThatIsFarFromItsOriginLandsUnderTheMouse(t *testing.T) {
	s := newStage(t)
	s.aim(geom.Vec3{0, 10, 10}, geom.Vec3{})
	e := scene.NewEntity("Far")
	e.Set(farType, new(far))
	s.check(s.doc.Do(s.Placer().Place(e, s.pixel(1, 0, 2))))
	s.wantNear("position", s.transform(s.doc.Selection().Active).Position, geom.Vec3{-9, 0.5, 2})
}

// far shows a cube 10 m along X.
type far struct{}

var farType = schema.Describe("Far", far{})

func (*far) Generate(b component.Builder) {
	b.Add(component.GeneratedMesh{Submesh: asset.Submesh{
		Surface: asset.Surface{Mesh: mesh.Primitive("cube"), Material: asset.Plain(geom.RGB(0))}, Matrix: new(geom.At(geom.Vec3{10})).Matrix(),
	}})
}

func TestAPreviewNeverClimbsOntoItself(t *testing.T) {
	s := newStage(t)
	s.aim(geom.Vec3{0, 10, 10}, geom.Vec3{})
	e := s.entity("cube", "New")
	for s.hand.Mouse = middle; s.hand.Seconds < 3; s.hand.Seconds++ {
		s.step()
		s.check(s.Placer().Preview(e))
	}
	s.wantNear("position", s.doc.Scene.Get(e.ID).Transform.Position, geom.Vec3{0, 0.5})
	s.Placer().Cancel()
	if s.doc.Scene.Len() != 0 {
		t.Error("the preview stayed in the scene")
	}
}

func TestAPreviewCannotBeSelected(t *testing.T) {
	s := selecting(t)
	s.aim(geom.Vec3{0, 10, 10}, geom.Vec3{})
	for _, pick := range []func(){
		func() { s.check(s.Click(middle, false)) },
		func() { s.drag(input.Left, geom.Vec2{200, 200}, geom.Vec2{600, 400}) },
	} {
		s.hand.Mouse = middle
		s.step()
		s.check(s.Placer().Preview(s.entity("cube", "New")))
		pick()
		s.wantSelected("")
	}
}

func TestOnASlopeAnEntityStandsOverThePointAndIsNotPushedAside(t *testing.T) {
	for snap, want := range map[bool]geom.Vec3{false: {0.3, 0.5 - 1.2, 1.2}, true: {0, 0.5 - 1, 1}} {
		s := newStage(t)
		s.add("wedge", "Ramp", 0, 0, 0) // its top is the plane y = -z
		s.set("Transform.scale", "8 8 8")
		s.aim(geom.Vec3{0, 10, 10}, geom.Vec3{})
		s.Settings.Editing.Snap = snap
		s.check(s.doc.Do(s.Placer().Place(s.entity("cube", "New"), s.pixel(0.3, -1.2, 1.2))))
		s.wantNear("position", s.transform(s.doc.Selection().Active).Position, want)
	}
}
