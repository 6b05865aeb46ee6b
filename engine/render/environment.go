package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	xdraw "golang.org/x/image/draw"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// maxSkyFace is the most pixels along a side of the sky's cube.
const maxSkyFace = 2048

// skyCube is six images as one texture.
type skyCube struct {
	texture uint32
	faces   [6]*asset.Texture
}

// setEnvironment takes the sky, the ambient light and the fog from the scene's settings and its volumes.
// A sky without its images is the gradient. It returns what the volumes add to the exposure.
func (r *Renderer) setEnvironment(p *Picture) (exposure float64) {
	g, s := r.globals, p.World.Scene
	sky, ambient, fog := s.Setting(component.SkyType).(*component.Sky), s.Setting(component.AmbientType).(*component.Ambient), s.Setting(component.FogType).(*component.Fog)
	g.skyColors = [3][3]float32{linear(sky.Top, 1), linear(sky.Horizon, 1), linear(sky.Ground, 1)}
	g.sky, g.time = [2]float32{0, float32(math.Mod(sky.Turn, 360) * math.Pi / 180)}, float32(p.Time)
	g.ambient, g.fog, g.fogStart = linear(ambient.Color, ambient.Intensity), [4]float32{}, float32(fog.Start)
	if c := linear(fog.Color, 1); fog.Enabled {
		g.fog = [4]float32{c[0], c[1], c[2], float32(fog.Density)}
	}
	image := func(id asset.ID) *asset.Texture {
		t, _ := p.World.Assets.Texture(id) // one that is missing is among the problems
		return t
	}
	source := skySource{colors: g.skyColors}
	switch sky.Kind {
	case "none":
		clear := linear(p.Background, 1)
		g.sky[0], g.skyColors = -1, [3][3]float32{clear, clear, clear}
	case "panorama":
		if t := image(sky.Image); t != nil {
			r.bindWhole(panoramaUnit, t, asLight)
			g.sky[0], source = 1, skySource{panorama: t}
		}
	case "cube":
		if faces := [6]*asset.Texture{image(sky.Right), image(sky.Left), image(sky.Up), image(sky.Down), image(sky.Front), image(sky.Back)}; faces != [6]*asset.Texture{} {
			r.cube.bind(faces)
			g.sky[0], source = 2, skySource{faces: faces}
		}
	}
	volumes := g.setVolumes(p)
	skyLight := (volumes.skyLight || ambient.Sky > 0) && sky.Kind != "none" && p.Shading == renderable.LitShading
	g.skyShare = float32(ambient.Sky)
	if skyLight {
		r.bindSkyLight(source)
	}
	r.fogMacros = macros(option{volumes.fog, "PLINTH_FOG_VOLUMES "})
	r.ambientMacros = r.fogMacros + macros(option{skyLight, "PLINTH_SKY_LIGHT "}, option{volumes.ambient, "PLINTH_AMBIENT_VOLUMES "})
	return volumes.exposure
}

func (c *skyCube) bind(faces [6]*asset.Texture) {
	if faces != c.faces {
		c.free()
		c.upload(faces)
	}
	bindUnit(skyCubeUnit, gl.TEXTURE_CUBE_MAP, c.texture)
}

// upload leaves a face without an image black.
func (c *skyCube) upload(faces [6]*asset.Texture) {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, texture)
	gl.TexParameteri(gl.TEXTURE_CUBE_MAP, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	c.texture, c.faces = texture, faces
	side := 1
	for _, face := range faces {
		if face != nil {
			side = min(max(side, face.Image.Size.X), maxSkyFace)
		}
	}
	floats := slices.ContainsFunc(faces[:], func(face *asset.Texture) bool { return face != nil && face.Image.Floats })
	for i, t := range faces {
		var face *asset.Pixels
		if t != nil {
			face, _ = t.Image.Load() // if its file has changed, it is read again
		}
		pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
		if face != nil && face.Rect == pixels.Rect {
			pixels = &face.NRGBA
		} else if face != nil {
			xdraw.ApproxBiLinear.Scale(pixels, pixels.Rect, &face.NRGBA, face.Rect, xdraw.Src, nil)
		}
		if target := gl.TEXTURE_CUBE_MAP_POSITIVE_X + uint32(i); floats {
			uploadFloats(target, 0, pixels.Rect.Size(), faceInFloats(face, pixels))
		} else {
			uploadLevel(target, 0, pixels.Rect.Size(), pixels.Pix, asLight)
		}
	}
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, 0)
}

func (c *skyCube) free() {
	texture := c.texture
	gl.DeleteTextures(1, &texture)
	*c = skyCube{}
}

// faceInFloats returns a face at the size of its pixels, which stand in if it has no floats of its own.
func faceInFloats(face *asset.Pixels, pixels *image.NRGBA) []float32 {
	side := pixels.Rect.Dx()
	rgba := make([]float32, len(pixels.Pix))
	for i := range side * side {
		if face != nil && face.Floats != nil {
			size := face.Rect.Size()
			copy(rgba[4*i:][:4], face.Floats[4*(i/side*size.Y/side*size.X+i%side*size.X/side):])
		} else {
			light := linear(geom.Color(pixels.Pix[4*i:]), 1)
			copy(rgba[4*i:], light[:])
		}
	}
	return rgba
}
