package tools

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

// maxGhost is the most triangles of a piece that show before it is placed. A larger one shows as its box.
const maxGhost = 8000

// drawGhost shows a new entity without adding it to the scene.
func drawGhost(v *viewport.Viewport, b *debugdraw.Buffer, e *scene.Entity, m geom.Affine, color geom.Color) {
	type face struct {
		corners      [3]geom.Vec3
		depth, light float64
	}
	var faces []face
	view, count := v.View(), 0
	edit.EachPart(v.Doc(), e, func(part *scene.Entity, within *geom.Affine) {
		renderable.Of(v.Doc().World).Meshes(part, func(shape *mesh.Mesh, own *geom.Affine) {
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
		b.Triangle(f.corners[0], f.corners[1], f.corners[2], viewport.Style(shade, 0))
	}
	if bounds := edit.BoundsOf(v.Doc(), e); bounds.Empty() {
		b.Point(m.Origin, viewport.Style(color, 2*dotRadius))
	} else {
		b.Box(bounds, &m, viewport.Style(color, 1.5))
	}
}
