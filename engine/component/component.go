// Package component holds the built-in components, one to a file. Their
// defaults are left out of scene files, which makes them part of the format.
package component

import (
	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Sketcher is a component that can show its reach, such as a light's range.
type Sketcher interface {
	// Sketch draws the component of an entity whose space m maps into the world.
	Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style)
}

// EntitySketcher is like a Sketcher, for a component that draws what others of its entity say. That also shows while it is not selected.
type EntitySketcher interface {
	SketchEntity(b *debugdraw.Buffer, e *scene.Entity, m *geom.Affine, s debugdraw.Style)
}

// Focuser is a component that has too many entries for the inspector to show all.
type Focuser interface {
	// Focused returns a copy with those that belong to some of its handles. It may have entries that the component leaves out.
	Focused(handles []int) schema.Data
}

// Shaded is a component that can name a shader of the project's own.
type Shaded interface {
	ShaderInputs() (asset.ID, *asset.Inputs)
}

// Iconer is a component whose icon depends on its values.
type Iconer interface {
	Icon() string
}

// Checked is a component that can tell when it will not work. The inspector and the problems say why.
type Checked interface {
	Check(c scene.Context) error
}

// Defaulter is a component that begins with other values than its defaults on some entities, or in some scenes.
type Defaulter interface {
	// SetDefaults is called on a new one, when the designer adds it.
	SetDefaults(c scene.Context)
}

// Pinner is a component that can name something in a model by its index, which a re-export may give to something else.
type Pinner interface {
	// Pin puts names in place of indices. It is called on a copy, when the designer has chosen.
	Pin(c scene.Context)
	// PinnedBy reports whether changing that field, of any of the entity's components, is such a choice.
	PinnedBy(p schema.Path) bool
}

// Suggester is a component that knows which values make sense for a text field.
type Suggester interface {
	Suggest(c scene.Context, field string) []Suggestion
}

// Suggestion is one such value.
type Suggestion struct {
	Value, Title string
	Chosen       bool // the field stands for it, though it may say so in another way
}

// Poser is a component that poses its entity's Model. An entity shows the pose of its first.
type Poser interface {
	// Pose plays and places the pose. It may run in a task.
	Pose(f *pose.Pose)
}

// Icon returns the name of the icon that stands for an entity.
func Icon(e *scene.Entity) string {
	name := "empty"
	if e.IsInstance() {
		return "prefab"
	}
	for _, c := range e.Components {
		defined, _ := c.Data.(*Defined)
		switch iconer, ok := c.Data.(Iconer); {
		case ok:
			return iconer.Icon()
		case defined != nil && defined.Definition.Icon != "":
			return defined.Definition.Icon
		case defined != nil && name != "empty":
		case c.Type == LayerType, (c.Type == NoteType || c.Type == VariablesType) && name != "empty":
		case c.Type != MaterialType && c.Type.Icon != "":
			name = c.Type.Icon
		}
	}
	return name
}

// Packed is a component with a map of text in which each entry packs many cells, such as a strip of tiles. Merges go by those cells.
type Packed interface {
	// Unpack returns the cells of an entry of that field: always equally many, and all empty for "". It returns nil
	// if the field is not packed, or the text is damaged.
	Unpack(field, text string) []string
	// Pack undoes Unpack, for any choice among the cells that it has returned. An entry of "" is left out.
	Pack(field string, cells []string) string
}
