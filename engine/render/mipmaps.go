package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/internal/dxt"
	"plinth/engine/internal/mipmap"
	"plinth/engine/job"
)

// The formats of blocks are by the number of the DXT.
var (
	s3tcLight   = map[int]uint32{1: 0x8c4d, 3: 0x8c4e, 5: 0x8c4f} // of EXT_texture_sRGB
	s3tcFormats = map[int]uint32{1: gl.COMPRESSED_RGBA_S3TC_DXT1_EXT, 3: gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, 5: gl.COMPRESSED_RGBA_S3TC_DXT5_EXT}
)

// mipmaps are an image's from one level on, as the GPU is given them. Any goroutine may make them.
type mipmaps struct {
	first  int
	size   image.Point // of the first
	levels [][]byte
	dxt    int       // or 0 for RGBA
	floats []float32 // in place of the levels
}

// newMipmaps takes the pixels of one level, and begins at another, or at the first that is no wider than maxSide.
func newMipmaps(p *asset.Pixels, have int, as sampling, first, maxSide int) *mipmaps {
	size := p.Rect.Size()
	for max(size.X, size.Y)>>(first-have) > maxSide {
		first++
	}
	m := &mipmaps{first: first, size: mipmap.Size(size, first-have)}
	switch {
	case p.Floats != nil && as != asEncoded && first == have:
		m.floats = p.Floats
	case p.Compiled != nil && first-have < len(p.Compiled.Levels):
		m.dxt, m.levels = p.Compiled.DXT, p.Compiled.Levels[first-have:]
	default:
		for level, pixels := 0, &p.NRGBA; level < dxt.Levels(size); level++ {
			if level > 0 {
				pixels = mipmap.Halve(pixels, as != asData)
			}
			if level >= first-have {
				m.levels = append(m.levels, pixels.Pix)
			}
		}
	}
	return m
}

func previewMipmaps(t *asset.Texture, as sampling, cache job.Cache) *mipmaps {
	p, _ := t.Image.Preview(as != asData, cache) // what cannot be decoded is a checker, and among the problems
	level := t.Image.PreviewLevel()
	return newMipmaps(p, level, as, level, max(p.Rect.Dx(), p.Rect.Dy()))
}

// loadMipmaps returns nil if the image's file has changed. The library then reads it again.
func loadMipmaps(t *asset.Texture, as sampling, first, maxSide int) *mipmaps {
	p, err := t.Image.Load()
	if err != nil {
		return nil
	}
	return newMipmaps(p, 0, as, first, maxSide)
}

// upload fills the texture that is bound. It decodes blocks for a driver without S3TC, so that the picture is the same.
func (m *mipmaps) upload(as sampling, s3tc bool) (bytes int) {
	if m.floats != nil {
		uploadFloats(gl.TEXTURE_2D, 0, m.size, m.floats)
		gl.GenerateMipmap(gl.TEXTURE_2D)
		return 2 * len(m.floats) * 4 / 3
	}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, int32(len(m.levels)-1))
	format := s3tcFormats[m.dxt]
	if as == asLight {
		format = s3tcLight[m.dxt]
	}
	for level, data := range m.levels {
		size := mipmap.Size(m.size, level)
		if m.dxt != 0 && !s3tc {
			data = dxt.Decode(m.dxt, size, data).Pix
		}
		if m.dxt != 0 && s3tc {
			gl.CompressedTexImage2D(gl.TEXTURE_2D, int32(level), format, int32(size.X), int32(size.Y), 0, int32(len(data)), gl.Ptr(data))
		} else {
			uploadLevel(gl.TEXTURE_2D, level, size, data, as)
		}
		bytes += len(data)
	}
	return bytes
}

func uploadLevel(target uint32, level int, size image.Point, rgba []byte, as sampling) {
	format := int32(gl.RGBA8)
	if as == asLight {
		format = gl.SRGB8_ALPHA8
	}
	gl.TexImage2D(target, int32(level), format, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(rgba))
}

// uploadFloats leaves out what a half float cannot hold.
func uploadFloats(target uint32, level int, size image.Point, rgba []float32) {
	halves := make([]float32, len(rgba))
	for i, x := range rgba {
		halves[i] = min(max(x, 0), 6e4)
	}
	gl.TexImage2D(target, int32(level), gl.RGBA16F, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.FLOAT, gl.Ptr(halves))
}
