package picture

import (
	"fmt"
	"image"
	"math"
	"slices"
	"weak"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/dxt"
	"plinth/engine/job"
)

// cacheVersion changes with the encoder.
const cacheVersion = 3

type compiledKey struct {
	from weak.Pointer[asset.Image]
	use  Use
}

var sharedCompiled weakTable[compiledKey, asset.Image]

// Use says how an image's mipmaps are averaged.
type Use uint8

// The uses.
const (
	AsData Use = iota
	AsColors
	AsItLooks // as colours, unless it looks like normals
)

// Compiled returns an image as DXT with all its mipmaps: DXT1 if it is opaque, and else DXT5. Blocks that it has already are kept as they are.
func Compiled(from *asset.Image, use Use, cache job.Cache) *asset.Image {
	s := from.ImageSource
	s.Compiled = true
	s.Decode = func() (*asset.Pixels, error) {
		p, err := from.Load()
		if err != nil {
			return nil, err
		}
		return &asset.Pixels{NRGBA: p.NRGBA, Compiled: compile(p, use == AsColors || use == AsItLooks && !looksLikeNormals(&p.NRGBA), cache)}, nil
	}
	return sharedCompiled.keep(compiledKey{weak.Make(from), use}, &asset.Image{ImageSource: s})
}

func compile(p *asset.Pixels, colors bool, cache job.Cache) *asset.Compiled {
	size, have := p.Rect.Size(), asset.Compiled{DXT: 5}
	if p.Compiled != nil {
		have = *p.Compiled
		if len(have.Levels) == dxt.Levels(size) {
			return p.Compiled
		}
	} else if p.Opaque() {
		have.DXT = 1
	}
	key := job.NewKey("dxt", cacheVersion, append([][]byte{fmt.Appendln(nil, size, have.DXT, colors), p.Pix}, have.Levels...)...)
	blocks, _ := cache.Get(key, func() ([]byte, error) {
		return slices.Concat(dxt.Complete(have.DXT, &p.NRGBA, colors, have.Levels)...), nil
	})
	levels := dxt.Split(have.DXT, size, blocks, dxt.Levels(size))
	if len(levels) < dxt.Levels(size) {
		levels = dxt.Complete(have.DXT, &p.NRGBA, colors, have.Levels)
	}
	return &asset.Compiled{DXT: have.DXT, Levels: levels}
}

// looksLikeNormals reports whether an image's pixels are, on the whole, unit vectors that point out of it.
func looksLikeNormals(pixels *image.NRGBA) bool {
	units, tried := 0, 0
	for i := 0; i < len(pixels.Pix); i += 4 * (len(pixels.Pix)/4096 | 1) {
		n := geom.Vec3{float64(pixels.Pix[i]), float64(pixels.Pix[i+1]), float64(pixels.Pix[i+2])}.Mul(2.0 / 255).Sub(geom.Vec3{1, 1, 1})
		if n[2] > 0 && math.Abs(n.Len()-1) < 0.1 {
			units++
		}
		tried++
	}
	return units*10 >= tried*9
}
