// Package reference finds and rewrites all that a record refers to: scenes, prefabs, assets, entities
// and fields. One walk over the schemas serves components, settings, overrides and conflicts, in a
// record's stored or resolved form. It changes no record and touches no files.
package reference

import (
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

// Kind is what a reference leads to.
type Kind uint8

// The kinds, with what [Ref.Name] holds for each.
const (
	Scene  Kind = iota // its name
	Prefab             // its name
	Asset              // its ID
	Entity             // its ID
	Field              // a path, such as Door.speed
	// AnyID is what looks like an asset's or an entity's ID, in a value whose field is not known.
	AnyID
)

// Ref is one reference. An empty link is none.
type Ref struct {
	Kind Kind
	Name string
	// Typed marks an entity or an asset in an action's value. Name is then as it is typed in the console:
	// a name or a path, or once it is [Pin]ned an asset's ID, or @ and an entity's.
	Typed bool
	// Field is the one that takes the reference, or nil.
	Field *schema.Field
}

// Visit calls visit for each reference in a record.
func Visit(e *scene.Entity, types *schema.Set, visit func(Ref)) {
	Rewrite(e, types, func(r Ref) string {
		visit(r)
		return r.Name
	})
}

// Rewrite returns a record in which each reference has the name that to gives it, or e itself if all keep theirs.
// It encodes each field that can hold one, so it is no work for every frame.
func Rewrite(e *scene.Entity, types *schema.Set, to func(Ref) string) *scene.Entity {
	return walker{types: types, to: to}.record(e)
}

// RenameScene returns a record whose references to one scene have its new name, or e itself.
func RenameScene(e *scene.Entity, types *schema.Set, old, name string) *scene.Entity {
	return walker{types: types, only: leadsToText, to: func(r Ref) string {
		if r.Kind == Scene && spelling.Same(strings.TrimSpace(r.Name), old) {
			return name
		}
		return r.Name
	}}.record(e)
}

// RenamePrefab is like [RenameScene]. The names are without the folder.
func RenamePrefab(e *scene.Entity, old, name string) *scene.Entity {
	if e.Prefab == nil && len(e.Unknown) == 0 && !mayHoldValues(e) {
		return e
	}
	return walker{only: leadsToText, to: func(r Ref) string {
		if r.Kind == Prefab && spelling.Same(r.Name, old) {
			return name
		}
		return r.Name
	}}.record(e)
}

// RenameField is like [RenameScene] for a field of a defined component: its values, its overrides, its conflicts and the actions
// that set it. Types may be from before or after the renaming, or nil. A kept value that has the new name gets the old one.
func RenameField(e *scene.Entity, types *schema.Set, component, old, name string) *scene.Entity {
	return walker{types: types.Shadowing(component), only: leadsToText, to: func(r Ref) string {
		if r.Kind != Field {
			return r.Name
		}
		steps := strings.SplitN(strings.TrimSpace(r.Name), ".", 3)
		if len(steps) < 2 || !strings.EqualFold(steps[0], component) || !strings.EqualFold(steps[1], old) {
			return r.Name
		}
		steps[1] = name
		return strings.Join(steps, ".")
	}}.record(e)
}
