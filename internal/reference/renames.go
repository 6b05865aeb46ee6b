package reference

import (
	"slices"

	"github.com/go-json-experiment/json"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// renamesKey is the member of a scene's file that lists its renamed fields. To the
// rest of the engine it is an unknown key, so it is saved, undone and journalled with the settings.
const renamesKey = "renamed"

// Rename is a note in a scene that [RenameField] has been applied to it. A merge has no definitions, and goes by these.
type Rename struct {
	Component string `json:"component"`
	From      string `json:"from"`
	To        string `json:"to"`
}

func isRenames(u schema.Unknown) bool { return u.In == "" && u.Name == renamesKey }

// Renames returns those that a scene's settings record has, oldest first.
func Renames(settings *scene.Entity) (list []Rename) {
	i := slices.IndexFunc(settings.Unknown, isRenames)
	if i < 0 || json.Unmarshal([]byte(settings.Unknown[i].JSON), &list) != nil {
		return nil
	}
	return list
}

// WithRename returns a settings record that has one more of the [Renames].
func WithRename(settings *scene.Entity, component, old, name string) *scene.Entity {
	return WithRenames(settings, append(Renames(settings), Rename{component, old, name}))
}

// WithRenames returns a settings record that has these and no others.
func WithRenames(settings *scene.Entity, list []Rename) *scene.Entity {
	next := settings.Copy()
	next.Unknown = slices.DeleteFunc(slices.Clone(settings.Unknown), isRenames)
	if len(list) > 0 {
		text, _ := json.Marshal(list) // the names are valid text
		next.Unknown = slices.Insert(next.Unknown, 0, schema.Unknown{Name: renamesKey, JSON: string(text)})
	}
	return next
}
