package walker

import (
	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/scene"
)

const maxPitch = 89

// eye trails the floor's ups and downs. It follows in two stages, so that a step changes not even its speed at once.
type eye struct {
	pitch      float64
	yaw        float64 // from the way that the entity faces
	drawnIn    float64 // metres by which a wall has shortened the camera's distance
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
	pose := geom.Euler(geom.Vec3{e.pitch, upright.Heading(m) + e.yaw, 0})
	pose.Origin = m.Origin.Add(geom.Vec3{0, w.EyeHeight() + e.lag, 0})
	return pose
}

// room returns how far back from the eye a camera can be, up to a limit, and keep its distance from all that collides.
func room(solids *collision.Solids, eye *geom.Affine, limit float64, accept func(scene.Slot) bool) float64 {
	const clearance = 0.2
	length := limit + clearance
	for _, corner := range [5]geom.Vec2{{}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		ray := geom.Ray{Origin: eye.Point(corner.Mul(clearance / 2).Vec3(0)), Dir: eye.Axes[2]}
		if _, distance, hits := solids.Raycast(ray, length, accept); hits {
			length = distance
		}
	}
	return max(length-clearance, 0)
}
