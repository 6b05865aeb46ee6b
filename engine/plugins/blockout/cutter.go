package blockout

import (
	"errors"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Cutter hides its entity's body, and cuts it out of others for as long as the entity is visible.
type Cutter struct {
	Targets []schema.EntityID `help:"It is cut out of these, and of all shapes and solids below them."`
}

// CutterType is the schema of [Cutter].
var CutterType = schema.Register(Cutter{}, schema.Info{Help: "Cuts the entity's shape or solid out of others, in place of showing it.", Icon: "cutter"})

// Icon comes before the body's.
func (*Cutter) Icon() string { return "cutter" }

// FormatVersion makes it [component.Versioned]. The first would show the cutter, and no hole.
func (*Cutter) FormatVersion() int { return 2 }

// Check says why it cuts nothing.
func (c *Cutter) Check(in scene.Context) error {
	switch {
	case !HasBody(in.Entity):
		return errors.New("only a shape, a primitive or a solid can cut")
	case len(c.Targets) == 0:
		return errors.New("it has no target, so it cuts nothing")
	}
	return nil
}

// SketchEntity draws the edges of the body that does not show.
func (*Cutter) SketchEntity(b *debugdraw.Buffer, e *scene.Entity, m *geom.Affine, s debugdraw.Style) {
	if !HasBody(e) {
		return
	}
	body, _ := BodyOf(e, geom.Vec3{1, 1, 1})
	for _, edge := range body.Edges() {
		if body.Normal(&body.Faces[edge.Faces[0]]).Dot(body.Normal(&body.Faces[edge.Faces[1]])) < 0.9999 {
			b.Line(m.Point(body.Vertices[edge.From]), m.Point(body.Vertices[edge.To]), s)
		}
	}
}
