package renderable

import (
	"image"
	"image/color"
	"iter"
	"math"
	"slices"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Particles is the particles of one world's emitters. Its systems make them, so they outlast a reload, and a fork has none.
type Particles struct {
	world   *world.World
	buffers []*ParticleBuffer // by slot
}

// ParticlesOf returns those of a world.
func ParticlesOf(w *world.World) *Particles {
	p, _ := world.Find[*Particles](w) // every world has them
	return p
}

// Reset implements [world.Follower].
func (p *Particles) Reset() {
	for _, b := range p.buffers {
		b.made = particleKey{}
	}
}

// Checkpoint implements [world.Rewinder]. It keeps which particles show; their systems put those back.
func (p *Particles) Checkpoint() (restore func()) {
	type shown struct {
		buffer    *ParticleBuffer
		particles []Particle
	}
	var saved []shown
	for _, b := range p.buffers {
		saved = append(saved, shown{b, b.Particles})
	}
	return func() {
		Of(p.world).motion++
		p.buffers = p.buffers[:0]
		for _, s := range saved {
			s.buffer.Particles, p.buffers = s.particles, append(p.buffers, s.buffer)
		}
	}
}

// Particle is one of an entity's particles.
type Particle struct {
	Position, Velocity [3]float32 // in the world, unless its style is Local
	Age, Lifetime      float32    // seconds; it is gone once it is that old
	Size               float32    // metres, times its style's size over life
	Turn               float32    // degrees, at birth
	Color              geom.Color // times its style's colour over life
}

// ParticleStyle says how an entity's particles are drawn.
type ParticleStyle struct {
	Model           asset.ID // if empty, they are squares that face the camera
	Material, Image asset.ID // the first of these that is set; without either, a soft dot or the model's own
	Colors          component.Gradient
	Sizes           component.Curve
	Spin            float64 // degrees a second
	Additive        bool
	Local           bool // positions are in the entity's space
}

// Emitter is a component that has particles.
type Emitter interface{ ParticleStyle() ParticleStyle }

// LifeSteps is how many colours and sizes a particle has, from birth to death.
const LifeSteps = 256

// ParticleBuffer is the particles of one entity, ready to draw.
type ParticleBuffer struct {
	Slot      scene.Slot
	Particles []Particle
	Style     ParticleStyle
	Meshes    []ParticleMesh
	Radius    float64 // of a particle of size 1
	Colors    [LifeSteps]geom.Color
	Sizes     [LifeSteps]float32

	of   *schema.Type
	made particleKey
}

// ParticleMesh is one mesh that each particle shows.
type ParticleMesh struct {
	Batch  Batch
	Color  geom.Color
	Matrix geom.Affine
}

// particleKey is all that a particle style is made from.
type particleKey struct {
	data   schema.Data
	cache  *meshCache
	assets int
}

// Show gives an entity's [Emitting] component these, which must not change until others take their place.
// With nil it lets go of all that it holds for them. That is motion, and no new [world.World.Version].
func (p *Particles) Show(slot scene.Slot, of *schema.Type, particles []Particle) {
	i, found := slices.BinarySearchFunc(p.buffers, slot, func(s *ParticleBuffer, slot scene.Slot) int { return int(s.Slot) - int(slot) })
	if len(particles) > 0 || found && len(p.buffers[i].Particles) > 0 {
		Of(p.world).motion++
	}
	switch {
	case found && particles == nil:
		p.buffers = slices.Delete(p.buffers, i, i+1)
	case found:
		p.buffers[i].Particles, p.buffers[i].of = particles, of
	case particles != nil:
		p.buffers = slices.Insert(p.buffers, i, &ParticleBuffer{Slot: slot, Particles: particles, of: of})
	}
}

// emitter returns nil once the component is gone or hidden, though its system may not have run since.
func (p *Particles) emitter(s *ParticleBuffer) schema.Data {
	if p.world.Flags(s.Slot)&world.Hidden != 0 {
		return nil
	}
	if e := p.world.Scene.At(s.Slot); e != nil {
		return e.Component(s.of)
	}
	return nil
}

// Count counts those of all visible entities.
func (p *Particles) Count() (n int) {
	for _, s := range p.buffers {
		if p.emitter(s) != nil {
			n += len(s.Particles)
		}
	}
	return n
}

// All yields those that have particles. It may load assets, so no task may call it.
func (p *Particles) All() iter.Seq[*ParticleBuffer] {
	return func(yield func(*ParticleBuffer) bool) {
		for _, s := range p.buffers {
			now := particleKey{p.emitter(s), Of(p.world).objects.meshCache, p.world.Assets.Version()}
			if now.data == nil || len(s.Particles) == 0 {
				continue
			}
			if now != s.made {
				s.made, s.Style = now, now.data.(Emitter).ParticleStyle()
				s.build(now.cache)
			}
			if !yield(s) {
				return
			}
		}
	}
}

func (s *ParticleBuffer) build(o *meshCache) {
	style, fades := &s.Style, false
	for i := range LifeSteps {
		life := float64(i) / (LifeSteps - 1)
		s.Colors[i], s.Sizes[i] = style.Colors.At(life), float32(style.Sizes.At(life))
		fades = fades || s.Colors[i][3] < 255
	}
	submeshes := []asset.Submesh{billboard()}
	if style.Model != "" {
		if model, err := o.assets.Model(style.Model); err == nil { // what is wrong with it is among the problems
			submeshes, _ = model.Submeshes("") // every model has its default scene
		}
	}
	s.Meshes, s.Radius = s.Meshes[:0], 0
	for _, p := range submeshes {
		b := Batch{Mesh: p.Mesh, Material: *p.Material, VertexColors: p.Mesh.Colors != nil}
		if style.Material != "" {
			shared := o.sharedMaterial(style.Material)
			b = Batch{Mesh: p.Mesh, Material: shared.Over(p.Material, o.assets), Shader: shared.Shader, Inputs: &shared.Inputs}
		} else if t, _ := o.assets.Texture(style.Image); t != nil {
			b.Material.Map = asset.NewMap(t)
		}
		if style.Additive || fades && b.Material.Alpha == asset.Opaque {
			b.Material.Alpha = asset.Blend
		}
		tint := b.Material.Color
		b.Material.Color = geom.Color{}
		bounds := p.Mesh.Bounds.Mapped(&p.Matrix)
		s.Meshes, s.Radius = append(s.Meshes, ParticleMesh{b, tint, p.Matrix}), max(s.Radius, bounds.Center().Len()+bounds.Size().Len()/2)
	}
}

// billboard is a square of 1 m that faces +Z, with a soft dot on it.
var billboard = sync.OnceValue(func() asset.Submesh {
	corner := func(x, y float64) mesh.Vertex {
		return mesh.Vertex{Position: geom.Vec3{x - 0.5, y - 0.5}, UV: geom.Vec2{x, 1 - y}}
	}
	var b mesh.Builder
	b.Quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1))
	const side = 64
	dot := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		left := max(1-math.Hypot(float64(x)+0.5-side/2, float64(y)+0.5-side/2)/(side/2-1), 0)
		left = min(1.4*left, 1)
		dot.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * left * left * (3 - 2*left))})
	}
	m := asset.Plain(geom.RGB(0xffffff))
	m.Map, m.Alpha, m.Unlit = asset.NewMap(&asset.Texture{Image: asset.NewImage(dot), Wrap: [2]asset.Wrap{asset.Clamp, asset.Clamp}}), asset.Blend, true
	return asset.Submesh{Surface: asset.Surface{Mesh: b.Mesh(), Material: m}, Matrix: geom.Identity()}
})
