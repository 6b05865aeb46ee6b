package soundread

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"plinth/engine/asset"
)

// cacheVersion is part of every name. Change it with the decoders or the layout.
const cacheVersion = 1

// Cache keeps decoded sounds between runs. It may lose or damage them.
type Cache interface {
	Read(name string) []byte
	Write(name string, data []byte)
}

// DecodeCached is Decode that does the work once for each content.
func DecodeCached(data []byte, cache Cache) (*asset.Sound, error) {
	sum := sha256.Sum256(data)
	name := fmt.Sprintf("%x-%d.pcm", sum[:16], cacheVersion)
	if sound := unseal(cache.Read(name)); sound != nil {
		return sound, nil
	}
	sound, err := Decode(data)
	if err == nil {
		cache.Write(name, seal(sound))
	}
	return sound, err
}

// A cache file has the rate, the channels and the samples, and then a checksum of those.
const sealHeader = 8

func seal(s *asset.Sound) []byte {
	file := make([]byte, 0, sealHeader+2*len(s.Samples)+crc32.Size)
	file = little.AppendUint32(little.AppendUint32(file, uint32(s.Rate)), uint32(s.Channels))
	file, _ = binary.Append(file, little, s.Samples) // they have a fixed size
	return little.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// unseal returns nil for a file that is missing or damaged.
func unseal(file []byte) *asset.Sound {
	end := len(file) - crc32.Size
	if end < sealHeader || little.Uint32(file[end:]) != crc32.ChecksumIEEE(file[:end]) {
		return nil
	}
	l := layout{rate: int(little.Uint32(file)), channels: int(little.Uint32(file[4:]))}
	if l.frames = int64((end - sealHeader) / 2 / max(l.channels, 1)); l.channels > 2 || l.check() != nil {
		return nil
	}
	s := &asset.Sound{Rate: l.rate, Channels: l.channels, Samples: make([]int16, int(l.frames)*l.channels)}
	_, _ = binary.Decode(file[sealHeader:], little, s.Samples) // there are enough
	return s
}
