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

// Links calls visit for each entity that d names.
func (t *Type) Links(d Data, visit func(EntityID)) {
	if t.links {
		t.Value(d).each(Entity, func(v Value) {
			if id := v.Entity(); id != 0 {
				visit(id)
			}
		})
	}
}

// Relink returns d with each entity link that is a key of to replaced by its
// value: a copy if there is any such link, and otherwise d itself.
func (t *Type) Relink(d Data, to map[EntityID]EntityID) Data { return swapAll(t, d, Entity, to) }

// SwapAsset is like Relink for one asset.
func (t *Type) SwapAsset(d Data, from, to asset.ID) Data {
	return swapAll(t, d, Asset, map[asset.ID]asset.ID{from: to})
}

func swapAll[ID comparable](t *Type, d Data, kind Kind, to map[ID]ID) Data {
	found := false
	t.Value(d).each(kind, func(v Value) {
		_, listed := to[v.v.Interface().(ID)]
		found = found || listed
	})
	if found {
		d = t.Clone(d)
		t.Value(d).change(kind, func(v reflect.Value) {
			if id, listed := to[v.Interface().(ID)]; listed {
				v.Set(reflect.ValueOf(id))
			}
		})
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

// change is each for values that may be set.
func (v Value) change(kind Kind, visit func(reflect.Value)) {
	switch f := v.Field; f.Kind {
	case kind:
		visit(v.v)
	case Struct:
		for _, member := range f.Fields {
			v.Member(member).change(kind, visit)
		}
	case List:
		for i := range v.Len() {
			v.Index(i).change(kind, visit)
		}
	case Map:
		for key, entry := range v.v.Seq2() {
			entry = clone(entry)
			Value{f.Element, entry}.change(kind, visit)
			v.v.SetMapIndex(key, entry)
		}
	default:
	}
}
