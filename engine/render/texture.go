package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	xdraw "golang.org/x/image/draw"

	"plinth/engine/asset"
	"plinth/engine/internal/dxt"
)

type gpuTexture struct {
	id    uint32
	bytes int // with its mipmaps
}

var (
	white = &asset.Texture{Image: &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}
	// s3tcFormats are by the number of the DXT.
	s3tcFormats = map[int]uint32{1: gl.COMPRESSED_RGBA_S3TC_DXT1_EXT, 3: gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, 5: gl.COMPRESSED_RGBA_S3TC_DXT5_EXT}
)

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

// bindTexture uploads a texture on its first use. Nil is white.
func (r *Renderer) bindTexture(unit int32, t *asset.Texture) {
	if t == nil {
		t = white
	}
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	if uploaded, ok := r.textures[t]; ok {
		gl.BindTexture(gl.TEXTURE_2D, uploaded.id)
	} else {
		r.textures[t] = r.upload(t)
	}
	gl.ActiveTexture(gl.TEXTURE0)
}

func (r *Renderer) freeTexture(t *asset.Texture) {
	uploaded := r.textures[t]
	gl.DeleteTextures(1, &uploaded.id)
	delete(r.textures, t)
}

func (r *Renderer) upload(t *asset.Texture) gpuTexture {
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
	} else if t.Compiled != nil {
		return gpuTexture{id, r.uploadBlocks(t.Compiled, pixels.Rect.Size())}
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	return gpuTexture{id, len(pixels.Pix) * 4 / 3}
}

// uploadBlocks decodes them for a driver without S3TC, so that the picture is the same.
func (r *Renderer) uploadBlocks(c *asset.Compiled, size image.Point) (bytes int) {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, int32(len(c.Levels)-1))
	for level, data := range c.Levels {
		size := dxt.LevelSize(size, level)
		if r.S3TC {
			gl.CompressedTexImage2D(gl.TEXTURE_2D, int32(level), s3tcFormats[c.DXT], int32(size.X), int32(size.Y), 0, int32(len(data)), gl.Ptr(data))
		} else {
			data = dxt.Decode(c.DXT, size, data).Pix
			gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(data))
		}
		bytes += len(data)
	}
	return bytes
}
