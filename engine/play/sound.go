package play

import (
	"plinth/engine/audio"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Sound is where a level is heard. Whoever starts the level sets it, before the first step.
type Sound struct {
	Group *audio.Group // with none, the level plays no sounds
	// Listener, unless nil, takes the place of the level's camera. With neither, the Group's listener stays where it is put.
	Listener *geom.Affine
}

// SystemOf returns a level's system of that type; false if it has none, as when it has been closed.
func SystemOf[T System](l *Level) (system T, ok bool) {
	for _, each := range l.systems {
		if system, ok = each.(T); ok {
			break
		}
	}
	return system, ok
}

// Tell hands another plugin's system to do, once the step's tasks have ended and before any [Finisher] is called.
func Tell[T System](s *Step, do func(T)) {
	s.effects = append(s.effects, effect{s.Subject, func(l *Level) error {
		if system, ok := SystemOf[T](l); ok {
			do(system)
		}
		return nil
	}})
}

// WarnOf is [Step.Warn] for a Finisher, about the component of that name.
func (l *Level) WarnOf(slot scene.Slot, component string, err error) {
	l.warn("the " + component + " of " + l.World.Scene.Path(slot) + ": " + err.Error())
}
