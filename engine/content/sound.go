package content

import (
	"bytes"
	"fmt"
	"io/fs"

	"plinth/engine/asset"
	"plinth/engine/content/internal/soundread"
	"plinth/engine/content/internal/source"
)

const (
	maxSoundBytes = 256 << 20
	// slowSoundBytes is the size from which a compressed sound is worth keeping decoded: about 15 s of music.
	slowSoundBytes = 256 << 10
)

// ReadSound decodes a WAV, Ogg Vorbis or MP3 file, whatever its extension. It refuses, before
// decoding, a file of more than 256 MiB and a sound of more than 20 minutes. Errors begin with name.
func ReadSound(fsys fs.FS, name string) (*asset.Sound, error) {
	return readSound(fsys, name, soundread.Decode)
}

// loadSound is ReadSound through a project's cache.
func loadSound(fsys fs.FS, name string, cache cache) (*asset.Sound, error) {
	return readSound(fsys, name, func(data []byte) (*asset.Sound, error) {
		if len(data) < slowSoundBytes || bytes.HasPrefix(data, []byte("RIFF")) {
			return soundread.Decode(data)
		}
		return soundread.DecodeCached(data, cache)
	})
}

func readSound(fsys fs.FS, name string, decode func([]byte) (*asset.Sound, error)) (sound *asset.Sound, err error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.Size() > maxSoundBytes {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB; save it as Ogg Vorbis", name, maxSoundBytes>>20)
	}
	data, err := source.Read(fsys, name)
	if err == nil {
		sound, err = decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return sound, nil
}
