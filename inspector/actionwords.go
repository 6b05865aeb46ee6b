package inspector

import (
	"cmp"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/project/edit"
)

func (b *builder) actionWords(p schema.Path, a *action.Action) (words []Word) {
	kind := action.KindOf(a.Do)
	if kind == nil {
		return nil
	}
	for text := range strings.FieldsSeq(wordsOf(kind)) {
		name := strings.Trim(text, "{}")
		if name == text || p.Field.Member(name) == nil {
			words = append(words, Word{Text: text})
		} else {
			words = append(words, b.blank(p, a, name))
		}
	}
	if a.SetsVariable() == "" && a.Do != action.Add || a.Target != 0 {
		return words
	}
	if i := slices.IndexFunc(words, func(w Word) bool { return w.Text == "of" && w.Menu == nil }); i >= 0 { // a variable needs no owner
		return slices.Delete(words, i, min(i+2, len(words)))
	}
	return words
}

// blank is the widget for one field of an action.
func (b *builder) blank(p schema.Path, a *action.Action, name string) Word {
	w := b.word(p, name, name)
	switch kind := action.KindOf(a.Do); {
	case name == "field" && a.Uses("value") || name == "variable":
		w = Word{Text: cmp.Or(a.SetsVariable(), "choose…"), Menu: &Menu{Name: NameOf(member(p, name)), Items: func(search string) []MenuItem { return b.subjectItems(p, *a, search) }}}
		if field, err := action.ParseField(b.context.Scene.Types(), a.Field); err == nil && a.SetsVariable() == "" {
			w.Text = strings.TrimPrefix(field.Label(), "Transform ")
		}
	case name == "by":
		by := w.Cells[0]
		w = Word{Text: "to", Menu: &Menu{Name: NameOf(by.Path), Short: true, Items: func(string) []MenuItem {
			return []MenuItem{{Title: "to", Op: by.Set(by.Path.Field.Of(false))}, {Title: "by", Op: by.Set(by.Path.Field.Of(true))}}
		}}}
		if a.By {
			w.Text = "by"
		}
	case name == "value" && (a.Uses("field") || a.Uses("variable")):
		if cells := b.valueCells(member(p, name), a); cells != nil {
			w.Cells = cells
		}
	case name == "name" && kind.Names != nil:
		for _, each := range kind.Names(b.world.Context(b.targetOf(a))) {
			w.Cells[0].Options = append(w.Cells[0].Options, component.Suggestion{Value: each, Title: each})
		}
	}
	return w
}

// targetOf takes the player for the other, and the entity itself for what is missing.
func (b *builder) targetOf(a *action.Action) scene.Slot {
	if a.Target == schema.Other {
		return cmp.Or(b.world.First(schema.Implementing[component.Character]()...), b.selection.Active)
	}
	if a.Target != 0 && b.context.Scene.Get(a.Target) != nil {
		return b.context.Scene.Slot(a.Target)
	}
	return b.selection.Active
}

// subjectItems offers the variables and the fields that an action can change, each with a value to begin from.
func (b *builder) subjectItems(p schema.Path, a action.Action, search string) (items []MenuItem) {
	target := b.targetOf(&a)
	scope, e := b.world.Scope(target), b.world.Entity(target)
	offer := func(item MenuItem, next action.Action) {
		item.Op = edit.Op{Label: "Change an action", Run: edit.Set(p, p.Field.Of(next)).Run}
		items = append(items, item)
	}
	offerVariable := func(item MenuItem, name string, v variable.Value) {
		next := a
		next.Variable, next.Field, item.Icon = name, "", "variable"
		if a.Do != action.Add {
			next.Value = cmp.Or(map[variable.Kind]string{variable.Bool: "true"}[v.Kind()], v.String())
		}
		if a.Uses("variable") && (a.Do != action.Add || v.Kind() == variable.Number) {
			offer(item, next)
		}
	}
	for _, name := range scope.Names() {
		v, _ := scope.Get(name)
		offerVariable(MenuItem{Title: name, Detail: "variable"}, name, v)
	}
	for _, field := range Keyable(e, b.context.Assets) {
		next := a
		v, _ := field.Get(component.WithDefaults(e.Component(field.Type), b.context.Assets)) // Keyable has found it there
		next.Variable, next.Field = "", field.String()
		next.By = a.By && field.Type == scene.TransformType
		if next.By {
			v = field.Field.Zero()
		}
		next.Value = action.Spell(v)
		if a.Uses("field") {
			offer(MenuItem{Title: field.Label(), Icon: field.Type.Icon}, next)
		}
	}
	if _, known := scope.Get(search); !known && variable.CheckName(search) == nil {
		for _, first := range []variable.Value{variable.OfNumber(0), variable.OfBool(false)} {
			offerVariable(MenuItem{Title: "New variable " + search, Detail: first.Kind().String(), Command: "var " + search + " " + first.JSON()}, search, first)
		}
	}
	return items
}
