package picture

import (
	"fmt"
	"hash/maphash"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/internal/dxt"
	"plinth/engine/job"
)

// cacheVersion changes with the encoder.
const cacheVersion = 2

var sharedBlocks weakTable[job.Key, asset.Compiled]

// Compile returns a texture's image as DXT with all its mipmaps: DXT1 if it is opaque, and else DXT5.
// Blocks that the texture has already are kept as they are.
func Compile(t *asset.Texture, cache job.Cache) *asset.Compiled {
	size, have := t.Image.Rect.Size(), asset.Compiled{DXT: 5}
	if t.Compiled != nil {
		have = *t.Compiled
		if len(have.Levels) == dxt.Levels(size) {
			return t.Compiled
		}
	} else if t.Image.Opaque() {
		have.DXT = 1
	}
	key := job.NewKey("dxt", cacheVersion, append([][]byte{fmt.Appendln(nil, size, have.DXT), t.Image.Pix}, have.Levels...)...)
	lock := &working[uint8(maphash.Comparable(lockSeed, key))]
	lock.Lock()
	defer lock.Unlock()
	if compiled := sharedBlocks.get(key); compiled != nil {
		return compiled
	}
	blocks, _ := cache.Get(key, func() ([]byte, error) { return slices.Concat(dxt.Complete(have.DXT, t.Image, have.Levels)...), nil })
	levels := dxt.Split(have.DXT, size, blocks, dxt.Levels(size))
	if len(levels) < dxt.Levels(size) {
		levels = dxt.Complete(have.DXT, t.Image, have.Levels)
	}
	return sharedBlocks.keep(key, &asset.Compiled{DXT: have.DXT, Levels: levels})
}

var lockSeed = maphash.MakeSeed()
