package viewport

import (
	"log/slog"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// doorway is a model of two posts and a lintel, 3 m wide and high, round an opening 1 m wide.
const doorway asset.ID = "00000000000000aa"

func library() *asset.Library {
	l := asset.NewLibrary(func(string) (*asset.Model, error) {
		m := &asset.Model{
			Scenes: []asset.Scene{{Roots: []int{0, 1, 2}}},
			Shapes: []asset.Shape{{Key: "cube", Surfaces: []asset.Surface{{Mesh: mesh.Primitive("cube"), Material: asset.Plain(plainColor)}}}},
		}
		for _, t := range []geom.Transform{
			{Position: geom.Vec3{-1}, Scale: geom.Vec3{1, 3, 1}}, {Position: geom.Vec3{1}, Scale: geom.Vec3{1, 3, 1}}, geom.At(geom.Vec3{0, 1}),
		} {
			m.Nodes = append(m.Nodes, asset.Node{Matrix: t.Matrix(), Shape: &m.Shapes[0]})
		}
		return m, nil
	})
	l.SetFiles([]asset.File{{ID: doorway, Path: "assets/doorway.glb", Kind: asset.ModelKind}})
	return l
}

// stage is a viewport of 800 by 600 that looks at the origin from 0 0 10, with snapping off.
type stage struct {
	*Viewport
	t    *testing.T
	hand Input
}

var middle = geom.Vec2{400, 300}

func newStage(t *testing.T) *stage {
	doc := edit.NewDocument("main", scene.New(), library(), slog.New(slog.DiscardHandler))
	s := &stage{New(doc, geom.Vec2{800, 600}, 1), t, Input{Over: true}}
	ui := &s.Settings.Editing
	ui.Snap, ui.Grid, ui.Angle = false, 1, 15
	s.aim(geom.Vec3{0, 0, 10}, geom.Vec3{})
	return s
}

func (s *stage) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) aim(eye, target geom.Vec3) { s.check(s.Camera.Aim(eye, target, 0)) }

func (s *stage) entity(kind, name string) *scene.Entity {
	e, err := edit.NewEntity(kind, name)
	s.check(err)
	return e
}

// add leaves the new entity selected.
func (s *stage) add(kind, name string, x, y, z float64) scene.Slot {
	s.check(s.doc.Do(edit.Add(s.entity(kind, name), geom.Vec3{x, y, z})))
	return s.doc.Selection().Active
}

func (s *stage) set(field, text string) {
	s.t.Helper()
	p, err := schema.ParsePath(field)
	s.check(err)
	v, err := p.Parse(text, nil)
	s.check(err)
	s.check(s.doc.Do(edit.Set(p, v)))
}

func (s *stage) pixel(x, y, z float64) geom.Vec2 {
	view := s.View()
	p, _ := view.Project(geom.Vec3{x, y, z})
	return p
}

func (s *stage) step() {
	s.check(s.Update(s.hand))
	s.hand.Pressed, s.hand.Wheel, s.hand.Double = [input.Buttons]bool{}, 0, false
}

func (s *stage) press(b input.Button, at geom.Vec2) {
	s.hand.Mouse, s.hand.Down[b], s.hand.Pressed[b] = at, true, true
	s.step()
}

func (s *stage) drag(b input.Button, from, to geom.Vec2) {
	s.press(b, from)
	for _, s.hand.Mouse = range []geom.Vec2{from.Add(to).Mul(0.5), to} {
		s.step()
	}
	s.hand.Down[b] = false
	s.step()
}

func (s *stage) click(at geom.Vec2) { s.drag(input.Left, at, at) }

func (s *stage) doubleClick(at geom.Vec2) {
	s.click(at)
	s.hand.Double = true
	s.click(at)
}

func (s *stage) wantSelected(names string) {
	s.t.Helper()
	var got []string
	for _, slot := range s.doc.Selection().Slots {
		got = append(got, s.doc.Scene.At(slot).Name)
	}
	if strings.Join(got, " ") != names {
		s.t.Errorf("%q are selected, want %q", got, names)
	}
}

func (s *stage) wantNear(what string, got, want geom.Vec3) {
	s.t.Helper()
	if !(got.Sub(want).Len() < 1e-4) {
		s.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (s *stage) transform(slot scene.Slot) scene.Transform { return s.doc.Scene.At(slot).Transform }
func (s *stage) eye() geom.Vec3                            { return s.View().Pose.Origin }
