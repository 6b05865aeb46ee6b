package content

import (
	"io/fs"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

// formerNamesKey is the member of a scene's file that lists the names which it has had. With it, a
// reference that was made on another branch, or that an undo brings back, still finds the scene.
const formerNamesKey = "was"

func isFormerNames(u schema.Unknown) bool { return u.In == "" && u.Name == formerNamesKey }

// FormerNames returns those that a scene's settings record has, oldest first.
func FormerNames(settings *scene.Entity) (names []string) {
	i := slices.IndexFunc(settings.Unknown, isFormerNames)
	if i < 0 || json.Unmarshal([]byte(settings.Unknown[i].JSON), &names) != nil {
		return nil
	}
	return names
}

// WithFormerNames returns a settings record that has these and no others.
func WithFormerNames(settings *scene.Entity, names []string) *scene.Entity {
	if len(names)+len(FormerNames(settings)) == 0 {
		return settings
	}
	next := settings.Copy()
	next.Unknown = slices.DeleteFunc(slices.Clone(settings.Unknown), isFormerNames)
	if len(names) > 0 {
		text, _ := json.Marshal(names, jsontext.AllowInvalidUTF8(true)) // nothing else can be wrong with text
		next.Unknown = slices.Insert(next.Unknown, 0, schema.Unknown{Name: formerNamesKey, JSON: string(text)})
	}
	return next
}

// PeekFormerNames returns those of a scene, from the top of its file.
func PeekFormerNames(fsys fs.FS, name string) []string {
	if head := peek(fsys, name); head != nil {
		return FormerNames(head.Settings)
	}
	return nil
}

// Successor returns the one of some scenes that has had a name, or "" if none or several have.
func Successor(name string, scenes []string, formerNames func(scene string) []string) (found string) {
	for _, each := range scenes {
		if !slices.ContainsFunc(formerNames(each), func(former string) bool { return spelling.Same(former, name) }) {
			continue
		}
		if found != "" {
			return ""
		}
		found = each
	}
	return found
}
