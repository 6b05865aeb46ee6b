package play

import (
	"plinth/engine/audio"
	"plinth/engine/geom"
)

// Sound is where a level is heard. Whoever starts the level sets it, before the first step.
type Sound struct {
	Group *audio.Group // with none, the level plays no sounds
	// Listener, unless nil, takes the place of the level's camera. With neither, the Group's listener stays where it is put.
	Listener *geom.Affine
}
