package content

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/schema"
)

// dialect says which components of a scene's text are the project's own, although a built-in one has their name.
// Those are read as unknown ones, so their text stays whole.
type dialect struct {
	types *schema.Set
	guess bool // there are no definitions to go by
}

// DecodeProjectScene is [DecodeScene] for a project that has these types, of which some may shadow built-in ones.
func DecodeProjectScene(types *schema.Set, name string, data []byte) (*SceneFile, error) {
	return dialect{types: types}.decodeScene(name, data)
}

// DecodeLoneScene is [DecodeScene] for a file whose project is not at hand, as in a merge. A component that has a built-in
// one's name is read as an unknown one if it may be the project's own, and reading it as built in would change its text.
func DecodeLoneScene(name string, data []byte) (*SceneFile, error) {
	return dialect{guess: true}.decodeScene(name, data)
}

// seemsOwn reports whether a component's valid JSON could be a defined component's, and is not what a save makes of the built-in t.
func seemsOwn(t *schema.Type, raw []byte) bool {
	if !isFlat(raw) {
		return false
	}
	data := t.New()
	unknown, err := t.ReadStored(jsontext.NewDecoder(bytes.NewBuffer(raw)), data)
	if err != nil || len(unknown) > 0 {
		return true
	}
	saved := jsontext.Value(t.AppendStored(nil, data, nil, ""))
	if bytes.Equal(saved, raw) {
		return false
	}
	read := jsontext.Value(raw).Clone()
	return saved.Canonicalize() != nil || read.Canonicalize() != nil || !bytes.Equal(saved, read)
}

// isFlat reports whether valid JSON is an object with no other inside it. No defined field holds an object.
func isFlat(raw []byte) bool {
	in := jsontext.NewDecoder(bytes.NewBuffer(raw))
	objects := 0
	for objects < 2 {
		token, err := in.ReadToken()
		if err != nil {
			return raw[0] == '{'
		}
		if token.Kind() == '{' {
			objects++
		}
	}
	return false
}
