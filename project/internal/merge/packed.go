package merge

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/component"
	"plinth/engine/schema"
)

// packedAt returns the component and the field of which a path in a plain entity is a packed entry, or nil.
func packedAt(types *schema.Set, path jsontext.Pointer) (component.Packed, string) {
	tokens := slices.Collect(path.Tokens())
	if len(tokens) != 4 || !components.Contains(path) {
		return nil, ""
	}
	t := types.Find(tokens[1])
	if t == nil {
		return nil, ""
	}
	packed, _ := t.New().(component.Packed)
	return packed, tokens[2]
}

// mergeCells merges three versions of a packed entry. The results differ only in the cells that are in conflict.
func mergeCells(p component.Packed, field string, base, mine, theirs value) (asMine, asTheirs value, ok bool) {
	b, m, t := unpack(p, field, base), unpack(p, field, mine), unpack(p, field, theirs)
	if b == nil || m == nil || t == nil {
		return "", "", false
	}
	for i := range b {
		switch b[i] {
		case m[i]:
			m[i] = t[i]
		case t[i]:
			t[i] = m[i]
		}
	}
	return pack(p, field, m), pack(p, field, t), true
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
