package reference

import (
	"slices"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

func isTypedValue(f *schema.Field) bool { return f.Names == schema.NamesValue }

// Pin returns a record whose actions' values hold IDs in place of the names and paths that were typed, so that
// they follow like any link; or e itself. What names does not find stays as it is. Overrides are pinned too.
func Pin(e *scene.Entity, types *schema.Set, names Names) *scene.Entity {
	if !mayHoldValues(e) {
		return e
	}
	return walker{types: types, only: isTypedValue, to: names.pin}.record(e)
}

func mayHoldValues(e *scene.Entity) bool {
	if e.Prefab != nil && len(e.Prefab.Overrides) > 0 {
		return true
	}
	return slices.ContainsFunc(e.Components, func(c scene.Component) bool { return c.Type.HasTypedValues() })
}

// Pinned reports whether a reference is an ID already.
func (r Ref) Pinned() bool {
	if !r.Typed {
		return true
	}
	if r.Kind == Asset {
		return schema.IsID(r.Name) || asset.ID(r.Name).Builtin()
	}
	_, pinned := pinnedEntity(r.Name)
	return pinned && schema.IsID(r.Name[1:])
}

func (n Names) pin(r Ref) string {
	switch {
	case r.Pinned():
	case r.Kind == Entity && r.Name == schema.NoTargetName:
		return n.EntityName(schema.NoTarget)
	case r.Kind == Entity:
		if id, err := n.FindEntity(r.Name); err == nil {
			return n.EntityName(id)
		}
	default:
		if id, err := n.FindAsset(r.Name, r.Field.Wants); err == nil {
			return n.AssetName(id)
		}
	}
	return r.Name
}

// HasUnpinnedEntities reports whether an action of a component names an entity by its name or its path,
// or may come to, as the field that it sets is not known now.
func HasUnpinnedEntities(c scene.Component, types *schema.Set) (found bool) {
	w := walker{types: types, only: leadsToText}
	w.to = func(r Ref) string {
		found = found || r.Kind == Entity && !r.Pinned() || r.Kind == Field && w.fieldAt(r.Name) == nil
		return r.Name
	}
	w.component(c)
	return found
}

// PinEdited is [Pin] for the actions of one component that an edit has made or changed. Before may be nil.
func PinEdited(c scene.Component, before schema.Data, types *schema.Set, names Names) schema.Data {
	old := map[[2]string]bool{}
	w := walker{types: types, only: isTypedValue, to: func(r Ref) string { return r.Name }}
	if before != nil {
		w.skip = func(field, value string) bool {
			old[[2]string{field, value}] = true
			return true
		}
		w.component(scene.Component{Type: c.Type, Data: before})
	}
	w.to = names.pin
	w.skip = func(field, value string) bool { return old[[2]string{field, value}] }
	return w.component(c)
}

// PinChanged is [Pin] for the entities that a component names by what an edit has just made untrue or ambiguous.
func PinChanged(c scene.Component, types *schema.Set, before, after Names) schema.Data {
	return walker{types: types, only: isTypedValue, to: func(r Ref) string {
		if r.Kind != Entity || r.Pinned() {
			return r.Name
		}
		was := before.pin(r)
		if was == r.Name || was == after.pin(r) {
			return r.Name
		}
		return was
	}}.component(c)
}

// Spelled undoes [Pin] for people to read: it returns a component whose actions' values hold names.
// An entity that is missing keeps its ID.
func Spelled(c scene.Component, types *schema.Set, names schema.Names) schema.Data {
	if !c.Type.HasTypedValues() {
		return c.Data
	}
	return walker{types: types, only: isTypedValue, to: func(r Ref) string {
		if !r.Typed || !r.Pinned() {
			return r.Name
		}
		if r.Kind == Asset {
			return names.AssetName(asset.ID(r.Name))
		}
		id, _ := pinnedEntity(r.Name)
		if id == schema.NoTarget {
			return schema.NoTargetName
		}
		if name := names.EntityName(id); name != "" {
			return name
		}
		return r.Name
	}}.component(c)
}
