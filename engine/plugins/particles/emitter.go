// Package particles sends out particles, which live in arrays and are no entities.
package particles

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/box"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Shape is where particles are born.
type Shape string

// The shapes.
const (
	Point  Shape = "point"
	Sphere Shape = "sphere"
	Disc   Shape = "disc"
	Box    Shape = "box"
)

// Emitter sends particles along its entity's +Y.
type Emitter struct {
	Emitting  bool               `help:"While this is off none is born. Switching it on begins the bursts again."`
	Rate      float64            `range:"0,1e8" step:"0.25" unit:"/s" help:"Particles a second."`
	Bursts    []Burst            `help:"More particles, all at once."`
	Max       int                `range:"0,4000000" step:"5" help:"While this many are alive, none is born."`
	Lifetime  float64            `range:"0,3600" step:"0.01" unit:"s" help:"How long each lives."`
	Shape     Shape              `choices:"point,sphere,disc,box" help:"Where they are born."`
	Radius    float64            `range:"0,10000" step:"0.005" unit:"m" when:"shape=sphere,disc" help:"Of the shape."`
	Extent    geom.Vec3          `range:"0,10000" unit:"m" when:"shape=box" help:"The size of the box."`
	Spread    float64            `range:"0,180" step:"0.25" unit:"°" help:"How far from +Y they head. 180 is every way."`
	Speed     float64            `range:"-10000,10000" unit:"m/s" help:"At birth."`
	Gravity   geom.Vec3          `range:"-10000,10000" unit:"m/s²" help:"Along the world's axes."`
	Size      float64            `range:"0,10000" step:"0.002" unit:"m" help:"The width of each; for a mesh, its scale."`
	Sizes     component.Curve    `show:"curve" help:"The factor of the size, from birth to death."`
	Colors    component.Gradient `show:"gradient" help:"The colour, from birth to death."`
	Variation float64            `range:"0,1" step:"0.005" help:"Each one's lifetime, speed and size are less by up to this part."`
	Spin      float64            `range:"-10000,10000" step:"0.5" unit:"°/s" help:"With any, each also begins at an angle of its own. A mesh tumbles."`
	Mesh      asset.ID           `asset:"model" help:"What each shows. Without one, a square that faces the camera."`
	Material  asset.ID           `asset:"material" help:"Any material, with a shader of your own if it has one."`
	Image     asset.ID           `asset:"image" when:"material=" help:"Without an image or a material, a square shows a soft dot."`
	Additive  bool               `help:"They add light to what is behind them, as fire does."`
	Local     bool               `help:"They move with the entity after they are born."`
	Prewarm   bool               `help:"It begins as if it had been running for a lifetime."`
	Seed      int                `help:"The same seed gives the same particles. With 0 it follows from the entity, so that copies differ."`
	Behavior  string             `help:"Functions that the game's Go code has registered."`
}

// Burst is many particles at once.
type Burst struct {
	Time  float64 `range:"0,1e6" step:"0.01" unit:"s" help:"After emitting has begun."`
	Count int     `range:"0,4000000" step:"0.25" help:"How many."`
	Every float64 `range:"0,1e6" step:"0.01" unit:"s" help:"It comes again after so long. 0 is never."`
}

// Type is the schema of [Emitter].
var Type = schema.Register(Emitter{
	Emitting: true, Rate: 30, Max: 10000, Lifetime: 2, Shape: Point, Radius: 0.5, Extent: geom.Vec3{1, 1, 1}, Spread: 20, Speed: 1.5, Size: 0.25,
	Sizes:  component.Curve{{At: 0, Value: 1}, {At: 1, Value: 1}},
	Colors: component.Gradient{{At: 0, Color: geom.RGB(0xffffff)}, {At: 1, Color: geom.Color{255, 255, 255, 0}}},
}, schema.Info{Help: "Sends out particles along the entity's +Y.", Icon: "emitter", Kind: true, Group: "Environment"})

// Particle is what a [Behavior] works on.
type Particle = renderable.Particle

// Behavior is a game's own part in an Emitter. Either function may be nil. They run on any core, for several emitters at once.
type Behavior struct {
	// Spawn changes a particle that the emitter has just made, in the entity's space.
	// A run can be repeated if all its chance comes from random.
	Spawn func(p *Particle, random *rand.Rand)
	// Update is called once a step with all that are alive, after gravity and their velocities have moved them.
	// One whose Age it sets to its Lifetime is gone after the next.
	Update func(all []Particle, seconds float32)
}

var behaviors = map[string]Behavior{}

// Register offers a behavior to Emitters by name. Call it at start-up.
func Register(name string, b Behavior) {
	if _, taken := behaviors[name]; taken || name == "" {
		panic(fmt.Sprintf("particles: the behavior %q needs a name of its own", name))
	}
	behaviors[name] = b
}

// Suggest lists the behaviors.
func (*Emitter) Suggest(scene.Context, string) []component.Suggestion {
	if len(behaviors) == 0 {
		return nil
	}
	all := []component.Suggestion{{Title: "None"}}
	for _, name := range slices.Sorted(maps.Keys(behaviors)) {
		all = append(all, component.Suggestion{Value: name, Title: name})
	}
	return all
}

// ParticleStyle makes it [renderable.Emitting].
func (e *Emitter) ParticleStyle() renderable.ParticleStyle {
	return renderable.ParticleStyle{
		Model: e.Mesh, Material: e.Material, Image: e.Image, Colors: e.Colors, Sizes: e.Sizes, Spin: e.Spin, Additive: e.Additive, Local: e.Local,
	}
}

// Sketch draws the shape, and the cone that particles head into.
func (e *Emitter) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	switch e.Shape {
	case Box:
		b.Box(box.Of(geom.Vec3{}, e.Extent), m, s)
	case Sphere:
		b.Circle(m.Origin, m.Axes[0].Mul(e.Radius), m.Axes[1].Mul(e.Radius), s)
		b.Circle(m.Origin, m.Axes[1].Mul(e.Radius), m.Axes[2].Mul(e.Radius), s)
		fallthrough
	case Disc:
		b.Circle(m.Origin, m.Axes[2].Mul(e.Radius), m.Axes[0].Mul(e.Radius), s)
	case Point:
	}
	const length = 0.5
	sin, cos := geom.SinCos(e.Spread)
	b.Circle(m.Point(geom.Vec3{0, length * cos}), m.Axes[2].Mul(length*sin), m.Axes[0].Mul(length*sin), s)
	for _, side := range [4]geom.Vec2{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		b.Line(m.Origin, m.Point(geom.Vec3{side[0] * sin, cos, side[1] * sin}.Mul(length)), s)
	}
}
