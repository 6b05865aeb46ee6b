package world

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
)

// Particle is one of an entity's particles.
type Particle struct {
	Position, Velocity [3]float32 // in the world, unless its look is Local
	Age, Lifetime      float32    // seconds; it is gone once it is that old
	Size               float32    // metres, times its look's size over life
	Turn               float32    // degrees, at birth
	Color              geom.Color // times its look's colour over life
}

// ParticleLook says how an entity's particles are drawn.
type ParticleLook struct {
	Model           asset.ID // if empty, they are squares that face the camera
	Material, Image asset.ID // the first of these that is set; without either, a soft dot or the model's own
	Colors          component.Gradient
	Sizes           component.Curve
	Spin            float64 // degrees a second
	Additive        bool
	Local           bool // positions are in the entity's space
}

// Emitting is a component that has particles.
type Emitting interface{ ParticleLook() ParticleLook }

// LifeSteps is how many colours and sizes a swarm has, from birth to death.
const LifeSteps = 256

// Swarm is the particles of one entity, ready to draw.
type Swarm struct {
	Slot      scene.Slot
	Particles []Particle
	Look      ParticleLook
	Pieces    []SwarmPiece
	Radius    float64 // of a particle of size 1
	Colors    [LifeSteps]geom.Color
	Sizes     [LifeSteps]float32

	of   *schema.Type
	made swarmRecipe
}

// SwarmPiece is one mesh that each particle shows.
type SwarmPiece struct {
	Batch  Batch
	Color  geom.Color
	Matrix geom.Affine
}

// swarmRecipe is all that a swarm's look is made from.
type swarmRecipe struct {
	data     schema.Data
	wardrobe *wardrobe
	assets   int
}

// ShowParticles gives an entity's [Emitting] component these, which must not change until others take their place.
// With nil it lets go of all that it holds for them. That is motion, and no new [World.Version].
func (w *World) ShowParticles(slot scene.Slot, of *schema.Type, particles []Particle) {
	i, found := slices.BinarySearchFunc(w.swarms, slot, func(s *Swarm, slot scene.Slot) int { return int(s.Slot) - int(slot) })
	if len(particles) > 0 || found && len(w.swarms[i].Particles) > 0 {
		w.motion++
	}
	switch {
	case found && particles == nil:
		w.swarms = slices.Delete(w.swarms, i, i+1)
	case found:
		w.swarms[i].Particles, w.swarms[i].of = particles, of
	case particles != nil:
		w.swarms = slices.Insert(w.swarms, i, &Swarm{Slot: slot, Particles: particles, of: of})
	}
}

// emitting returns nil once the component is gone or hidden, though its system may not have run since.
func (w *World) emitting(s *Swarm) schema.Data {
	if w.Flags(s.Slot)&Hidden != 0 {
		return nil
	}
	return dataOf(w.Scene.At(s.Slot), s.of)
}

// Particles counts those of all visible entities.
func (w *World) Particles() (n int) {
	for _, s := range w.swarms {
		if w.emitting(s) != nil {
			n += len(s.Particles)
		}
	}
	return n
}

// Swarms yields those that have particles. It may load assets, so no task may call it.
func (w *World) Swarms() iter.Seq[*Swarm] {
	return func(yield func(*Swarm) bool) {
		for _, s := range w.swarms {
			now := swarmRecipe{w.emitting(s), w.objects.wardrobe, w.Assets.Version()}
			if now.data == nil || len(s.Particles) == 0 {
				continue
			}
			if now != s.made {
				s.made, s.Look = now, now.data.(Emitting).ParticleLook()
				s.dress(now.wardrobe)
			}
			if !yield(s) {
				return
			}
		}
	}
}

func (s *Swarm) dress(o *wardrobe) {
	look, fades := &s.Look, false
	for i := range LifeSteps {
		life := float64(i) / (LifeSteps - 1)
		s.Colors[i], s.Sizes[i] = look.Colors.At(life), float32(look.Sizes.At(life))
		fades = fades || s.Colors[i][3] < 255
	}
	pieces := []asset.Piece{billboard()}
	if look.Model != "" {
		if model, err := o.assets.Model(look.Model); err == nil { // what is wrong with it is among the problems
			pieces, _ = model.Pieces("") // every model has its default scene
		}
	}
	s.Pieces, s.Radius = s.Pieces[:0], 0
	for _, p := range pieces {
		b := Batch{Mesh: p.Mesh, Material: *p.Material, VertexColors: p.Mesh.Colors != nil}
		if look.Material != "" {
			shared := o.sharedMaterial(look.Material)
			b = Batch{Mesh: p.Mesh, Material: shared.Over(p.Material, o.assets), Shader: shared.Shader, Inputs: &shared.Inputs}
		} else if t, _ := o.assets.Texture(look.Image); t != nil {
			b.Material.Map = asset.NewMap(t)
		}
		if look.Additive || fades && b.Material.Alpha == asset.Opaque {
			b.Material.Alpha = asset.Blend
		}
		tint := b.Material.Color
		b.Material.Color = geom.Color{}
		bounds := p.Mesh.Bounds.Mapped(&p.Matrix)
		s.Pieces, s.Radius = append(s.Pieces, SwarmPiece{b, tint, p.Matrix}), max(s.Radius, bounds.Center().Len()+bounds.Size().Len()/2)
	}
}

// billboard is a square of 1 m that faces +Z, with a soft dot on it.
var billboard = sync.OnceValue(func() asset.Piece {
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
	m.Map, m.Alpha, m.Unlit = asset.NewMap(&asset.Texture{Image: dot, Wrap: [2]asset.Wrap{asset.Clamp, asset.Clamp}}), asset.Blend, true
	return asset.Piece{Surface: asset.Surface{Mesh: b.Mesh(), Material: m}, Matrix: geom.Identity()}
})
