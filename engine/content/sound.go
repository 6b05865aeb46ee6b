package content

import (
	"errors"
	"fmt"
	"io/fs"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
	"plinth/engine/job"
)

const maxSoundBytes = 256 << 20

var decodeSound = func([]byte, job.Cache) (*asset.Sound, error) {
	return nil, errors.New("this program has no sound decoders; import plinth/engine/audio")
}

// RegisterSoundDecoder is for package audio, so that a program which plays no sound links no decoder.
func RegisterSoundDecoder(decode func(data []byte, cache job.Cache) (*asset.Sound, error)) {
	decodeSound = decode
}

// ReadSound decodes a WAV, Ogg Vorbis or MP3 file, whatever its extension, in a program that imports package audio. It refuses,
// before decoding, a file of more than 256 MiB and a sound of more than 20 minutes. Errors begin with name.
func ReadSound(fsys fs.FS, name string) (*asset.Sound, error) {
	return loadSound(fsys, name, job.Cache{})
}

func loadSound(fsys fs.FS, name string, cache job.Cache) (sound *asset.Sound, err error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.Size() > maxSoundBytes {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB; save it as Ogg Vorbis", name, maxSoundBytes>>20)
	}
	data, err := source.Read(fsys, name)
	if err == nil {
		sound, err = decodeSound(data, cache)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return sound, nil
}
