package schema

import (
	"plinth/engine/asset"
)

// Assets calls visit for each asset that d names by its ID.
func (t *Type) Assets(d Data, visit func(asset.ID)) {
	t.Value(d).each(Asset, func(v Value) {
		if v.Field.Kind == Text {
			swapAssetsIn(v.Text(), func(id asset.ID) asset.ID {
				visit(id)
				return id
			})
		} else if id := v.Asset(); id != "" {
			visit(id)
		}
	})
}

// HasLinks reports whether the component can name an entity.
func (t *Type) HasLinks() bool { return t.links }

// Links calls visit for each entity that d names by its ID.
func (t *Type) Links(d Data, visit func(EntityID)) {
	if !t.links {
		return
	}
	t.Value(d).each(Entity, func(v Value) {
		if v.Field.Kind == Text {
			swapLinksIn(v.Text(), func(id EntityID) EntityID {
				visit(id)
				return id
			})
		} else if id := v.Entity(); id != 0 && id != Other {
			visit(id)
		}
	})
}

// Relink returns d with each entity link that is a key of to replaced by its value: a copy if there is any
// such link, and otherwise d itself. Zero cuts a link: where an empty one has a meaning, it becomes [NoTarget].
func (t *Type) Relink(d Data, to map[EntityID]EntityID) Data {
	found := false
	t.Links(d, func(id EntityID) {
		_, listed := to[id]
		found = found || listed
	})
	if !found {
		return d
	}
	d = t.Clone(d)
	t.Value(d).change(Entity, func(v Value) {
		swap := func(id EntityID) EntityID {
			next, listed := to[id]
			switch {
			case !listed || id == 0:
				return id
			case next == 0 && (v.Field.Unset != "" || v.Field.Kind == Text):
				return NoTarget
			}
			return next
		}
		if v.Field.Kind == Text {
			v.v.SetString(swapLinksIn(v.Text(), swap))
		} else {
			v.v.SetUint(uint64(swap(v.Entity())))
		}
	})
	return d
}

// SwapAsset is like Relink for one asset.
func (t *Type) SwapAsset(d Data, from, to asset.ID) Data {
	found := false
	t.Assets(d, func(id asset.ID) { found = found || id == from })
	if !found {
		return d
	}
	swap := func(id asset.ID) asset.ID {
		if id == from {
			return to
		}
		return id
	}
	d = t.Clone(d)
	t.Value(d).change(Asset, func(v Value) {
		if v.Field.Kind == Text {
			v.v.SetString(swapAssetsIn(v.Text(), swap))
		} else {
			v.v.SetString(string(swap(v.Asset())))
		}
	})
	return d
}

// swapLinksIn replaces the entities in a text that [NamesValue], where each is @ and its ID.
func swapLinksIn(text string, swap func(EntityID) EntityID) string {
	return swapIDs(text, func(digits string, marked bool) string {
		id, err := ParseEntityID(digits)
		if err != nil || !marked {
			return digits
		}
		return swap(id).String()
	})
}

// swapAssetsIn is swapLinksIn for assets, whose IDs have no @.
func swapAssetsIn(text string, swap func(asset.ID) asset.ID) string {
	return swapIDs(text, func(digits string, marked bool) string {
		if marked {
			return digits
		}
		return string(swap(asset.ID(digits)))
	})
}

// HasTypedValues reports whether the component has a text that [NamesValue], as an action does.
func (t *Type) HasTypedValues() bool { return t.typed }

// typedValue is no field's Kind. It lets a search ask for the texts that NamesValue.
const typedValue = Map + 1

// is reports whether a value of f is, or can spell, one of that kind.
func (f *Field) is(kind Kind) bool {
	if f.Kind == Text && f.Names == NamesValue {
		return kind == typedValue || kind == Entity || kind == Asset
	}
	return f.Kind == kind
}

// holds reports whether a value of that kind can occur in f.
func (f *Field) holds(kind Kind) bool {
	for _, member := range f.Fields {
		if member.holds(kind) {
			return true
		}
	}
	return f.is(kind) || f.Element != nil && f.Element.holds(kind)
}

func (v Value) each(kind Kind, visit func(Value)) {
	switch f := v.Field; {
	case f.is(kind):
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
func (v Value) change(kind Kind, visit func(Value)) {
	switch f := v.Field; {
	case f.is(kind):
		visit(v)
	case !f.holds(kind):
	case f.Kind == Struct:
		for _, member := range f.Fields {
			v.Member(member).change(kind, visit)
		}
	case f.Kind == List:
		for i := range v.Len() {
			v.Index(i).change(kind, visit)
		}
	case f.Kind == Map:
		for key, entry := range v.v.Seq2() {
			entry = clone(entry)
			Value{f.Element, entry}.change(kind, visit)
			v.v.SetMapIndex(key, entry)
		}
	}
}
