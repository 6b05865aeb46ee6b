// Package physics simulates bodies in the XY plane with Box2D, lets a player run and jump among
// them, and tells triggers and 2D lights which of them are near. Box2D holds only slots, and
// follows the world's changes, so no edit can leave a link to what is gone.
package physics

import (
	"errors"
	"slices"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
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
	Layer          int       `range:"0,15" step:"0.05" help:"Its collision layer."`
	Ignores        []int     `range:"0,15" step:"0.05" help:"The layers whose bodies it passes through."`
	Shadows        bool      `help:"Whether it casts a shadow in each Light2D."`
}

// BodyType is the schema of [Body2D].
var BodyType = schema.Register(Body2D{
	Kind: Dynamic, Shape: Box, Size: geom.Vec2{1, 1}, Points: []geom.Vec2{{-0.5, -0.5}, {0.5, -0.5}, {0, 0.5}},
	Density: 1, Friction: 0.5, Gravity: 1, Shadows: true,
}, schema.Info{Help: "A solid shape in the XY plane, which collides and casts shadows.", Icon: "body2d", Kind: true, Group: "2D"})

// cellsOf returns nil unless an entity is there, and has a body of tiles. No task may call it.
func cellsOf(w *world.World, e *scene.Entity) component.Cells {
	if e == nil {
		return nil
	}
	tiled, t := scene.Find[component.Tiled](e)
	if body := scene.Get[Body2D](e); t == nil || body == nil || body.Shape != Tiles {
		return nil
	}
	return tiled.Cells(w.Assets)
}

var errFar = errors.New("it is further than 1,000 km from the origin, where nothing is simulated")

// bodyKey is all that decides a body's form. Records never change, so equal pointers mean equal values.
type bodyKey struct {
	body    *Body2D
	tiles   component.Cells
	stretch form.Stretch
}

// bodyKeyOf takes the body of an entity whose space m maps into the world. That and its tiles may be nil.
func bodyKeyOf(body *Body2D, tiles component.Cells, m *geom.Affine) (r bodyKey, pose form.Pose) {
	r.body, r.tiles = body, tiles
	if body == nil {
		return r, pose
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
	r, pose := bodyKeyOf(b, nil, &m)
	if !pose.Valid() {
		return errFar
	} else if scene.Has[component.Tiled](c.Entity) { // one cell stands for them all, since the inspector asks in every frame
		r.tiles = cell{}
	}
	_, err := r.form()
	return err
}

// cell is the outline of a square metre.
type cell struct{ component.Cells }

func (cell) Outline(visit func(from, to geom.Vec2, oneWay bool)) {
	corners := [5]geom.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for i := range 4 {
		visit(corners[i], corners[i+1], false)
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

// Footprint makes it a [component.PlanarBody].
func (b *Body2D) Footprint() geom.Box {
	own := *b
	if b.Shape == Circle {
		own.Size[1] = b.Size[0]
	}
	if b.Shape != Polygon {
		return own.bounds()
	}
	bounds := geom.EmptyBox()
	for _, p := range b.Points {
		bounds.Add(p.Add(b.Center).Vec3(0))
	}
	return bounds
}

// FormatVersion makes it [component.Versioned]. The first had no layers.
func (b *Body2D) FormatVersion() int { return 1 + min(len(b.Ignores), 1) }

func (b *Body2D) passes(other *Body2D) bool {
	return slices.Contains(b.Ignores, other.Layer) || slices.Contains(other.Ignores, b.Layer)
}
