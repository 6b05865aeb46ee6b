package blockout

import (
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/schema"
)

// Figure is a person who stands on the entity's origin and faces -Z.
type Figure struct {
	Height float64 `unit:"m" range:"0.1,100" step:"0.005" help:"From its soles to the top of its head."`
}

// FigureType is the schema of [Figure].
var FigureType = schema.Register(Figure{Height: 1.8},
	schema.Info{Help: "A person to judge sizes by. Only the editor shows it: it is not exported, and nothing collides with it.", Icon: "walker"})

// Presets offers it with the shapes.
func (*Figure) Presets() (group string, all []component.Preset) {
	return "Blockout", []component.Preset{{Title: "Figure", Icon: FigureType.Icon, Data: FigureType.New()}}
}

// OnlyAids makes it a [component.Aid].
func (*Figure) OnlyAids() {}

// ring is a level cut through a part of a person who is 1.8 m tall: its middle, and half its width and depth.
type ring struct{ x, y, z, width, depth float64 }

// The parts, each from the bottom up. The leg and the arm are the right ones.
var (
	trunk = []ring{
		{0, 0.84, 0, 0.1, 0.07}, {0, 0.94, 0.005, 0.175, 0.11}, {0, 1.1, 0, 0.145, 0.095}, {0, 1.33, -0.005, 0.18, 0.12}, {0, 1.46, 0.005, 0.205, 0.085},
		{0, 1.52, 0.01, 0.055, 0.055}, {0, 1.57, 0.005, 0.048, 0.052}, {0, 1.6, -0.015, 0.066, 0.082}, {0, 1.69, -0.005, 0.082, 0.1},
		{0, 1.76, 0, 0.068, 0.082}, {0, 1.8, 0, 0.025, 0.03},
	}
	leg = []ring{
		{0.11, 0, -0.05, 0.05, 0.13}, {0.11, 0.04, -0.05, 0.048, 0.12}, {0.11, 0.1, 0.015, 0.036, 0.045}, {0.105, 0.36, 0.02, 0.058, 0.064},
		{0.1, 0.5, 0, 0.054, 0.058}, {0.095, 0.8, 0, 0.082, 0.09}, {0.085, 0.96, 0.005, 0.085, 0.09},
	}
	arm = []ring{
		{0.27, 0.72, -0.03, 0.01, 0.02}, {0.275, 0.81, -0.025, 0.02, 0.045}, {0.27, 0.88, -0.02, 0.024, 0.028}, {0.25, 1.12, 0.015, 0.04, 0.044},
		{0.215, 1.39, 0.005, 0.053, 0.058}, {0.185, 1.47, 0.005, 0.035, 0.045},
	}
)

type figureKey struct{}

// Generate makes the one mesh that all figures share.
func (f *Figure) Generate(g component.Builder) {
	m := g.Mesh(figureKey{}, func() *mesh.Mesh {
		b := mesh.Builder{Smooth: 1}
		loft(&b, trunk, 1)
		for _, side := range [2]float64{-1, 1} {
			loft(&b, leg, side)
			loft(&b, arm, side)
		}
		return b.Mesh()
	})
	place, scale := geom.At(geom.Vec3{}), f.Height/1.8
	place.Scale = geom.Vec3{scale, scale, scale}
	g.Add(component.GeneratedMesh{Submesh: asset.Submesh{Surface: asset.Surface{Mesh: m, Material: asset.Plain(geom.RGB(0x5aa2f0))}, Matrix: place.Matrix(), Name: "Figure"}})
}

// loft puts a skin round rings, and closes both ends.
func loft(b *mesh.Builder, rings []ring, side float64) {
	const sides = 12
	at := func(r ring, i int) mesh.Vertex {
		sin, cos := geom.SinCos(360 * float64(i) / sides)
		return mesh.Vertex{Position: geom.Vec3{side*r.x + r.width*sin, r.y, r.z + r.depth*cos}}
	}
	first, last := rings[0], rings[len(rings)-1]
	for i := range sides {
		for j, upper := range rings[1:] {
			b.Quad(at(rings[j], i), at(rings[j], i+1), at(upper, i+1), at(upper, i))
		}
		if i >= 2 {
			b.Triangle(at(first, 0), at(first, i), at(first, i-1))
			b.Triangle(at(last, 0), at(last, i-1), at(last, i))
		}
	}
}
