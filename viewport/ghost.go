package viewport

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

var ghostColor = geom.RGB(0x7db4ff)

// maxGhost is the most triangles of a piece that show before it is placed. A larger one shows as its box.
const maxGhost = 8000

// drawGhost shows a new entity without adding it to the scene.
func (v *Viewport) drawGhost(b *debugdraw.Buffer, e *scene.Entity, m geom.Affine, color geom.Color) {
	type face struct {
		corners      [3]geom.Vec3
		depth, light float64
	}
	var faces []face
	view, count := v.View(), 0
	v.doc.EachPart(e, func(part *scene.Entity, within *geom.Affine) {
		v.doc.World.Meshes(part, func(shape *mesh.Mesh, own *geom.Affine) {
			placed := new(m.Mul(within)).Mul(own)
			count += shape.TriangleCount()
			for i := 0; i < 3*shape.TriangleCount() && count <= maxGhost; i += 3 {
				p, q, r := placed.Point(shape.Corner(i)), placed.Point(shape.Corner(i+1)), placed.Point(shape.Corner(i+2))
				normal := geom.Unit(q.Sub(p).Cross(r.Sub(p))).Mul(math.Copysign(1, placed.Det()))
				if normal.Dot(view.Toward(p)) > 0 {
					faces = append(faces, face{[3]geom.Vec3{p, q, r}, view.Depth(p.Add(q).Add(r).Mul(1.0 / 3)), 0.65 + 0.35*normal.Dot(geom.Vec3{0.36, 0.8, 0.48})})
				}
			}
		})
	})
	slices.SortFunc(faces, func(a, b face) int { return cmp.Compare(b.depth, a.depth) })
	for i := 0; i < len(faces) && count <= maxGhost; i++ {
		f, shade := &faces[i], color.Fade(0.7)
		for c := range 3 {
			shade[c] = uint8(float64(shade[c]) * f.light)
		}
		b.Triangle(f.corners[0], f.corners[1], f.corners[2], style(shade, 0))
	}
	if bounds := v.doc.BoundsOf(e); bounds.Empty() {
		b.Point(m.Origin, style(color, 2*iconRadius))
	} else {
		b.Box(bounds, &m, style(color, 1.5))
	}
}

// label writes a few words beside the cursor.
func (v *Viewport) label(b *debugdraw.Buffer, text string) {
	b.Text(v.in.Mouse.Mul(1/v.Scale).Vec3(0), text, debugdraw.Style{Color: plainColor, Screen: true, Plate: true, Offset: geom.Vec2{18, 22}, View: ID})
}

// drawPlane shows the working plane round the cursor, once it has left the grid.
func (v *Viewport) drawPlane(over, among *debugdraw.Buffer) {
	const lines = 8
	axis := v.PlaneAxis()
	if v.Plane[axis] == 0 {
		return
	}
	text := "Working plane: " + "XYZ"[axis:axis+1] + " = " + strconv.FormatFloat(v.Plane[axis], 'f', -1, 64) + " m"
	over.Text(geom.Vec3{12, v.Size[1]/v.Scale - 20}, text, debugdraw.Style{Color: ghostColor, Screen: true, Plate: true, View: ID})
	middle, ok := v.OnPlane(v.in.Mouse, v.Plane, geom.Axis(axis))
	if !ok || !v.in.Over {
		return
	}
	view, step := v.View(), v.doc.World.System.UI.Grid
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
			among.Line(through.Sub(half), through.Add(half), style(ghostColor.Fade(0.45), 1))
		}
	}
}
