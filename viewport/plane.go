package viewport

import (
	"math"
	"strconv"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
)

// drawPlane shows the working plane round the cursor, once it has left the grid.
func (v *Viewport) drawPlane(over, among *debugdraw.Buffer) {
	const lines = 8
	axis := v.PlaneAxis()
	if v.Plane[axis] == 0 {
		return
	}
	text := "Working plane: " + "XYZ"[axis:axis+1] + " = " + strconv.FormatFloat(v.Plane[axis], 'f', -1, 64) + " m"
	over.Text(geom.Vec3{12, v.Size[1]/v.Scale - 20}, text, debugdraw.Style{Color: guideColor, Screen: true, Plate: true})
	middle, ok := v.OnPlane(v.in.Mouse, v.Plane, geom.Axis(axis))
	if !ok || !v.in.Over {
		return
	}
	view, step := v.View(), v.Settings.Editing.Grid
	for step < 12*v.Scale*view.PixelAt(view.Depth(middle)) {
		step *= 2
	}
	sides := [2]int{(axis + 1) % 3, (axis + 2) % 3}
	for _, i := range sides {
		middle[i] = geom.Snap(middle[i], step)
	}
	for n, i := range sides {
		for k := -lines + 1.0; k < lines; k++ {
			through, half := middle.Add(geom.Axis(i).Mul(k*step)), geom.Axis(sides[1-n]).Mul(step*math.Sqrt(lines*lines-k*k))
			among.Line(through.Sub(half), through.Add(half), Style(guideColor.Fade(0.45), 1))
		}
	}
}
