package schema

// Carry returns a copy of onto that has what changed between from and to, and
// otherwise its own values. It goes by axis, member and map entry; a list is one value.
func (t *Type) Carry(onto, from, to Data) Data {
	result := t.Clone(onto)
	carry(t.Value(result), t.Value(from), t.Value(to))
	if !t.keepsSame(from, to) {
		v, source := valuesOf(result), valuesOf(to)
		v.read, v.text, v.members = source.read, source.text, source.members
	}
	return result
}

func carry(onto, from, to Value) {
	switch f := onto.Field; {
	case from.Equal(to):
	case f.Kind == Struct || f.Kind == Vector:
		for _, member := range f.Fields {
			carry(onto.Member(member), from.Member(member), to.Member(member))
		}
	case f.Kind == Map:
		for key := range from.Entries() {
			if !to.entry(key).v.IsValid() {
				onto.setEntry(key, Value{})
			}
		}
		for key, entry := range to.Entries() {
			if old := from.entry(key); !old.v.IsValid() || !old.Equal(entry) {
				onto.setEntry(key, Value{entry.Field, clone(entry.v)})
			}
		}
	default:
		onto.v.Set(clone(to.v))
	}
}
