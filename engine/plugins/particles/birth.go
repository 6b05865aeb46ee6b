package particles

import (
	"math"
	"math/rand/v2"

	"plinth/engine/geom"
)

// birth makes the particles of one step.
type birth struct {
	*Emitter
	random   *rand.Rand
	own      Behavior
	matrix   geom.Affine // from the entity's space into that of the particles
	gravity  geom.Vec3
	drift    geom.Vec3 // from where the entity is to where it was a second ago, at its present velocity
	leastCos float64   // of the spread
}

// add appends a particle that was born so many seconds ago, unless it has ended since.
func (b *birth) add(alive []Particle, age float64) []Particle {
	alive = append(alive, Particle{
		Position: geom.Narrow(b.place()), Velocity: geom.Narrow(b.direction(b.leastCos).Mul(b.varied(b.Speed))),
		Lifetime: float32(b.varied(b.Lifetime)), Size: float32(b.varied(b.Size)), Color: geom.RGB(0xffffff),
	})
	p := &alive[len(alive)-1]
	if b.Spin != 0 {
		p.Turn = 360 * b.random.Float32()
	}
	if b.own.Spawn != nil {
		b.own.Spawn(p, b.random)
	}
	velocity := b.matrix.Vector(geom.Wide(p.Velocity))
	way := velocity.Add(b.drift).Add(b.gravity.Mul(age / 2)).Mul(age)
	p.Position, p.Velocity = geom.Narrow(b.matrix.Point(geom.Wide(p.Position)).Add(way)), geom.Narrow(velocity.Add(b.gravity.Mul(age)))
	p.Age += float32(age)
	if p.Age >= p.Lifetime {
		return alive[:len(alive)-1]
	}
	return alive
}

func (b *birth) varied(x float64) float64 {
	if b.Variation == 0 {
		return x
	}
	return x * (1 - b.Variation*b.random.Float64())
}

// place is as likely to be anywhere in the shape.
func (b *birth) place() (at geom.Vec3) {
	switch b.Shape {
	case Sphere:
		return b.direction(-1).Mul(b.Radius * math.Cbrt(b.random.Float64()))
	case Disc:
		return b.round(b.Radius*math.Sqrt(b.random.Float64()), 0)
	case Box:
		for i, size := range b.Extent {
			at[i] = size * (b.random.Float64() - 0.5)
		}
	case Point:
	}
	return at
}

// direction is as likely to be any whose angle from +Y has at least that cosine.
func (b *birth) direction(leastCos float64) geom.Vec3 {
	cos := 1 - (1-leastCos)*b.random.Float64()
	return b.round(math.Sqrt(max(1-cos*cos, 0)), cos)
}

// round returns a point of a circle about Y.
func (b *birth) round(radius, y float64) geom.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * b.random.Float64())
	return geom.Vec3{radius * cos, y, radius * sin}
}
