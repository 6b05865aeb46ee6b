package action

import (
	"github.com/go-gl/mathgl/mgl64"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// director shows the game through the camera that an action has chosen.
type director struct {
	runner       *Runner
	camera       scene.ID // or 0 for the usual one
	from         geom.View
	first, steps int
}

// Direct makes it a [play.Director].
func (r *Runner) Direct(size geom.Vec2, usual geom.View, has bool) (geom.View, bool) {
	d, view := &r.director, usual
	if slot, alive := r.Population.Slot(d.camera); alive && r.World.Scene.At(slot).Component(component.CameraType) != nil {
		view, has = r.World.CameraView(slot, size), true
	}
	if has && r.Now < d.first+d.steps {
		view = blendViews(d.from, view, Smooth.At(float64(r.Now-d.first)/float64(d.steps)))
	}
	return view, has
}

func (d *director) cut(camera scene.ID, seconds float64) {
	from, has := d.runner.Level.View(geom.Vec2{16, 9})
	d.camera, d.from, d.first, d.steps = camera, from, d.runner.Now, 0
	if has {
		d.steps = Steps(seconds)
	}
}

// blendViews has the projection of the second.
func blendViews(from, to geom.View, share float64) geom.View {
	mix := func(a, b float64) float64 { return a + (b-a)*share }
	q := geom.Slerp(from.Pose.Quat(), to.Pose.Quat(), share)
	turn := mgl64.Quat{W: q[3], V: q.Vec3()}
	for i := range 3 {
		to.Pose.Axes[i], to.Pose.Origin[i] = turn.Rotate(geom.Axis(i)), mix(from.Pose.Origin[i], to.Pose.Origin[i])
	}
	if (from.Ortho > 0) == (to.Ortho > 0) {
		to.FOV, to.Ortho = mix(from.FOV, to.FOV), mix(from.Ortho, to.Ortho)
	}
	return to
}
