package picture

import (
	"fmt"
	"hash/maphash"
	"image"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/dxt"
	"plinth/engine/job"
)

// cacheVersion changes with the encoder.
const cacheVersion = 3

var sharedBlocks weakTable[job.Key, asset.Compiled]

// Compile returns a texture's image as DXT with all its mipmaps: DXT1 if it is opaque, and else DXT5.
// Blocks that the texture has already are kept as they are. Colors is as for [mipmap.Halve].
func Compile(t *asset.Texture, colors bool, cache job.Cache) *asset.Compiled {
	size, have := t.Image.Rect.Size(), asset.Compiled{DXT: 5}
	if t.Compiled != nil {
		have = *t.Compiled
		if len(have.Levels) == dxt.Levels(size) {
			return t.Compiled
		}
	} else if t.Image.Opaque() {
		have.DXT = 1
	}
	key := job.NewKey("dxt", cacheVersion, append([][]byte{fmt.Appendln(nil, size, have.DXT, colors), t.Image.Pix}, have.Levels...)...)
	lock := &working[uint8(maphash.Comparable(lockSeed, key))]
	lock.Lock()
	defer lock.Unlock()
	if compiled := sharedBlocks.get(key); compiled != nil {
		return compiled
	}
	blocks, _ := cache.Get(key, func() ([]byte, error) {
		return slices.Concat(dxt.Complete(have.DXT, t.Image, colors, have.Levels)...), nil
	})
	levels := dxt.Split(have.DXT, size, blocks, dxt.Levels(size))
	if len(levels) < dxt.Levels(size) {
		levels = dxt.Complete(have.DXT, t.Image, colors, have.Levels)
	}
	return sharedBlocks.keep(key, &asset.Compiled{DXT: have.DXT, Levels: levels})
}

var lockSeed = maphash.MakeSeed()

// LooksLikeNormals reports whether an image's pixels are, on the whole, unit vectors that point out of it.
func LooksLikeNormals(pixels *image.NRGBA) bool {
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
