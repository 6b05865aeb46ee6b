package thumbnail

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/draw"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

const side = 2 * Size // of the picture that is painted, and then halved to smooth its edges

// toLight is in the picture's space: x to the right, y up, z toward the viewer.
var toLight = geom.Unit(geom.Vec3{-0.35, 0.75, 0.55})

// corner is a vertex in the picture.
type corner struct {
	at           geom.Vec3 // pixels from the top left, and nearness
	normal, tint geom.Vec3
	uv           geom.Vec2
}

type canvas struct {
	*image.NRGBA
	nearness []float64
	texels   *image.NRGBA // of the submesh in hand
	probing  bool         // it only finds what is nearest, so that nothing hidden is shaded
}

// OfSubmeshes paints geometry from above, in front and to the right, so that it fills the picture.
func OfSubmeshes(submeshes []asset.Submesh) *image.NRGBA {
	pose := geom.Euler(geom.Vec3{-25, 30, 0})
	view, bounds := pose.Transposed(), geom.EmptyBox()
	for i := range submeshes {
		m, shape := view.Mul(&submeshes[i].Matrix), submeshes[i].Mesh
		for j := range shape.Indices {
			bounds.Add(m.Point(shape.Corner(j)))
		}
	}
	c := canvas{NRGBA: blank(side), nearness: make([]float64, side*side)}
	for i := range c.nearness {
		c.nearness[i] = math.Inf(-1)
	}
	center, scale := bounds.Center(), 0.88*side/max(bounds.Size()[0], bounds.Size()[1], 1e-12)
	place := func(p geom.Vec3) geom.Vec3 {
		p = p.Sub(center).Mul(scale)
		return geom.Vec3{side/2 + p[0], side/2 - p[1], p[2]}
	}
	for _, c.probing = range [2]bool{true, false} {
		for i := range submeshes {
			if s := &submeshes[i]; !c.probing || s.Material.Alpha == asset.Opaque && s.Mesh.Mode == mesh.Triangles {
				c.submesh(s, view.Mul(&s.Matrix), place)
			}
		}
	}
	picture := blank(Size)
	draw.ApproxBiLinear.Scale(picture, picture.Rect, c.NRGBA, c.Rect, draw.Src, nil)
	return picture
}

func (c *canvas) submesh(p *asset.Submesh, m geom.Affine, place func(geom.Vec3) geom.Vec3) {
	shape, material := p.Mesh, p.Material
	if material.Texture != nil {
		c.texels = preview(material.Texture)
	}
	inverse, _ := m.Inverse() // a submesh that is squashed flat is left unshaded
	normals, base, n := inverse.Transposed(), material.Color.Light(), shape.Mode.Corners()
	for i := 0; i+n <= len(shape.Indices); i += n {
		var corners [3]corner
		for j, index := range shape.Indices[i : i+n] {
			k := &corners[j]
			k.at, k.tint = place(m.Point(shape.Corner(i+j))), base
			if shape.Normals != nil {
				k.normal = normals.Vector(geom.Wide(shape.Normals[index]))
			}
			for axis := 0; axis < 3 && shape.Colors != nil; axis++ {
				k.tint[axis] *= float64(shape.Colors[index][axis])
			}
			for axis := 0; axis < 2 && shape.UVs[material.UVSet] != nil; axis++ {
				uv, row := shape.UVs[material.UVSet][index], material.UVTransform[axis]
				k.uv[axis] = float64(row[0]*uv[0] + row[1]*uv[1] + row[2])
			}
		}
		if shape.Mode == mesh.Triangles {
			c.triangle(&corners, material)
		} else {
			c.line(&corners[0], corners[n-1].at)
		}
	}
}

func (c *canvas) line(from *corner, to geom.Vec3) {
	way := to.Sub(from.at)
	length := math.Hypot(way[0], way[1])
	for step := 0.0; step <= length && step < 2*side; step++ {
		p := from.at.Add(way.Mul(step / max(length, 1)))
		dot := image.Rect(-1, -1, 2, 2).Add(image.Pt(int(p[0]), int(p[1])))
		draw.Draw(c.NRGBA, dot, image.NewUniform(encode(from.tint)), image.Point{}, draw.Src)
	}
}

func (c *canvas) triangle(corners *[3]corner, material *asset.Material) {
	p, q, r := corners[0].at, corners[1].at, corners[2].at
	edge := func(a, b geom.Vec3, x, y float64) float64 { return (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0]) }
	area := edge(p, q, r[0], r[1])
	if !(math.Abs(area) > 0) {
		return
	}
	box := image.Rect(int(min(p[0], q[0], r[0])), int(min(p[1], q[1], r[1])), int(max(p[0], q[0], r[0]))+1, int(max(p[1], q[1], r[1]))+1).Intersect(c.Rect)
	first, step := float64(box.Min.X)+0.5, geom.Vec3{q[1] - r[1], r[1] - p[1], p[1] - q[1]}.Mul(1/area)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		v := float64(y) + 0.5
		a, b, d := edge(q, r, first, v)/area, edge(r, p, first, v)/area, edge(p, q, first, v)/area
		for x := box.Min.X; x < box.Max.X; x, a, b, d = x+1, a+step[0], b+step[1], d+step[2] {
			near := a*p[2] + b*q[2] + d*r[2]
			if a < -1e-9 || b < -1e-9 || d < -1e-9 || near < c.nearness[y*side+x] {
				continue
			} else if c.probing {
				c.nearness[y*side+x] = near
				continue
			}
			var k corner
			for i, weight := range [3]float64{a, b, d} {
				each := &corners[i]
				k.normal, k.tint, k.uv = k.normal.Add(each.normal.Mul(weight)), k.tint.Add(each.tint.Mul(weight)), k.uv.Add(each.uv.Mul(weight))
			}
			if light, covers := c.shade(&k, material); covers {
				c.nearness[y*side+x] = near
				c.SetNRGBA(x, y, encode(light))
			}
		}
	}
}

// shade lights both sides of a face alike, and leaves out only what is nearly transparent.
func (c *canvas) shade(k *corner, material *asset.Material) (light geom.Vec3, covers bool) {
	light = k.tint
	if material.Texture != nil {
		t := sample(material.Texture, c.texels, k.uv)
		if alpha := float32(t[3]) / 255; material.Alpha == asset.Mask && alpha < material.Cutoff || material.Alpha == asset.Blend && alpha < 0.1 {
			return light, false
		}
		for i, part := range t.Light() {
			light[i] *= part
		}
	}
	if material.Unlit {
		return light, true
	}
	normal := geom.Unit(k.normal).Mul(math.Copysign(1, k.normal[2]))
	light = light.Mul(0.3 + 0.8*max(normal.Dot(toLight), 0))
	if material.EmissionMap.Texture == nil {
		light = light.Add(geom.Wide(material.Emission))
	}
	return light, true
}

func sample(t *asset.Texture, pixels *image.NRGBA, uv geom.Vec2) geom.Color {
	var at [2]int
	for axis, size := range [2]int{pixels.Rect.Dx(), pixels.Rect.Dy()} {
		x := uv[axis]
		switch t.Wrap[axis] {
		case asset.Repeat:
			x -= math.Floor(x)
		case asset.Mirror:
			x = math.Abs(x - 2*math.Round(x/2))
		case asset.Clamp:
		}
		at[axis] = min(max(int(x*float64(size)), 0), size-1)
	}
	c := pixels.NRGBAAt(at[0], at[1])
	return geom.Color{c.R, c.G, c.B, c.A}
}

func encode(light geom.Vec3) color.NRGBA {
	table := levels()
	level := func(x float64) uint8 {
		if !(x > 0) {
			return 0
		}
		return table[int(min(x, 1)*float64(len(table)-1)+0.5)]
	}
	return color.NRGBA{level(light[0]), level(light[1]), level(light[2]), 255}
}

// levels is sRGB by linear light.
var levels = sync.OnceValue(func() []uint8 {
	table := make([]uint8, 4096)
	for i := range table {
		table[i] = geom.Linear(float64(i)/float64(len(table)-1), 0, 0, 0)[0]
	}
	return table
})
