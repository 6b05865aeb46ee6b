package inspector

import (
	"plinth/engine/action"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/project/edit"
)

// variableFields has a field for each kind of variable, in the order of the kinds.
var variableFields = schema.Describe("Variable", struct {
	Number float64
	Bool   bool
	Text   string
}{}).Fields()

// variableCell makes c one with the widget for a variable's value.
func variableCell(c Cell, v variable.Value, put func(variable.Value) edit.Op) Cell {
	f := variableFields[v.Kind()]
	c.Path.Field = f
	switch v.Kind() {
	case variable.Number:
		c.Value, c.put = f.Of(v.Number()), func(v schema.Value) edit.Op { return put(variable.OfNumber(v.Number())) }
	case variable.Bool:
		c.Value, c.put = f.Of(v.True()), func(v schema.Value) edit.Op { return put(variable.OfBool(v.Bool())) }
	case variable.Text:
		c.Value, c.put = f.Of(v.String()), func(v schema.Value) edit.Op { return put(variable.OfText(v.Text())) }
	}
	return c
}

// valueCells returns those of the field that an action changes, which write into its value. They are nil if only text can show that.
func (b *builder) valueCells(at schema.Path, a *action.Action) []Cell {
	write := func(text string) edit.Op { return edit.Set(at, at.Field.Of(text)) }
	if name := a.SetsVariable(); name != "" {
		old, _ := b.world.Scope(b.targetOf(a)).Get(name)
		if v := variable.Parse(a.Value); old.Kind() == variable.Bool && v.Kind() == variable.Bool {
			return []Cell{variableCell(Cell{Path: at}, v, func(v variable.Value) edit.Op { return write(v.JSON()) })}
		}
		return nil
	}
	p, v, err := a.Assignment(b.context)
	if err != nil || p.Field.Kind == schema.Struct || p.Field.Element != nil || p.Field.Literal {
		return nil
	}
	whole := Cell{Path: at, Value: v, put: func(v schema.Value) edit.Op { return write(action.Spell(v)) }}
	whole.Path.Field = p.Field
	if a.By && a.Uses("by") && p.Field.Kind != schema.Vector { // an offset may lie outside the field's range
		whole.Path.Field = variableFields[variable.Number]
	}
	if p.Field.Kind != schema.Vector {
		whole.Options = options(b.world.Context(b.targetOf(a)), p)
		return []Cell{whole}
	}
	var cells []Cell
	for i, axis := range p.Field.Fields {
		cells = append(cells, Cell{Path: whole.Path.Member(axis), Value: v.Member(axis), put: func(x schema.Value) edit.Op {
			vector := v.Vec3()
			vector[i] = x.Number()
			if len(p.Field.Fields) == 2 {
				return whole.put(p.Field.Of(vector.Vec2()))
			}
			return whole.put(p.Field.Of(vector))
		}})
	}
	return cells
}

// options lists the choices of a field of c.Entity, or the texts that make sense for it.
func options(c scene.Context, p schema.Path) (all []component.Suggestion) {
	if suggester, ok := c.Entity.Component(p.Type).(component.Suggester); ok && p.Field.Kind == schema.Text {
		for _, s := range suggester.Suggest(c, p.Field.Name) {
			all = append(all, component.Suggestion{Value: s.Value, Title: s.Title})
		}
	}
	for _, choice := range p.Field.Choices {
		all = append(all, component.Suggestion{Value: choice, Title: capitalized(choice)})
	}
	return all
}

// Keyable lists the fields of an entity that actions and keys are for: those that have one widget, each followed by its axes.
func Keyable(e *scene.Entity, assets *asset.Library) (paths []schema.Path) {
	for _, t := range e.Types() {
		v := t.Value(component.WithDefaults(e.Component(t), assets))
		for _, f := range t.Fields() {
			switch p := t.Path().Member(f); {
			case f.Kind == schema.Map && f.Element.Literal:
				for name := range v.Member(f).Entries() {
					paths = append(paths, p.Entry(name))
				}
			case f.Element == nil && f.Kind != schema.Struct && f.Show != "none" && v.Uses(f):
				paths = append(paths, p)
				for _, axis := range f.Fields {
					paths = append(paths, p.Member(axis))
				}
			}
		}
	}
	return paths
}
