package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
)

// sampling is what a shader wants of a texture. Colours are always minified in linear light.
type sampling uint8

const (
	asData    sampling = iota // the stored values, as of a normal map
	asLight                   // colours, decoded to linear light before they are filtered
	asEncoded                 // colours that stay sRGB
	// asSkipped is asEncoded from the texture of asLight, where the driver can. It does not serve texelFetch.
	asSkipped
)

type textureKey struct {
	of       *asset.Texture
	sampling sampling // never asSkipped
}

// gpuTexture is a texture in one sampling.
type gpuTexture struct {
	textureKey
	id     uint32 // 0 once it is freed
	level  int    // of the image's mipmaps, the first that it has
	bytes  int
	call   int  // the draw call that it was last bound for
	skips  bool // it is set not to decode
	whole  bool // it always has the first, and is not streamed
	failed bool // no finer level can be had
}

var white = &asset.Texture{Image: asset.NewImage(&image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})}

func hasExtension(name string) bool {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	names := make([]string, count)
	for i := range names {
		names[i] = gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i)))
	}
	return slices.Contains(names, name)
}

func newTexture(minify, magnify int32) (id uint32) {
	gl.GenTextures(1, &id)
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify)
	return id
}

// bindWhole is bindTexture for a sprite or a sky, which never shows blurred.
func (r *Renderer) bindWhole(unit int32, t *asset.Texture, as sampling) {
	r.bindTexture(unit, t, as, demand{})
}

// bindTexture uploads a texture on its first use; of a large one, the preview. Nil is white.
func (r *Renderer) bindTexture(unit int32, t *asset.Texture, as sampling, d demand) {
	if t == nil {
		t = white
	}
	skips := as == asSkipped && r.skipsDecode && !t.Image.Floats
	if skips {
		as = asLight
	} else if as == asSkipped {
		as = asEncoded
	}
	key := textureKey{t, as}
	g := r.textures[key]
	if g == nil {
		g = &gpuTexture{textureKey: key, level: math.MaxInt}
		r.textures[key] = g
	}
	if !g.whole && (d == demand{} || t.Image.Floats) && t.Image.Large() {
		g.whole = true
		r.take(g, loadMipmaps(t, as, 0, r.maxSide))
	}
	if g.id == 0 {
		r.upload(g, previewMipmaps(t, as, r.cache))
	}
	if !g.whole && t.Image.Large() {
		r.want(g, d)
	}
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_2D, g.id)
	if as == asLight && skips != g.skips {
		g.skips = skips
		decode := int32(gl.DECODE_EXT)
		if skips {
			decode = gl.SKIP_DECODE_EXT
		}
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_SRGB_DECODE_EXT, decode)
	}
	gl.ActiveTexture(gl.TEXTURE0)
}

// upload replaces what a texture has. It disturbs no unit that a program reads.
func (r *Renderer) upload(g *gpuTexture, m *mipmaps) {
	g.free()
	gl.ActiveTexture(gl.TEXTURE0 + spareUnit)
	g.id, g.level, g.skips = newSampled(g.of), m.first, false
	g.bytes = m.upload(g.sampling, r.S3TC)
	gl.ActiveTexture(gl.TEXTURE0)
}

func (g *gpuTexture) free() {
	id := g.id
	gl.DeleteTextures(1, &id)
	g.id = 0
}

func (r *Renderer) freeTexture(t *asset.Texture) {
	for as := range asSkipped {
		if g := r.textures[textureKey{t, as}]; g != nil {
			g.free()
			delete(r.textures, g.textureKey)
		}
	}
}

func newSampled(t *asset.Texture) uint32 {
	magnify := int32(gl.LINEAR)
	if t.Sharp {
		magnify = gl.NEAREST
	}
	id := newTexture(int32(cmp.Or(t.Minify, asset.MinifyTrilinear)), magnify)
	wraps := [...]int32{asset.Repeat: gl.REPEAT, asset.Clamp: gl.CLAMP_TO_EDGE, asset.Mirror: gl.MIRRORED_REPEAT}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[t.Wrap[0]])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[t.Wrap[1]])
	return id
}
