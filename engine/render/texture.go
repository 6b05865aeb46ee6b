package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	xdraw "golang.org/x/image/draw"

	"plinth/engine/asset"
	"plinth/engine/internal/dxt"
	"plinth/engine/internal/mipmap"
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

// gpuTexture has one texture for each sampling that has been asked for, but the last.
type gpuTexture struct {
	ids   [asSkipped]uint32
	skips bool // that of asLight is set not to decode
	bytes int  // with their mipmaps
}

var (
	white = &asset.Texture{Image: &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}
	// The formats of blocks are by the number of the DXT.
	s3tcLight   = map[int]uint32{1: 0x8c4d, 3: 0x8c4e, 5: 0x8c4f} // of EXT_texture_sRGB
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
func (r *Renderer) bindTexture(unit int32, t *asset.Texture, as sampling) {
	if t == nil {
		t = white
	}
	skips := as == asSkipped && r.skipsDecode && t.Floats == nil
	if skips {
		as = asLight
	} else if as == asSkipped {
		as = asEncoded
	}
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	g := r.textures[t]
	if g == nil {
		g = new(gpuTexture)
		r.textures[t] = g
	}
	if g.ids[as] == 0 {
		g.ids[as] = newSampled(t)
		g.bytes += r.upload(t, as)
	}
	gl.BindTexture(gl.TEXTURE_2D, g.ids[as])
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

func (r *Renderer) freeTexture(t *asset.Texture) {
	ids := r.textures[t].ids
	gl.DeleteTextures(int32(len(ids)), &ids[0])
	delete(r.textures, t)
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

func pixelFormat(as sampling) int32 {
	if as == asLight {
		return gl.SRGB8_ALPHA8
	}
	return gl.RGBA8
}

func uploadLevel(target uint32, level int, pixels *image.NRGBA, as sampling) {
	gl.TexImage2D(target, int32(level), pixelFormat(as), int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
}

// uploadFloats leaves out what a half float cannot hold.
func uploadFloats(target uint32, size image.Point, rgba []float32) {
	halves := make([]float32, len(rgba))
	for i, x := range rgba {
		halves[i] = min(max(x, 0), 6e4)
	}
	gl.TexImage2D(target, 0, gl.RGBA16F, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.FLOAT, gl.Ptr(halves))
}

// upload fills the texture that is bound.
func (r *Renderer) upload(t *asset.Texture, as sampling) (bytes int) {
	var limit int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &limit)
	pixels := t.Image
	switch fits := pixels.Rect.Intersect(image.Rect(0, 0, int(limit), int(limit))); {
	case fits != pixels.Rect:
		pixels = image.NewNRGBA(fits)
		xdraw.BiLinear.Scale(pixels, fits, t.Image, t.Image.Rect, xdraw.Src, nil)
	case t.Floats != nil && as != asEncoded:
		uploadFloats(gl.TEXTURE_2D, fits.Size(), t.Floats.Pix)
		gl.GenerateMipmap(gl.TEXTURE_2D)
		return 2 * len(pixels.Pix) * 4 / 3
	case t.Compiled != nil:
		return r.uploadBlocks(t.Compiled, pixels.Rect.Size(), as)
	}
	uploadLevel(gl.TEXTURE_2D, 0, pixels, as)
	if as != asEncoded {
		gl.GenerateMipmap(gl.TEXTURE_2D)
	}
	for level, smaller := 1, pixels; as == asEncoded && level < dxt.Levels(pixels.Rect.Size()); level++ {
		smaller = mipmap.Halve(smaller, true)
		uploadLevel(gl.TEXTURE_2D, level, smaller, as)
	}
	return len(pixels.Pix) * 4 / 3
}

// uploadBlocks decodes them for a driver without S3TC, so that the picture is the same.
func (r *Renderer) uploadBlocks(c *asset.Compiled, size image.Point, as sampling) (bytes int) {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, int32(len(c.Levels)-1))
	format := s3tcFormats[c.DXT]
	if as == asLight {
		format = s3tcLight[c.DXT]
	}
	for level, data := range c.Levels {
		size := mipmap.Size(size, level)
		if r.S3TC {
			gl.CompressedTexImage2D(gl.TEXTURE_2D, int32(level), format, int32(size.X), int32(size.Y), 0, int32(len(data)), gl.Ptr(data))
		} else {
			pixels := dxt.Decode(c.DXT, size, data)
			uploadLevel(gl.TEXTURE_2D, level, pixels, as)
			data = pixels.Pix
		}
		bytes += len(data)
	}
	return bytes
}
