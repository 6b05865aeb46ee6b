package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	xdraw "golang.org/x/image/draw"

	"plinth/engine/asset"
)

type gpuTexture struct {
	id    uint32
	bytes int // with its mipmaps
}

func newTexture(minify, magnify int32) (id uint32) {
	gl.GenTextures(1, &id)
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify)
	return id
}

// bindTexture uploads a texture on its first use.
func (r *Renderer) bindTexture(t *asset.Texture) {
	if uploaded, ok := r.textures[t]; ok {
		gl.BindTexture(gl.TEXTURE_2D, uploaded.id)
		return
	}
	magnify := int32(gl.LINEAR)
	if t.Sharp {
		magnify = gl.NEAREST
	}
	id := newTexture(gl.LINEAR_MIPMAP_LINEAR, magnify)
	wraps := [...]int32{asset.Repeat: gl.REPEAT, asset.Clamp: gl.CLAMP_TO_EDGE, asset.Mirror: gl.MIRRORED_REPEAT}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[t.Wrap[0]])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[t.Wrap[1]])
	var limit int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &limit)
	pixels := t.Image
	if fits := pixels.Rect.Intersect(image.Rect(0, 0, int(limit), int(limit))); fits != pixels.Rect {
		pixels = image.NewNRGBA(fits)
		xdraw.BiLinear.Scale(pixels, fits, t.Image, t.Image.Rect, xdraw.Src, nil)
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	r.textures[t] = gpuTexture{id, len(pixels.Pix) * 4 / 3}
}
