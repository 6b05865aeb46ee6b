package audio

import (
	"plinth/engine/audio/internal/soundread"
	"plinth/engine/content"
)

func init() { content.RegisterSoundDecoder(soundread.Load) }
