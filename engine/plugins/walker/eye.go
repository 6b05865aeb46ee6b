package walker

import "plinth/engine/geom"

const maxPitch = 89

// eye trails the floor's ups and downs. It follows in two stages, so that a step changes not even its speed at once.
type eye struct {
	pitch      float64
	first, lag float64 // metres above where it belongs
}

func (e *eye) tilt(degrees float64) { e.pitch = min(max(e.pitch+degrees, -maxPitch), maxPitch) }

// trail is one step in which the floor has lifted the feet by climbed.
func (e *eye) trail(climbed, limit float64) {
	const kept = 0.7
	e.first = min(max((e.first-climbed)*kept, -limit), limit)
	e.lag = min(max((e.lag-climbed)*kept+e.first*(1-kept), -limit), limit)
}

func (e *eye) pose(w *Walker, m *geom.Affine) geom.Affine {
	pose := geom.Euler(geom.Vec3{e.pitch, heading(m), 0})
	pose.Origin = m.Origin.Add(geom.Vec3{0, w.EyeHeight() + e.lag, 0})
	return pose
}
