package component

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Projection is how a camera flattens space.
type Projection string

// The projections.
const (
	Perspective  Projection = "perspective"
	Orthographic Projection = "orthographic"
)

// Camera is a point of view, along the entity's -Z.
type Camera struct {
	Projection Projection `choices:"perspective,orthographic" help:"In an orthographic picture, distance does not change size."`
	FOV        float64    `range:"1,179" unit:"°" step:"0.25" when:"projection=perspective" help:"The vertical field of view."`
	Size       float64    `range:"0.001," unit:"m" when:"projection=orthographic" help:"From the picture's top to its bottom."`
	Near       float64    `range:"0," unit:"m" step:"0.005" help:"Nothing nearer is seen."`
	Far        float64    `range:"0," unit:"m" step:"1" help:"Nothing further is seen."`
}

// CameraType is the schema of [Camera].
var CameraType = schema.Register(
	Camera{Projection: Perspective, FOV: 60, Size: 10, Near: 0.1, Far: 1000},
	schema.Info{Help: "A point of view, along the entity's -Z.", Icon: "camera"})

// View returns what the camera of an entity, whose space m maps into the world, sees in a picture of that many pixels.
func (c *Camera) View(m *geom.Affine, size geom.Vec2) geom.View {
	view := geom.View{Pose: m.Orthonormal(), FOV: c.FOV, Near: max(c.Near, 1e-3), Size: size, Scale: 1}
	view.Far = max(c.Far, 2*view.Near)
	if c.Projection == Orthographic {
		view.Ortho = c.Size
	}
	if view.Pose.Det() < 0 { // a mirrored picture would show the backs of all faces
		view.Pose.Axes[0] = view.Pose.Axes[0].Mul(-1)
	}
	return view
}

// SetDefaults makes it orthographic in a 2D scene.
func (c *Camera) SetDefaults(in scene.Context) {
	if Scene2DOf(in.Scene).Enabled {
		c.Projection = Orthographic
	}
}

// Sketch draws the first metres of the camera's frustum, for a 16:9 picture.
func (c *Camera) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	view := c.View(m, geom.Vec2{16, 9})
	far := min(c.Far, c.Near+3)
	corners := [4]geom.Vec2{{0, 0}, {16, 0}, {16, 9}, {0, 9}}
	for i, corner := range corners {
		next := corners[(i+1)%4]
		b.Line(view.Unproject(corner, c.Near), view.Unproject(corner, far), s)
		b.Line(view.Unproject(corner, c.Near), view.Unproject(next, c.Near), s)
		b.Line(view.Unproject(corner, far), view.Unproject(next, far), s)
	}
	b.Triangle(view.Unproject(geom.Vec2{7, -0.3}, far), view.Unproject(geom.Vec2{9, -0.3}, far),
		view.Unproject(geom.Vec2{8, -1.3}, far), s) // marks the top
}
