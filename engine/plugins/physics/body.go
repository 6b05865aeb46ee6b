// Package physics simulates bodies in the XY plane with Box2D, lets a player run and jump among
// them, and tells triggers and 2D lights which of them are near. Box2D holds only slots, and
// follows the world's changes, so no edit can leave a link to what is gone.
package physics

import (
	"errors"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Kind is what moves a body.
type Kind string

// The kinds.
const (
	Static    Kind = "static"
	Dynamic   Kind = "dynamic"
	Kinematic Kind = "kinematic"
)

// Shape is a kind of outline.
type Shape string

// The shapes.
const (
	Box     Shape = "box"
	Circle  Shape = "circle"
	Polygon Shape = "polygon"
	Tiles   Shape = "tiles"
)

// Body2D is a solid shape in the world's XY plane. One that is hidden is not there.
type Body2D struct {
	Kind   Kind        `choices:"static,dynamic,kinematic" help:"A dynamic body falls and is pushed. A static one is a wall. A kinematic one goes where it is moved, and carries and pushes dynamic ones."`
	Shape  Shape       `choices:"box,circle,polygon,tiles" help:"Tiles is the outline of the entity's Tilemap."`
	Size   geom.Vec2   `unit:"m" range:"0," when:"shape=box,circle" help:"A box's width and height. The first is a circle's diameter."`
	Center geom.Vec2   `unit:"m" when:"shape=box,circle,polygon" help:"Moves the shape, in the entity's space."`
	Points []geom.Vec2 `unit:"m" when:"shape=polygon" help:"Round the polygon, from the center. It may be concave. Click one in the viewport to drag it."`

	Density        float64   `unit:"kg/m²" range:"0.001,100000" step:"0.01" when:"kind=dynamic" help:"Times its area, this is its mass."`
	Friction       float64   `range:"0,100" step:"0.005" help:"0 is ice. Two bodies grip by the square root of the product of theirs."`
	Bounce         float64   `range:"0,1" step:"0.005" help:"The part of its speed that a collision gives back. Of two bodies, the higher counts."`
	Gravity        float64   `range:"-100,100" step:"0.01" when:"kind=dynamic" help:"Multiplies the pull of 9.81 m/s²."`
	Damping        float64   `unit:"/s" range:"0,1000" step:"0.01" when:"kind=dynamic" help:"Slows it down, as air does."`
	AngularDamping float64   `unit:"/s" range:"0,1000" step:"0.01" when:"kind=dynamic" help:"Slows its turning down."`
	Velocity       geom.Vec2 `unit:"m/s" range:"-120,120" when:"kind=dynamic,kinematic" help:"In the world. A kinematic body keeps it. A dynamic one starts with it, and is thrown again when it changes during play."`
	FixedRotation  bool      `when:"kind=dynamic" help:"Keeps it from turning."`
	Bullet         bool      `when:"kind=dynamic" help:"Keeps it from passing through other dynamic bodies when it is fast, at some cost."`
	OneWay         bool      `when:"kind=static,kinematic" help:"Only its top is solid, so that a player can jump up through it."`
	Shadows        bool      `help:"Whether it casts a shadow in each Light2D."`
}

// BodyType is the schema of [Body2D].
var BodyType = schema.Register(Body2D{
	Kind: Dynamic, Shape: Box, Size: geom.Vec2{1, 1}, Points: []geom.Vec2{{-0.5, -0.5}, {0.5, -0.5}, {0, 0.5}},
	Density: 1, Friction: 0.5, Gravity: 1, Shadows: true,
}, schema.Info{Help: "A solid shape in the XY plane, which collides and casts shadows.", Icon: "body2d", Kind: true, Group: "2D"})

// outliner is a component with solid cells. It visits the closed loops between those and
// the empty ones, in the entity's space, with straight runs merged and the solid on the left.
type outliner interface {
	Outline(visit func(from, to geom.Vec2))
}

var errFar = errors.New("it is further than 1,000 km from the origin, where nothing is simulated")

// bodyKey is all that decides a body's form. Records never change, so equal pointers mean equal values.
type bodyKey struct {
	body    *Body2D
	tiles   outliner
	stretch form.Stretch
}

// bodyKeyOf reads an entity whose space m maps into the world. Its body is nil if it has none.
func bodyKeyOf(e *scene.Entity, body *Body2D, m *geom.Affine) (r bodyKey, pose form.Pose) {
	r.body = body
	if body == nil {
		return r, pose
	}
	for _, c := range e.Components {
		if tiles, ok := c.Data.(outliner); ok && body.Shape == Tiles {
			r.tiles = tiles
		}
	}
	pose, r.stretch = form.Flatten(m)
	return r, pose
}

func (r bodyKey) like(o bodyKey) bool {
	return r.body == o.body && r.tiles == o.tiles && r.stretch.Like(o.stretch)
}

func (r bodyKey) form() (*form.Fixture, error) {
	switch b := r.body; {
	case b.Shape == Circle:
		return form.Circle(r.stretch.Point(b.Center), r.radius())
	case b.Shape == Box:
		return form.Box(r.corners())
	case b.Shape == Polygon:
		return form.Polygon(r.corners())
	case b.Kind == Dynamic:
		return nil, errors.New("a body of tiles cannot be dynamic; set its kind to static or kinematic")
	case r.tiles == nil:
		return nil, errors.New("its shape is tiles, and the entity has no Tilemap; give it one, or choose another shape")
	}
	return form.Loops(r.tiles.Outline, r.stretch)
}

func (r bodyKey) radius() float64 { return r.body.Size[0] / 2 * r.stretch.Largest() }

// corners returns those of a box or a polygon, in the body's space.
func (r bodyKey) corners() []geom.Vec2 {
	points := r.body.Points
	if x, y := r.body.Size[0]/2, r.body.Size[1]/2; r.body.Shape == Box {
		points = []geom.Vec2{{-x, -y}, {x, -y}, {x, y}, {-x, y}}
	}
	placed := make([]geom.Vec2, len(points))
	for i, p := range points {
		placed[i] = r.stretch.Point(p.Add(r.body.Center))
	}
	return placed
}

// Check makes it [component.Checked].
func (b *Body2D) Check(c scene.Context) error {
	m := c.Entity.Transform.Matrix()
	if c.Scene != nil {
		for above := c.Scene.Slot(c.Entity.Parent); above != scene.Root; above = c.Scene.Parent(above) {
			parent := c.Scene.At(above).Transform.Matrix()
			m = parent.Mul(&m)
		}
	}
	r, pose := bodyKeyOf(c.Entity, b, &m)
	if !pose.Valid() {
		return errFar
	} else if r.tiles != nil { // one cell stands for them all, since the inspector asks in every frame
		r.tiles = cell{}
	}
	_, err := r.form()
	return err
}

// cell is the outline of a square metre.
type cell struct{}

func (cell) Outline(visit func(from, to geom.Vec2)) {
	corners := [5]geom.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for i := range 4 {
		visit(corners[i], corners[i+1])
	}
}

// Sketch draws the shape as it collides, even one that is refused. Tiles show theirs themselves.
func (b *Body2D) Sketch(to *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	pose, stretch := form.Flatten(m)
	r, z := bodyKey{body: b, stretch: stretch}, m.Origin[2]
	switch b.Shape {
	case Circle:
		to.Circle(pose.Point(stretch.Point(b.Center)).Vec3(z), geom.Vec3{r.radius()}, geom.Vec3{0, r.radius()}, s)
	case Box, Polygon:
		corners := r.corners()
		for i, p := range corners {
			to.Line(pose.Point(p).Vec3(z), pose.Point(corners[(i+1)%len(corners)]).Vec3(z), s)
		}
	}
}

// PlanarBody makes it a [component.PlanarBody].
func (*Body2D) PlanarBody() {}
