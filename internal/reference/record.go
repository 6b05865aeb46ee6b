package reference

import (
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// walker's methods return what they are given if no reference in it changes.
type walker struct {
	types *schema.Set
	to    func(Ref) string
	only  func(*schema.Field) bool // the fields that are worth encoding; nil for all that hold a reference
	// skip leaves an action, by its field and its value, as it is. It may be nil.
	skip  func(field, value string) bool
	typed bool // it is inside an action's value
}

func (w walker) record(e *scene.Entity) *scene.Entity {
	next := e
	own := func() *scene.Entity {
		if next == e {
			next = e.Copy()
		}
		return next
	}
	for _, c := range e.Components {
		if data := w.component(c); data != c.Data {
			own().Set(c.Type, data)
		}
	}
	if unknown := w.unknown(e.Unknown); !slices.Equal(unknown, e.Unknown) {
		own().Unknown = unknown
	}
	if p := w.prefab(e.Prefab); p != e.Prefab {
		own().Prefab = p
	}
	return next
}

func (w walker) component(c scene.Component) schema.Data {
	t, data := c.Type, c.Data
	if t.Defined() {
		text := string(t.AppendStored(nil, data, nil, ""))
		if next := w.whole(t.Name, text); next != text {
			return t.Adopt(next)
		}
		return data
	}
	for _, f := range t.Fields() {
		if !w.enters(f) {
			continue
		}
		if f.Names == schema.NamesValue { // its meaning depends on another field
			return w.part(t.Path(), c.Data, c.Data)
		}
		data = w.part(t.Path().Member(f), data, c.Data)
	}
	return data
}

// part copies data if that has to change and is still the original.
func (w walker) part(p schema.Path, data, original schema.Data) schema.Data {
	v, _ := p.Get(data) // it lies in no list
	text := string(v.AppendJSON(nil, nil))
	next := w.value(p.Field, text)
	if next == text {
		return data
	}
	v, err := p.Parse(next, nil)
	if err != nil { // the new name is nothing that the field takes
		return data
	}
	if data == original {
		data = p.Type.Clone(data)
	}
	_ = p.Set(data, v) // Parse has checked it
	return data
}

// whole walks the JSON of a component. The keys of one that is not built in are references to its fields.
func (w walker) whole(name, json string) string {
	t := w.types.Find(name)
	if t != nil && !t.Defined() {
		return w.value(t.Path().Field, json)
	}
	members := splitObject(json)
	if members == nil {
		return w.value(nil, json)
	}
	next := slices.Clone(members)
	for i, m := range members {
		var f *schema.Field
		if t != nil {
			f = t.Path().Field.Member(m.key)
		}
		next[i].json = w.value(f, m.json)
		next[i].key = strings.TrimPrefix(w.to(Ref{Kind: Field, Name: name + "." + m.key}), name+".")
	}
	for i, m := range members {
		if taken := indexOf(members, next[i].key); next[i].key != m.key && taken >= 0 && taken != i {
			next[taken].key = m.key
		}
	}
	if slices.Equal(next, members) {
		return json
	}
	return joinObject(next)
}

// at walks the JSON of what lies at a path, which may be a whole component.
func (w walker) at(path, json string) string {
	if !strings.Contains(path, ".") {
		return w.whole(path, json)
	}
	return w.value(w.fieldAt(path), json)
}

// fieldAt returns nil if there is no such field.
func (w walker) fieldAt(path string) *schema.Field {
	path = w.types.Current(strings.TrimSpace(path))
	if component, _, _ := strings.Cut(path, "."); w.types.Find(component) == nil {
		return nil
	}
	p, _ := w.types.ParsePath(path) // with an error it has no field
	return p.Field
}

func (w walker) prefab(p *scene.Prefab) *scene.Prefab {
	if p == nil {
		return nil
	}
	name := p.Name
	if name != "" {
		name = w.to(Ref{Kind: Prefab, Name: name})
	}
	overrides := w.overrides(p.Overrides)
	if name == p.Name && slices.Equal(overrides, p.Overrides) {
		return p
	}
	next := *p
	next.Name, next.Overrides = name, overrides
	return &next
}

func (w walker) overrides(list []scene.Override) []scene.Override {
	next := slices.Clone(list)
	for i, o := range list {
		next[i].Field, next[i].JSON = w.override(o.Field, o.JSON)
	}
	for i, o := range list {
		if next[i].Field == o.Field {
			continue
		}
		taken := slices.IndexFunc(list, func(other scene.Override) bool { return scene.CompareOverrides(other, next[i]) == 0 })
		if taken >= 0 {
			next[taken].Field = o.Field
		}
	}
	slices.SortStableFunc(next, scene.CompareOverrides)
	return next
}

func (w walker) override(field, json string) (string, string) {
	switch {
	case slices.Contains([]string{"", "name", "visible", "locked", "order"}, field):
		return field, json
	case !strings.Contains(field, "."):
		return field, w.whole(field, json)
	}
	json = w.at(field, json)
	return w.to(Ref{Kind: Field, Name: field}), json
}

func (w walker) unknown(list []schema.Unknown) []schema.Unknown {
	next := slices.Clone(list)
	for i, u := range list {
		switch {
		case u.In == scene.InComponents:
			next[i].JSON = w.whole(u.Name, u.JSON)
		case u.In == "" && u.Name == conflictsKey:
			next[i].JSON = eachElement(u.JSON, w.conflict)
		default:
			next[i].JSON = w.value(nil, u.JSON)
		}
	}
	return next
}
