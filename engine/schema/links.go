package schema

import (
	"reflect"

	"plinth/engine/asset"
)

// Assets calls visit for each asset that d names.
func (t *Type) Assets(d Data, visit func(asset.ID)) {
	t.Value(d).each(Asset, func(v Value) {
		if id := v.Asset(); id != "" {
			visit(id)
		}
	})
}

// HasLinks reports whether the component can name an entity.
func (t *Type) HasLinks() bool { return t.links }

// Relink returns d with each entity link that is a key of to replaced by its
// value: a copy if there is any such link, and otherwise d itself.
func (t *Type) Relink(d Data, to map[EntityID]EntityID) Data {
	found := false
	t.Value(d).each(Entity, func(v Value) { found = found || to[v.Entity()] != 0 })
	if found {
		d = t.Clone(d)
		t.Value(d).relink(to)
	}
	return d
}

// holds reports whether a value of that kind can occur in f.
func (f *Field) holds(kind Kind) bool {
	for _, member := range f.Fields {
		if member.holds(kind) {
			return true
		}
	}
	return f.Kind == kind || f.Element != nil && f.Element.holds(kind)
}

func (v Value) each(kind Kind, visit func(Value)) {
	switch f := v.Field; {
	case f.Kind == kind:
		visit(v)
	case !f.holds(kind):
	case f.Kind == Struct:
		for _, member := range f.Fields {
			v.Member(member).each(kind, visit)
		}
	default:
		for _, element := range v.v.Seq2() {
			Value{f.Element, element}.each(kind, visit)
		}
	}
}

func (v Value) relink(to map[EntityID]EntityID) {
	switch f := v.Field; f.Kind {
	case Entity:
		if id := to[v.Entity()]; id != 0 {
			v.v.Set(reflect.ValueOf(id))
		}
	case Struct:
		for _, member := range f.Fields {
			v.Member(member).relink(to)
		}
	case List:
		for i := range v.Len() {
			v.Index(i).relink(to)
		}
	case Map:
		for key, entry := range v.v.Seq2() {
			entry = clone(entry)
			Value{f.Element, entry}.relink(to)
			v.v.SetMapIndex(key, entry)
		}
	default:
	}
}
