package component

import (
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
)

// Variables are an entity's own. It and its descendants see them in place of the project's of the same names.
type Variables struct {
	Values map[string]schema.Literal `help:"By name: a number, true or false, or text."`
}

// VariablesType is the schema of [Variables].
var VariablesType = schema.Register(Variables{},
	schema.Info{Help: "Variables of this entity and what is below it, so that each instance of a prefab has its own.", Icon: "variable"})

// Check tells of a name that no rule could use.
func (v *Variables) Check(scene.Context) error {
	for _, name := range slices.Sorted(maps.Keys(v.Values)) {
		if err := variable.CheckName(name); err != nil {
			return err
		}
	}
	return nil
}

// Scope is the variables that one entity sees: its own, its ancestors', and the project's.
type Scope struct {
	Scene   *scene.Scene
	Slot    scene.Slot
	Project *variable.Table
}

// Owner returns the nearest entity that has a variable of that name, or else Root.
func (s Scope) Owner(name string) scene.Slot {
	for slot := s.Slot; slot != scene.Root && s.Scene.At(slot) != nil; slot = s.Scene.Parent(slot) {
		if own := scene.Get[Variables](s.Scene.At(slot)); own != nil && own.Values[name] != "" {
			return slot
		}
	}
	return scene.Root
}

// Get is a [variable.Lookup].
func (s Scope) Get(name string) (variable.Value, bool) {
	if owner := s.Owner(name); owner != scene.Root {
		return scene.Get[Variables](s.Scene.At(owner)).Values[name].Value(), true
	}
	return s.Project.Get(name)
}

// Names lists them, sorted.
func (s Scope) Names() []string {
	names := s.Project.Names()
	for slot := s.Slot; slot != scene.Root && s.Scene.At(slot) != nil; slot = s.Scene.Parent(slot) {
		if own := scene.Get[Variables](s.Scene.At(slot)); own != nil {
			names = slices.AppendSeq(names, maps.Keys(own.Values))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Defaulted is a component with a map whose entries an asset declares, and which stores only those that have been set.
type Defaulted interface {
	// WithDefaults returns a copy that has them all.
	WithDefaults(*asset.Library) schema.Data
}

// WithDefaults returns any component as it is read: see [Defaulted].
func WithDefaults(data schema.Data, assets *asset.Library) schema.Data {
	if d, ok := data.(Defaulted); ok {
		return d.WithDefaults(assets)
	}
	return data
}
