package merge

import (
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/component"
	"plinth/engine/schema"
)

// entryMerger merges three versions of a map's entry. The results differ only in the parts that are in conflict.
type entryMerger func(base, mine, theirs value) (asMine, asTheirs value, ok bool)

// entryMergerAt returns nil unless a path in a plain entity is an entry that is packed, or a point.
func entryMergerAt(types *schema.Set, path jsontext.Pointer) entryMerger {
	tokens := slices.Collect(path.Tokens())
	if len(tokens) != 4 || !components.Contains(path) {
		return nil
	}
	t := types.Find(tokens[1])
	if t == nil {
		return nil
	}
	if f := t.Path().Field.Member(tokens[2]); f != nil && f.Kind == schema.Map && f.Element.Kind == schema.Vector {
		return mergeAxes
	}
	packed, ok := t.New().(component.Packed)
	if !ok {
		return nil
	}
	return func(base, mine, theirs value) (asMine, asTheirs value, ok bool) {
		field := tokens[2]
		b, m, t := unpack(packed, field, base), unpack(packed, field, mine), unpack(packed, field, theirs)
		if !exchange(b, m, t) {
			return "", "", false
		}
		return pack(packed, field, m), pack(packed, field, t), true
	}
}

// exchange gives each side the cells that only the other has changed. It is false unless all have the same cells.
func exchange[T comparable](base, mine, theirs []T) bool {
	if base == nil || len(mine) != len(base) || len(theirs) != len(base) {
		return false
	}
	for i := range base {
		switch base[i] {
		case mine[i]:
			mine[i] = theirs[i]
		case theirs[i]:
			theirs[i] = mine[i]
		}
	}
	return true
}

// mergeAxes lets two people move the two walls that meet at one corner.
func mergeAxes(base, mine, theirs value) (asMine, asTheirs value, ok bool) {
	var axes [3][]float64
	for i, point := range [3]value{base, mine, theirs} {
		if json.Unmarshal([]byte(point), &axes[i]) != nil {
			return "", "", false
		}
	}
	spell := func(point []float64) value {
		text := []byte("[")
		for i, x := range point {
			text = schema.AppendNumber(append(text, ","[:min(i, 1)]...), x)
		}
		return value(append(text, ']'))
	}
	ok = exchange(axes[0], axes[1], axes[2])
	return spell(axes[1]), spell(axes[2]), ok
}

func unpack(p component.Packed, field string, entry value) []string {
	if entry == "" || entry == null {
		return p.Unpack(field, "")
	}
	text, err := jsontext.AppendUnquote(nil, entry)
	if err != nil {
		return nil
	}
	return p.Unpack(field, string(text))
}

func pack(p component.Packed, field string, cells []string) value {
	text := p.Pack(field, cells)
	if text == "" {
		return ""
	}
	return value(schema.AppendText(nil, text))
}
