package viewport

import (
	"image"
	"testing"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// guard adds and selects an entity whose component has a link, a radius of 2 and the doorway as its preview.
func (s *stage) guard(name string, at geom.Vec3, post scene.ID) {
	if s.doc.Scene.Types() == nil {
		t, err := component.Definition{Name: "Guard", Model: "assets/doorway.glb", Radius: "reach", Fields: []schema.FieldSpec{
			{Name: "post", Type: "entity"}, {Name: "reach", Type: "number", Default: "2"},
		}}.Type()
		s.check(err)
		s.doc.Scene.Define(schema.NewSet(t))
	}
	t, e := s.doc.Scene.Types().Find("Guard"), scene.NewEntity(name)
	link, data := t.Path().Member(t.Fields()[0]), t.New()
	s.check(link.Set(data, link.Field.Of(post)))
	e.Set(t, data)
	s.check(s.doc.Do(edit.Add(e, at)))
}

// arrowCounter counts the lines of link arrows, of which each has three.
type arrowCounter struct{ bright, faint int }

func (c *arrowCounter) Line(_, _ geom.Vec3, s debugdraw.Style) {
	if s.Color == linkColor {
		c.bright++
	} else if [3]uint8(s.Color[:]) == [3]uint8(linkColor[:]) {
		c.faint++
	}
}
func (*arrowCounter) Point(geom.Vec3, debugdraw.Style)              {}
func (*arrowCounter) Triangle(_, _, _ geom.Vec3, _ debugdraw.Style) {}
func (*arrowCounter) Text(geom.Vec3, string, debugdraw.Style)       {}
func (*arrowCounter) Icon(geom.Vec3, *image.Alpha, debugdraw.Style) {}

func (s *stage) wantArrows(bright, faint int) {
	s.t.Helper()
	var b debugdraw.Buffer
	var got arrowCounter
	s.Draw(&b, FrameStats{}, s.Viewport)
	b.Replay(s.ID(), &got)
	if got != (arrowCounter{3 * bright, 3 * faint}) {
		s.t.Errorf("there are %d bright and %d faint arrows, want %d and %d", got.bright/3, got.faint/3, bright, faint)
	}
}

func TestLinksAreBrightForTheSelectionAndCappedForOthers(t *testing.T) {
	s := newStage(t)
	post := s.add("cube", "Post", 3, 0, 0)
	s.guard("First", geom.Vec3{-3}, s.doc.Scene.At(post).ID)
	s.wantArrows(1, 0)
	s.doc.Select(post)
	s.wantArrows(1, 0)
	s.doc.Select()
	s.wantArrows(0, 1)
	for i := range 2 * maxFaintLinks {
		s.guard("More", geom.Vec3{-3, float64(i) / 100}, s.doc.Scene.At(post).ID)
	}
	s.wantArrows(1, maxFaintLinks)
	s.doc.Select(post)
	s.check(s.doc.Do(edit.Delete()))
	s.wantArrows(0, 0)
}

func TestAPreviewIsPickedByItsTrianglesAndFollowsItsEntity(t *testing.T) {
	s := newStage(t)
	s.add("cube", "Behind", 1, -1, -3)
	s.guard("Guard", geom.Vec3{}, 0)
	s.doc.Select()
	s.click(s.pixel(0, -1, 0)) // in the opening
	s.wantSelected("")
	s.click(s.pixel(1, -1, -3))
	s.wantSelected("Guard")
	s.check(s.doc.Do(edit.Motion{Kind: scene.Move, Offset: geom.Vec3{-3}}.Op()))
	s.doc.Select()
	s.click(s.pixel(1, -1, -3))
	s.wantSelected("Behind")
	s.doc.Select()
	s.drag(input.Left, s.pixel(-5, -2, 0), s.pixel(-4, -1, 0))
	s.wantSelected("Guard")
}

func TestARadiusIsDraggedByItsHandle(t *testing.T) {
	s := newStage(t)
	s.guard("Guard", geom.Vec3{}, 0)
	s.click(s.pixel(-2, 0, 0))
	s.drag(input.Left, s.pixel(-2, 0, 0), s.pixel(-3.5, 1, 0))
	reach, _ := component.DefinedOn(s.doc.Scene.At(1), "Guard").Field("reach")
	s.wantNear("the radius", geom.Vec3{reach.Number()}, geom.Vec3{3.5})
}
