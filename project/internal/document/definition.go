package document

import (
	"path"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
)

// Definition is one of the project's own components, with a record for each field.
var Definition = register(Kind{
	Noun: "definition", Format: "plinth-component", Pattern: "/" + content.DefinitionPath("*"),
	Match: func(name string) bool {
		return path.Dir(name) == content.DefinitionFolder && strings.HasSuffix(name, ".json") && !strings.HasPrefix(path.Base(name), ".")
	},
	codec: &object{known: definitionMembers, groups: []string{"fields"}, keyOf: firstName, rewrite: func(name string, text []byte, _ AssetPaths) (rewritten, error) {
		file, err := content.DecodeDefinition(name, text)
		if err != nil {
			return rewritten{}, err
		}
		return rewritten{text: content.EncodeDefinition(&file.Definition), comments: file.Comments}, nil
	}},
})

var definitionMembers = []string{"name", "help", "icon", "color", "arrow", "model", "box", "radius", "assets"}

// firstName keys a field by the name that it began with, so that renaming it merges with changing it.
func firstName(field jsontext.Value) string {
	var names struct {
		Name string   `json:"name"`
		Was  []string `json:"was"`
	}
	_ = json.Unmarshal(field, &names) // the definition has been read, and "name" comes first
	return append(names.Was, names.Name)[0]
}
