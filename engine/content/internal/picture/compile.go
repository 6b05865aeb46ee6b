package picture

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/internal/dxt"
)

// cacheVersion is part of every key. Change it with the encoder or the layout.
const cacheVersion = "plinth-dxt 1"

// Cache keeps compiled textures between runs. It may lose or damage them.
type Cache interface {
	Read(name string) []byte
	Write(name string, data []byte)
}

var sharedBlocks weakTable[[sha256.Size]byte, asset.Compiled]

// Compile returns a texture's image as DXT with all its mipmaps: DXT1 if it is opaque, and else DXT5.
// Blocks that the texture has already are kept as they are.
func Compile(t *asset.Texture, cache Cache) *asset.Compiled {
	size, have := t.Image.Rect.Size(), asset.Compiled{DXT: 5}
	if t.Compiled != nil {
		if have = *t.Compiled; len(have.Levels) == dxt.Levels(size) {
			return t.Compiled
		}
	} else if t.Image.Opaque() {
		have.DXT = 1
	}
	sum := sha256.New()
	for _, part := range append([][]byte{fmt.Appendln(nil, cacheVersion, size, have.DXT, len(have.Levels)), t.Image.Pix}, have.Levels...) {
		sum.Write(part)
	}
	key := [sha256.Size]byte(sum.Sum(nil))
	working[key[0]].Lock()
	defer working[key[0]].Unlock()
	name := hex.EncodeToString(key[:16]) + ".dxt"
	if compiled := sharedBlocks.get(key); compiled != nil {
		return compiled
	}
	levels := dxt.Split(have.DXT, size, unseal(key, cache.Read(name)), dxt.Levels(size))
	if len(levels) < dxt.Levels(size) {
		levels = dxt.Complete(have.DXT, t.Image, have.Levels)
		cache.Write(name, seal(key, slices.Concat(levels...)))
	}
	return sharedBlocks.keep(key, &asset.Compiled{DXT: have.DXT, Levels: levels})
}

// seal makes a cache file: the blocks, and then a checksum of the key and them.
func seal(key [sha256.Size]byte, blocks []byte) []byte {
	return binary.LittleEndian.AppendUint32(blocks, checksum(key, blocks))
}

// unseal returns nil for a file that is damaged, or is of another image.
func unseal(key [sha256.Size]byte, file []byte) []byte {
	end := len(file) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(file[end:]) != checksum(key, file[:end]) {
		return nil
	}
	return file[:end]
}

func checksum(key [sha256.Size]byte, blocks []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, blocks)
}
