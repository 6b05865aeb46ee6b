package content

import (
	"fmt"
	"io/fs"

	"plinth/engine/asset"
	"plinth/engine/content/internal/soundread"
	"plinth/engine/content/internal/source"
)

const maxSoundBytes = 256 << 20

// ReadSound decodes a WAV, Ogg Vorbis or MP3 file, whatever its extension. It refuses, before
// decoding, a file of more than 256 MiB and a sound of more than 20 minutes. Errors begin with name.
func ReadSound(fsys fs.FS, name string) (sound *asset.Sound, err error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.Size() > maxSoundBytes {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB; save it as Ogg Vorbis", name, maxSoundBytes>>20)
	}
	data, err := source.Read(fsys, name)
	if err == nil {
		sound, err = soundread.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return sound, nil
}
