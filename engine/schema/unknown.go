package schema

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxNesting is how deep lists and objects may lie in an unknown member.
const MaxNesting = 1000

// ErrNesting refuses JSON that goes deeper than [MaxNesting].
var ErrNesting = fmt.Errorf("lists and objects are nested past the limit of %d deep", MaxNesting)

// Unknown is a member of a JSON object that this build has no field for. It is
// kept so that it can be written back.
type Unknown struct {
	In   string // the path of the object that holds it, such as "Light"
	Name string
	JSON string // compact
}

// ReadUnknown keeps the next value as the member name of the object at path.
func ReadUnknown(in *jsontext.Decoder, path, name string) (Unknown, error) {
	raw, err := in.ReadValue()
	if err == nil && nestsTooDeep(raw) {
		err = ErrNesting
	}
	if err == nil {
		raw = raw.Clone()
		err = raw.Compact()
	}
	return Unknown{path, name, string(raw)}, err
}

func nestsTooDeep(valid []byte) bool {
	if len(valid) <= 2*MaxNesting {
		return false
	}
	in := jsontext.NewDecoder(bytes.NewBuffer(valid), jsontext.AllowDuplicateNames(true))
	for in.StackDepth() <= MaxNesting {
		if _, end := in.ReadToken(); end != nil {
			return false
		}
	}
	return true
}

// EqualUnknown reports whether two lists of members say the same, however a
// formatter has ordered their keys or escaped their text.
func EqualUnknown(a, b []Unknown) bool {
	return len(a) == len(b) && (slices.Equal(a, b) || slices.Equal(canonical(a), canonical(b)))
}

func canonical(members []Unknown) []Unknown {
	members = slices.Clone(members)
	for i, u := range members {
		if value := jsontext.Value(u.JSON); value.Format(jsontext.ReorderRawObjects(true)) == nil {
			members[i].JSON = string(value)
		}
	}
	slices.SortFunc(members, func(a, b Unknown) int { return cmp.Or(cmp.Compare(a.In, b.In), cmp.Compare(a.Name, b.Name)) })
	return members
}
