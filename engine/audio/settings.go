package audio

import (
	"math"

	"plinth/engine/geom"
)

// Falloff is how a sound fades between its near distance and its range.
type Falloff string

// The falloffs. At a distance d the gain is (range - d) / (range - near), and for Inverse near / d times that.
const (
	Inverse Falloff = "inverse"
	Linear  Falloff = "linear"
)

// Settings say how a sound is played.
type Settings struct {
	Volume float64 // 1 is as it was recorded
	Pitch  float64 // its speed, likewise; above 0
	Loop   bool

	// Spatial makes it one channel, which comes from Position. Otherwise the rest does not count.
	Spatial     bool
	Position    geom.Vec3 // in the world
	Near, Range float64   // metres from the listener: it is at full volume within the one, and silent past the other
	Falloff     Falloff
}

// listener is where a group is heard from.
type listener struct{ position, right geom.Vec3 }

// gains is how much of a sound's left and right channel goes to the left ear, and to the right.
type gains [2][2]float64

// ears returns how loud each is for a sound of one channel.
func (g *gains) ears() (left, right float64) { return g[0][0] + g[0][1], g[1][0] + g[1][1] }

func (g *gains) power() float64 {
	left, right := g.ears()
	return left*left + right*right
}

// gains pans with equal power. Within Near a sound moves toward the middle, so that it does not jump from ear to ear as it is passed.
func (s *Settings) gains(l *listener) gains {
	if !s.Spatial {
		return gains{{s.Volume, 0}, {0, s.Volume}}
	}
	way := s.Position.Sub(l.position)
	square := way.Dot(way)
	if !(square < s.Range*s.Range) {
		return gains{}
	}
	distance, gain, side := math.Sqrt(square), s.Volume/2, 0.0
	if distance > s.Near {
		gain *= (s.Range - distance) / (s.Range - s.Near)
		if s.Falloff != Linear {
			gain *= s.Near / distance
		}
	}
	if distance > 0 {
		side = way.Dot(l.right) / max(distance, s.Near)
	}
	right, left := math.Sincos((1 + side) * math.Pi / 4)
	return gains{{gain * left, gain * left}, {gain * right, gain * right}}
}
