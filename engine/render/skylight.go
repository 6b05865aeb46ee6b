package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/skylight"
	"plinth/engine/job"
)

// keptSkies is for the layers of a game, which may each have their own.
const keptSkies = 3

// skySource is all that a sky's light depends on, before it is turned.
type skySource struct {
	colors   [3][3]float32 // top, horizon and ground; zero with images
	panorama *asset.Texture
	faces    [6]*asset.Texture
}

// skyLight is a cube whose mipmaps are a sky, blurred.
type skyLight struct {
	skySource
	texture uint32
}

func (r *Renderer) bindSkyLight(source skySource) {
	i := slices.IndexFunc(r.skyLights, func(l skyLight) bool { return l.skySource == source })
	if i < 0 {
		if len(r.skyLights) == keptSkies {
			r.skyLights[0].free()
			r.skyLights = slices.Delete(r.skyLights, 0, 1)
		}
		i, r.skyLights = len(r.skyLights), append(r.skyLights, newSkyLight(source))
	}
	bindUnit(skyLightUnit, gl.TEXTURE_CUBE_MAP, r.skyLights[i].texture)
}

func newSkyLight(source skySource) skyLight {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, texture)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	levels := source.sample().Blur()
	gl.TexParameteri(gl.TEXTURE_CUBE_MAP, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gl.TEXTURE_CUBE_MAP, gl.TEXTURE_MAX_LEVEL, int32(len(levels)-1))
	for i, level := range levels {
		for face, rgba := range level.Faces {
			uploadFloats(gl.TEXTURE_CUBE_MAP_POSITIVE_X+uint32(face), i, image.Pt(level.Side, level.Side), rgba)
		}
	}
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, 0)
	return skyLight{source, texture}
}

func (l skyLight) free() {
	texture := l.texture
	gl.DeleteTextures(1, &texture)
}

// sample does as sky() in environment.glsl.
func (s *skySource) sample() *skylight.Sky {
	switch {
	case s.panorama != nil:
		p := lightOf(s.panorama)
		return skylight.FromPanorama(p.Rect.Dx(), p.Rect.Dy(), func(x, y int) geom.Vec3 { return lightAt(p, x, y) })
	case s.faces != [6]*asset.Texture{}:
		var faces [6]*asset.Pixels
		for i, t := range s.faces {
			faces[i] = lightOf(t)
		}
		return skylight.Sample(8, func(d geom.Vec3) geom.Vec3 {
			face, u, v := skylight.CubePoint(geom.Vec3{d[0], d[1], -d[2]})
			size := faces[face].Rect.Size()
			return lightAt(faces[face], min(int(u*float64(size.X)), size.X-1), min(int(v*float64(size.Y)), size.Y-1))
		})
	}
	return skylight.Sample(2, func(d geom.Vec3) geom.Vec3 {
		near, far := math.Pow(1-math.Abs(d[1]), 3), s.colors[0]
		if d[1] <= 0 {
			near, far = math.Pow(near, 4), s.colors[2]
		}
		return geom.Wide(far).Mul(1 - near).Add(geom.Wide(s.colors[1]).Mul(near))
	})
}

// lightOf returns floats in full, since their preview has no sun. No image is black.
func lightOf(t *asset.Texture) *asset.Pixels {
	if t == nil {
		return &asset.Pixels{NRGBA: *image.NewNRGBA(image.Rect(0, 0, 1, 1))}
	}
	if t.Image.Floats {
		if p, err := t.Image.Load(); err == nil {
			return p
		}
	}
	p, _ := t.Image.Preview(true, job.Cache{}) // what is wrong with it is among the problems
	return p
}

func lightAt(p *asset.Pixels, x, y int) geom.Vec3 {
	i := p.PixOffset(x, y)
	if p.Floats != nil {
		c := p.Floats[i:]
		return geom.Vec3{float64(max(c[0], 0)), float64(max(c[1], 0)), float64(max(c[2], 0))}
	}
	return geom.Color(p.Pix[i:]).Light()
}
