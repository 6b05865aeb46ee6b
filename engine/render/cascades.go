package render

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// cascadeEnds are the parts of the shadowed depth that each of a sun's maps reaches to.
var cascadeEnds = [cascades]float64{0.08, 0.3, 1}

// cascadeViews covers what the camera sees of the scene with up to three maps, the finest first.
// They move and grow in coarse steps, so that shadows do not crawl, and a camera that moves a little needs no new ones.
func cascadeViews(p *Picture, sun *light) (views []geom.View) {
	extent, camera := renderable.Of(p.World).Extent(), &p.View
	if extent.Empty() {
		return nil
	}
	near, far := math.Inf(1), math.Inf(-1)
	for i := range 8 {
		depth := camera.Depth(extent.Corner(i))
		near, far = min(near, depth), max(far, depth)
	}
	near, far = max(near, camera.Near), min(far, camera.Far)
	if camera.Ortho == 0 {
		far = min(far, sun.ShadowDistance)
	}
	whole := extent.Size().Len() / 2
	for from, i := near, 0; i < cascades && near < far; i++ {
		to := near + (far-near)*cascadeEnds[i]
		middle, radius := roundSlice(camera, from, to)
		from = to
		if radius > 0.6*whole {
			return append(views, sunView(sun, extent.Center(), whole))
		}
		views = append(views, sunView(sun, middle, radius))
	}
	return views
}

// roundSlice returns a sphere round what a camera sees between two depths.
func roundSlice(camera *geom.View, from, to float64) (middle geom.Vec3, radius float64) {
	diagonal := camera.Size.Len() / camera.Size[1]
	depth, across := (from+to)/2, diagonal*camera.Ortho/2
	if camera.Ortho == 0 {
		slope := diagonal * math.Tan(camera.FOV*math.Pi/360)
		depth, across = min(depth*(1+slope*slope), to), slope*to
	}
	return camera.Pose.Point(geom.Vec3{0, 0, -depth}), math.Hypot(to-depth, across)
}

func sunView(sun *light, middle geom.Vec3, radius float64) geom.View {
	radius = math.Exp2(math.Ceil(4*math.Log2(max(1.1*radius, 0.01))) / 4) // with room for the step below
	pose := sun.pose
	pose.Origin = geom.Vec3{}
	for _, axis := range sun.pose.Axes {
		pose.Origin = pose.Origin.Add(axis.Mul(math.Round(middle.Dot(axis)/(radius/8)) * radius / 8))
	}
	return geom.View{Pose: pose, Ortho: 2 * radius, Near: -radius, Far: radius, Size: geom.Vec2{sunTexels, sunTexels}}
}
