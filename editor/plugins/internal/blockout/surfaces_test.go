package blockout_test

import (
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

// uvAt returns where in its image a ray meets what is drawn, with the material's tiling.
func (d designer) uvAt(from, way geom.Vec3) geom.Vec2 {
	d.Helper()
	w, nearest, uv := d.Document().World, math.Inf(1), geom.Vec2{}
	for slot := range w.Scene.All() {
		for sub, object := range renderable.Of(w).Submeshes(slot) {
			for first := 0; sub.Mesh.Mode == mesh.Triangles && first < len(sub.Mesh.Indices); first += 3 {
				at := func(i int) geom.Vec3 { return w.Matrix(slot).Point(sub.Mesh.Corner(first + i)) }
				x, hit := geom.Ray{Origin: from, Dir: way}.Triangle(at(0), at(1), at(2))
				if !hit || x.T >= nearest {
					continue
				}
				nearest, uv = x.T, geom.Vec2{}
				tiling := renderable.Of(w).Batches()[object.Batch].Material.UVTransform
				for i, weight := range [3]float64{1 - x.U - x.V, x.U, x.V} {
					own := sub.Mesh.UVs[0][sub.Mesh.Indices[first+i]]
					uv = uv.Add(geom.Vec2{float64(own[0] * tiling[0][0]), float64(own[1] * tiling[1][1])}.Mul(weight))
				}
			}
		}
	}
	if math.IsInf(nearest, 1) {
		d.Fatalf("nothing lies along the ray from %v", from)
	}
	return uv
}

func (d designer) wantUV(what string, from, way geom.Vec3, want geom.Vec2) {
	d.Helper()
	if got := d.uvAt(from, way); got.Sub(want).Len() > 1e-3 {
		d.Errorf("%s: got %v, want %v", what, got, want)
	}
}

var back, left, down = geom.Vec3{0, 0, -1}, geom.Vec3{-1, 0, 0}, geom.Vec3{0, -1, 0}

func TestFittedImagesCoverAFaceOnceAndStayOnIt(t *testing.T) {
	d := newDesigner(t)
	d.ask("newmaterial m; shape box 0 0 0 4 2 2; face 1 1 9 0 0 -1; paint m.material; surface fit")
	d.want("get Solid.surfaces.front.material; get Solid.surfaces.front.scale", `"assets/m.material" [4,2]`)
	d.wantUV("a quarter in", geom.Vec3{1, 1.5, 9}, back, geom.Vec2{0.25, 0.25})
	d.ask("select Box; move 10.3 0 0; rotate 0 90 0")
	d.wantUV("moved and turned", geom.Vec3{99, 1.5, 2}, left, geom.Vec2{0.25, 0.25})
	d.ask("undo; undo; select Box; face 9 1 1 -1 0 0; move 4 0 0")
	d.wantUV("lengthened", geom.Vec3{6, 1.5, 9}, back, geom.Vec2{1.5, 0.25})
	d.ask("select Box; surface scale 1 1 front; surface offset 0 0 front; surface turn 90 front")
	d.wantUV("turned clockwise", geom.Vec3{3, 0.5, 9}, back, geom.Vec2{-0.5, -1})
}

func TestWrappedImagesMeetAtTheCorner(t *testing.T) {
	d := newDesigner(t)
	d.ask("newmaterial m; shape box 0 0 0 4 2 2; paint m.material front; surface turn 30 front; surface scale 2 0.5 front; surface wrap front right top")
	d.wantUV("round the side", geom.Vec3{9, 1, 1.9999}, left, d.uvAt(geom.Vec3{3.9999, 1, 9}, back))
	d.wantUV("and along that edge", geom.Vec3{9, 0.2, 1.9999}, left, d.uvAt(geom.Vec3{3.9999, 0.2, 9}, back))
	d.wantUV("on over the top", geom.Vec3{3.9999, 9, 0.5}, down, d.uvAt(geom.Vec3{9, 1.9999, 0.5}, left))
	d.want("get Solid.surfaces.top.material", `"assets/m.material"`)
}

func TestAShapeLooksTheSameAsASolid(t *testing.T) {
	d := newDesigner(t)
	d.ask("newmaterial m; add ramp; scale 1.3 2 0.7; paint m.material")
	from := geom.Vec3{0.3, 9, 0.4}
	before := d.uvAt(from, down)
	d.ask("makesolid")
	d.wantUV("its slope", from, down, before)
}
