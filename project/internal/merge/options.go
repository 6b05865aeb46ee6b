package merge

import (
	"plinth/engine/schema"
	"plinth/internal/prefab"
)

// Option tells a merge something that the three scenes do not. Without it, more is a conflict.
type Option func(*merger)

// WithTypes gives the project's components, for scenes that have not been given them.
func WithTypes(types *schema.Set) Option { return func(m *merger) { m.types = types } }

// WithPrefabs gives the project's prefabs as my side has them. The merge uses the library on its own goroutine.
func WithPrefabs(l *prefab.Library) Option { return func(m *merger) { m.prefabs = l } }

// AsPrefab says that the scenes are versions of a prefab, which has one root.
func AsPrefab() Option { return func(m *merger) { m.isPrefab = true } }
