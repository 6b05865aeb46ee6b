// Package inspector turns a selection and its schemas into rows, and a changed
// cell into an edit. It touches neither ImGui nor OpenGL.
package inspector

import (
	"cmp"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/rules"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// Sheet is what the inspector shows for a selection; without one, the scene's settings.
type Sheet struct {
	Count           int // of selected entities
	Icon            string
	Color           geom.Color // that a definition gives it, or zero
	Name            Shared[string]
	Visible, Locked Shared[bool]
	Sections        []Section      // the components that all of them have
	Partial         []*schema.Type // those that only some have
	Addable         []*schema.Type // those that some lack
	Unknown         []string       // the active entity's components that this build only keeps

	Asset asset.File // the document that it shows in place of a selection, or zero

	untried []*asset.Shader
}

// Outdated reports whether the sheet was made before a renderer found the inputs of a shader in it, as one now has.
func (s *Sheet) Outdated() bool {
	return slices.ContainsFunc(s.untried, func(shader *asset.Shader) bool { return shader.Tried })
}

// Shared is the active entity's value, and whether another's differs.
type Shared[T comparable] struct {
	Value T
	Mixed bool
}

func (s *Shared[T]) see(other T) { s.Mixed = s.Mixed || other != s.Value }

// Section is one component.
type Section struct {
	Type    *schema.Type
	Color   geom.Color // of its definition, or zero
	Rows    []Row
	Problem error         // why it has no effect, or nil
	Kept    []schema.Kept // the active entity's values that its definition has no place for
}

// Inspect reads every selected entity, so keep the result until the document's version changes.
func Inspect(d *edit.Document) Sheet {
	s := d.Selection()
	if d.EditedAsset() != "" {
		return assetSheet(d)
	} else if len(s.Slots) == 0 {
		return settings(d)
	}
	active := d.World.Entity(s.Active)
	sheet := Sheet{
		Count: len(s.Slots), Icon: component.Icon(active), Unknown: content.UnknownComponents(active),
		Name: Shared[string]{Value: active.Name}, Visible: Shared[bool]{Value: !active.Hidden}, Locked: Shared[bool]{Value: active.Locked},
	}
	sheet.Color, _ = component.Color(active)
	witnesses, lists := survey(d, &sheet)
	present := componentsOf(d, lists)
	for _, t := range d.Scene.Types().Types() {
		if t.Setting {
			continue
		}
		all := present[t]
		if len(all) < len(lists) {
			sheet.Addable = append(sheet.Addable, t)
			if len(all) > 0 {
				sheet.Partial = append(sheet.Partial, t)
			}
			continue
		}
		section, at := Section{Type: t}, len(sheet.Sections)
		switch t {
		case scene.TransformType:
			all, at = witnesses, 0
		case component.ModelType:
			section.Problem, at = renderable.Of(d.World).Problem(s.Active), 0 // its Material reads better after it
		}
		if _, ok := all[0].(component.Generator); ok && active.Component(component.ModelType) == nil {
			section.Problem, at = renderable.Of(d.World).Problem(s.Active), 0
		}
		if t == rules.Type && active.Component(component.ModelType) != nil { // above the long sections of its looks
			at = 0
		}
		if defined, ok := all[0].(*component.Defined); ok {
			section.Color = defined.Definition.Color
		}
		b := builder{all: all, context: d.World.Context(s.Active), selection: s, world: d.World}
		if checked, ok := all[0].(component.Checked); ok {
			b.problem = checked.Check(b.context)
		}
		b.focus(t)
		b.members(t.Path(), 0)
		section.Rows, section.Kept = b.rows, t.Kept(all[0])
		section.Problem, sheet.untried = cmp.Or(section.Problem, b.problem), append(sheet.untried, b.untried...)
		sheet.Sections = slices.Insert(sheet.Sections, at, section)
	}
	return sheet
}

// componentsOf sorts those of some entities by their types.
func componentsOf(d *edit.Document, entities []*scene.Entity) map[*schema.Type][]schema.Data {
	all := map[*schema.Type][]schema.Data{scene.TransformType: make([]schema.Data, len(entities))}
	for _, e := range entities {
		for _, c := range e.Components {
			all[c.Type] = append(all[c.Type], d.Spelled(c.Type, c.Data))
		}
	}
	return all
}

// assetSheet is that of the document that is being edited.
func assetSheet(d *edit.Document) Sheet {
	f := asset.File{ID: d.EditedAsset(), Path: d.World.Assets.Path(d.EditedAsset())}
	f.Kind = content.KindOf(f.Path)
	section := Section{Type: cmp.Or(content.DocumentKindOf(f.Kind), content.Materials).Type}
	b := builder{context: d.World.Context(scene.Root)}
	m, err := d.World.Assets.Value(f.ID, f.Kind)
	if err == nil {
		b.all = []schema.Data{m}
		b.members(section.Type.Path(), 0)
	}
	section.Rows, section.Problem = b.rows, cmp.Or(err, b.problem)
	return Sheet{Asset: f, Sections: []Section{section}, untried: b.untried}
}

// settings is the sheet of the scene itself.
func settings(d *edit.Document) (sheet Sheet) {
	for _, t := range schema.Types() {
		if t.Setting && t != component.BookmarksType && (!d.World.Is2D() || !slices.Contains(lighting3D, t)) { // bookmarks have their menu
			b := builder{all: []schema.Data{d.Scene.Setting(t)}, context: d.World.Context(scene.Root)}
			b.members(t.Path(), 0)
			at := len(sheet.Sections)
			if t == component.SkyType {
				at = 0
			}
			sheet.Sections = slices.Insert(sheet.Sections, at, Section{Type: t, Rows: b.rows})
		}
	}
	return sheet
}

// survey reduces the selection to what tells its entities apart, the active
// one first: a few transforms that show each axis that differs, and one entity
// for each distinct list of components.
func survey(d *edit.Document, sheet *Sheet) (transforms []schema.Data, lists []*scene.Entity) {
	active := d.World.Entity(d.Selection().Active)
	transforms, lists = []schema.Data{&active.Transform}, []*scene.Entity{active}
	seen, differs := map[*scene.Component]bool{listOf(active): true}, 0
	for _, slot := range d.Selection().Slots {
		e := d.Scene.At(slot)
		sheet.Name.see(e.Name)
		sheet.Visible.see(!e.Hidden)
		sheet.Locked.see(e.Locked)
		if axes := differingAxes(d.World.Local(slot), d.World.Local(d.Selection().Active)); axes&^differs != 0 {
			differs, transforms = differs|axes, append(transforms, &d.World.Entity(slot).Transform)
		}
		if list := listOf(e); !seen[list] {
			seen[list], lists = true, append(lists, e)
		}
	}
	return transforms, lists
}

func listOf(e *scene.Entity) *scene.Component {
	if len(e.Components) == 0 {
		return nil
	}
	return &e.Components[0]
}

func differingAxes(a, b *scene.Transform) (bits int) {
	for i := range 3 {
		for field, differs := range [3]bool{a.Position[i] != b.Position[i], a.Rotation[i] != b.Rotation[i], a.Scale[i] != b.Scale[i]} {
			if differs {
				bits |= 1 << (3*field + i)
			}
		}
	}
	return bits
}

// lighting3D are the settings that a 2D scene does without.
var lighting3D = []*schema.Type{component.SkyType, component.AmbientType, component.FogType, component.PostType}
