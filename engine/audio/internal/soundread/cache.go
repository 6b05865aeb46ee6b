package soundread

import (
	"bytes"
	"encoding/binary"

	"plinth/engine/asset"
	"plinth/engine/job"
)

// cacheVersion changes with the decoders or the layout.
const cacheVersion = 2

// slowBytes is the size from which a compressed sound is worth keeping decoded: about 15 s of music.
const slowBytes = 256 << 10

// Load is Decode that does slow work once for each content.
func Load(data []byte, cache job.Cache) (*asset.Sound, error) {
	if cache.Files == nil || len(data) < slowBytes || bytes.HasPrefix(data, []byte("RIFF")) {
		return Decode(data)
	}
	return decodeCached(data, cache)
}

func decodeCached(data []byte, cache job.Cache) (sound *asset.Sound, err error) {
	pcm, err := cache.Get(job.NewKey("pcm", cacheVersion, data), func() ([]byte, error) {
		if sound, err = Decode(data); err != nil {
			return nil, err
		}
		header := little.AppendUint32(little.AppendUint32(nil, uint32(sound.Rate)), uint32(sound.Channels))
		return binary.Append(header, little, sound.Samples)
	})
	if sound != nil || err != nil {
		return sound, err
	}
	sound = readPCM(pcm)
	if sound == nil {
		return Decode(data)
	}
	return sound, nil
}

// readPCM reads the rate, the channels and the samples. It returns nil if they make no sound.
func readPCM(pcm []byte) *asset.Sound {
	const header = 8
	if len(pcm) < header {
		return nil
	}
	l := layout{rate: int(little.Uint32(pcm)), channels: int(little.Uint32(pcm[4:]))}
	l.frames = int64((len(pcm) - header) / 2 / max(l.channels, 1))
	if l.channels > 2 || l.check() != nil {
		return nil
	}
	s := &asset.Sound{Rate: l.rate, Channels: l.channels, Samples: make([]int16, int(l.frames)*l.channels)}
	_, _ = binary.Decode(pcm[header:], little, s.Samples) // there are enough
	return s
}
