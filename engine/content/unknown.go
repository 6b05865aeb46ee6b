package content

import (
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// RemoveUnknownComponent takes one of [UnknownComponents] off a record that is not yet in a Scene.
func RemoveUnknownComponent(e *scene.Entity, name string) {
	e.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), func(u schema.Unknown) bool { return u.In == inComponents && u.Name == name })
}
