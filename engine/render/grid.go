package render

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

const gridReach = 50 // the most cells of one level from the grid's middle to its rim

var (
	gridColor = geom.Color{0xc8, 0xd2, 0xe6, 0x26}
	lineMesh  = &mesh.Mesh{Mode: mesh.Lines, Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}}, Indices: []uint32{0, 1}}
)

type gridLine struct {
	From, To [3]float32
	Fade     [4]float32
	Tint     geom.Color
}

// drawGrid draws three levels of lines, each ten times as wide as the last,
// which fade into one another as the camera rises. Lines cost far fewer pixels than a shaded plane.
// It leaves blending on.
func (r *Renderer) drawGrid(picture *Picture) {
	blend()
	if picture.Grid <= 0 || picture.Game {
		return
	}
	view, step, origin := &picture.View, picture.Grid, geom.Wide(r.globals.origin)
	across := view.GridAxis()
	middle, height := view.Pose.Origin, math.Abs(view.Pose.Origin[across])
	ray := geom.Ray{Origin: view.Pose.Origin, Dir: view.Forward()}
	ahead := math.Abs(ray.Origin[across] / ray.Dir[across])
	p := r.use("grid", "")
	if view.Ortho > 0 {
		height = view.Ortho / 2
		if math.Abs(ray.Dir[across]) > 0.01 {
			middle = ray.At(-ray.Origin[across] / ray.Dir[across])
		}
		away := geom.Narrow(ray.Dir.Mul(view.Ortho / 200))
		gl.Uniform3fv(p.uniform("u_Away"), 1, &away[0])
		gl.Uniform1f(p.uniform("u_Stretch"), 1)
	} else {
		if height > 0 {
			middle = ray.At(min(ahead, 2*height))
		}
		gl.Uniform3f(p.uniform("u_Away"), 0, 0, 0)
		gl.Uniform1f(p.uniform("u_Stretch"), 1.02)
	}
	middle[across] = 0
	level := max(math.Log10(height/(4*step)), 0)
	cell, blend := step*math.Pow(10, math.Floor(level)), level-math.Floor(level)
	radius := max(10*height, 25*step)

	r.grid = r.grid[:0]
	for _, strength := range [3]float64{1 - blend, 1, blend} {
		r.gridLevel(across, middle, origin, cell, min(radius, gridReach*cell), gridColor.Fade(strength))
		cell *= 10
	}
	for _, along := range [2]int{(across + 1) % 3, (across + 2) % 3} {
		r.gridLine(along, 3-along-across, 0, middle, origin, 1.5*radius, geom.AxisColor(along).Fade(0.7))
	}
	draw(&r.batcher, p, lineMesh, r.grid)
}

func (r *Renderer) gridLevel(across int, middle, origin geom.Vec3, cell, radius float64, color geom.Color) {
	for _, along := range [2]int{(across + 1) % 3, (across + 2) % 3} {
		side := 3 - along - across
		first := math.Ceil((middle[side] - radius) / cell)
		for i := 0.0; i <= 2*radius/cell && color[3] > 1; i++ {
			r.gridLine(along, side, (first+i)*cell, middle, origin, radius, color)
		}
	}
}

// gridLine adds the part within radius of the line that runs along one axis, at a place on another.
func (r *Renderer) gridLine(along, side int, at float64, middle, origin geom.Vec3, radius float64, color geom.Color) {
	off := (at - middle[side]) / radius
	if math.Abs(off) >= 0.95 {
		return
	}
	half, center := math.Sqrt(0.95*0.95-off*off), middle
	center[side] = at
	reach := geom.Axis(along).Mul(half * radius)
	r.grid = append(r.grid, gridLine{
		geom.Narrow(center.Sub(origin).Sub(reach)), geom.Narrow(center.Sub(origin).Add(reach)),
		[4]float32{float32(-half), float32(off), float32(half), float32(off)}, color,
	})
}
