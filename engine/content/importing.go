package content

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/geom"
	"plinth/engine/job"
)

// loadTexture reads an image and applies its import settings. A .meta that cannot be read is the catalog's to report.
func loadTexture(fsys fs.FS, name string, cache job.Cache) (*asset.Texture, error) {
	settings, _ := ReadSettings(fsys, name)
	t, err := readTexture(fsys, name)
	if err != nil {
		return nil, err
	}
	return settings.sample(t, picture.AsItLooks, cache), nil
}

// loadModel is like loadTexture. The settings of an image's file hold in the models that use it, unless theirs differ from the defaults.
func loadModel(fsys fs.FS, name string, cache job.Cache) (*ModelFile, error) {
	settings, _ := ReadSettings(fsys, name)
	file, err := ReadModel(fsys, name)
	if err != nil {
		return nil, err
	}
	ofImage := map[*asset.Image]ImportSettings{}
	for _, other := range file.Files {
		if KindOf(other) != asset.ImageKind {
			continue
		}
		if s, _ := ReadSettings(fsys, other); s != (ImportSettings{}) {
			if t, err := readTexture(fsys, other); err == nil { // it is shared with the model, which has warned if it is damaged
				ofImage[t.Image] = s
			}
		}
	}
	sampled := map[*asset.Texture]*asset.Texture{nil: nil, picture.Placeholder(): picture.Placeholder()}
	for _, shape := range file.Model.Shapes {
		for _, surface := range shape.Surfaces {
			for slot, m := range surface.Material.Maps() {
				if _, done := sampled[m.Texture]; !done {
					s := ofImage[m.Texture.Image]
					s.filter, s.compression = cmp.Or(settings.filter, s.filter), settings.compression || s.compression
					use := picture.AsData
					if asset.HoldsColors(slot) {
						use = picture.AsColors
					}
					t := s.sample(m.Texture, use, cache)
					sampled[m.Texture], sampled[t] = t, t
				}
				m.Texture = sampled[m.Texture]
			}
		}
	}
	if settings.zUp {
		turnModel(file.Model, geom.Affine{Axes: [3]geom.Vec3{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}})
	}
	if settings.front != "" {
		turnModel(file.Model, geom.Euler(geom.Vec3{0, turnsToFront[settings.front], 0}))
	}
	if settings.scale != 0 && !resize(file.Model, settings.scale) {
		return nil, fmt.Errorf("%s: at a scale of %g the model is too large; lower that import setting", name, settings.scale)
	}
	if settings.scale != 0 {
		err = file.Model.BakeRestPose()
	}
	return file, err
}

// sample also gives the mipmaps that they lack to blocks from a DDS file.
func (s ImportSettings) sample(from *asset.Texture, use picture.Use, cache job.Cache) *asset.Texture {
	t := *from
	if s.filter != filterDefault {
		t.Sharp = s.filter == filterSharp
	}
	if s.compression && !t.Image.Floats || t.Image.Compiled {
		t.Image = picture.Compiled(from.Image, use, cache)
	}
	return picture.Share(t)
}

// turnModel turns its top nodes.
func turnModel(m *asset.Model, turn geom.Affine) {
	isChild := make([]bool, len(m.Nodes))
	for _, node := range m.Nodes {
		for _, child := range node.Children {
			isChild[child] = true
		}
	}
	for i := range m.Nodes {
		if !isChild[i] {
			node := &m.Nodes[i]
			node.Matrix = turn.Mul(&node.Matrix)
			node.Rest.Position, node.Rest.Rotation = node.Matrix.Origin, geom.MulQuat(turn.Quat(), geom.UnitQuat(node.Rest.Rotation))
		}
	}
	eachKey(m, func(c *asset.Channel, key []float32) {
		switch {
		case isChild[c.Node]:
		case c.Property == asset.Translation:
			moved := geom.Narrow(turn.Vector(geom.Wide([3]float32(key))))
			copy(key, moved[:])
		case c.Property == asset.Rotation:
			for i, x := range geom.MulQuat(turn.Quat(), geom.Wide([3]float32(key)).Vec4(float64(key[3]))) {
				key[i] = float32(x)
			}
		}
	})
}

// eachKey visits the values and the tangents of all clips.
func eachKey(m *asset.Model, visit func(c *asset.Channel, key []float32)) {
	for _, clip := range m.Clips {
		for i := range clip.Channels {
			for key := range slices.Chunk(clip.Channels[i].Values, clip.Channels[i].Width) {
				visit(&clip.Channels[i], key)
			}
		}
	}
}

// resize multiplies every length, so that the nodes' own scales stay as they are. It reports false if a vertex overflows.
func resize(m *asset.Model, factor float64) (fits bool) {
	lights, cameras := map[*asset.Light]bool{nil: true}, map[*asset.Camera]bool{nil: true} // nodes may share them
	for i := range m.Nodes {
		node := &m.Nodes[i]
		node.Matrix.Origin, node.Rest.Position = node.Matrix.Origin.Mul(factor), node.Rest.Position.Mul(factor)
		if l := node.Light; !lights[l] {
			lights[l], l.Range = true, l.Range*factor
		}
		if c := node.Camera; !cameras[c] {
			cameras[c], c.Near, c.Far, c.Ortho = true, c.Near*factor, c.Far*factor, c.Ortho*factor
		}
	}
	for _, skin := range m.Skins {
		for i := range skin.InverseBinds {
			skin.InverseBinds[i].Origin = skin.InverseBinds[i].Origin.Mul(factor)
		}
	}
	fits = true
	scale := func(lengths []float32) {
		v := geom.Wide([3]float32(lengths)).Mul(factor)
		lengths[0], lengths[1], lengths[2], fits = float32(v[0]), float32(v[1]), float32(v[2]), fits && v.Len() <= math.MaxFloat32
	}
	eachKey(m, func(c *asset.Channel, key []float32) {
		if c.Property == asset.Translation {
			scale(key)
		}
	})
	resized := map[*[3]float32]bool{} // meshes may share their positions
	scaleAll := func(positions [][3]float32) {
		if len(positions) > 0 && !resized[&positions[0]] {
			resized[&positions[0]] = true
			for i := range positions {
				scale(positions[i][:])
			}
		}
	}
	for _, shape := range m.Shapes {
		for _, surface := range shape.Surfaces {
			scaleAll(surface.Mesh.Positions)
			for _, morph := range surface.Mesh.Morphs {
				scaleAll(morph.Positions)
			}
			surface.Mesh.Measure()
		}
	}
	return fits
}
