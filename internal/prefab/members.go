package prefab

import (
	"slices"

	"github.com/go-json-experiment/json"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// The keys at the top of a file that this package reads. They are unknown
// members of its settings, and so are saved, undone and merged like any record.
const (
	formerRootsKey = "formerRoots"
	appliedKey     = "applied"
	formerNamesKey = "formerNames"
)

// member returns the zero value if the key is lacking or holds something else.
func member[T any](s *scene.Scene, key string) (value T) {
	for _, u := range s.At(scene.Root).Unknown {
		var read T
		if u.In == "" && u.Name == key && json.Unmarshal([]byte(u.JSON), &read) == nil {
			return read
		}
	}
	return value
}

func withoutMembers(settings *scene.Entity, keys ...string) *scene.Entity {
	settings = settings.Copy()
	settings.Unknown = slices.DeleteFunc(slices.Clone(settings.Unknown), func(u schema.Unknown) bool { return u.In == "" && slices.Contains(keys, u.Name) })
	return settings
}

func setMember(tx *scene.Tx, key string, value any) error {
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		return err
	}
	settings := withoutMembers(tx.Scene.At(scene.Root), key)
	settings.Unknown = append(settings.Unknown, schema.Unknown{Name: key, JSON: string(text)})
	sortUnknown(settings)
	return tx.Put(scene.Root, settings)
}

// firstRoot returns a prefab's root, or nil if it is empty.
func firstRoot(s *scene.Scene) *scene.Entity {
	if s.Len() == 0 {
		return nil
	}
	return s.At(s.FirstChild(scene.Root))
}
