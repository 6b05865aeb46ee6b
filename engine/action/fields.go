package action

import (
	"errors"
	"fmt"
	"strings"

	"plinth/engine/component"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
	"plinth/internal/reference"
)

// ParseField reads the path of a component's field, as an action or a key stores it.
func ParseField(types *schema.Set, field string) (schema.Path, error) {
	field = strings.TrimSpace(field)
	if field == "" || strings.EqualFold(field, "visible") {
		return schema.Path{}, errors.New("it needs a component's field to set, such as Light.intensity; show and hide set whether an entity is visible")
	}
	return types.ParsePath(types.Current(field))
}

// ParseValue reads a value for a field, as an action or a key stores it. No task may call it.
func ParseValue(c scene.Context, p schema.Path, text string) (schema.Value, error) {
	return p.Parse(text, reference.NamesIn(c.Scene, c.Assets))
}

// Spell undoes [ParseValue].
func Spell(v schema.Value) string {
	json := string(v.AppendJSON(nil, reference.Names{}))
	switch f := v.Field; {
	case f.Kind == schema.Vector:
		return strings.ReplaceAll(strings.Trim(json, "[]"), ",", " ")
	case f.Literal || f.Kind == schema.Struct || f.Element != nil:
		return json
	case f.Kind == schema.Text && (json != `"`+strings.TrimSpace(v.Text())+`"` || v.Text() == ""):
		return json
	}
	return strings.Trim(json, `"`)
}

// Assignment reads the action's field and its value. C is of the entity that has the action.
func (a *Action) Assignment(c scene.Context) (schema.Path, schema.Value, error) {
	p, err := ParseField(c.Scene.Types(), a.Field)
	if err != nil {
		return p, schema.Value{}, err
	}
	if a.By && a.Uses("by") {
		v, err := parseOffset(p, a.Value)
		return p, v, err
	}
	v, err := ParseValue(c, p, a.Value)
	return p, v, err
}

// parseOffset reads a value that may lie outside its field's range.
func parseOffset(p schema.Path, text string) (schema.Value, error) {
	count := len(numbersOf(p.Field.Zero()))
	if count == 0 || p.Field.Kind == schema.Color {
		return schema.Value{}, fmt.Errorf("%s is no number, so nothing can be added to it", p)
	}
	numbers, err := schema.ParseNumbers(text, count)
	if err != nil {
		return schema.Value{}, fmt.Errorf("%s: %w", p, err)
	}
	return fromNumbers(p.Field, numbers), nil
}

// Lacks is the error of an entity without the component of a field.
func Lacks(e *scene.Entity, p schema.Path) error {
	return fmt.Errorf("%s has no %s", e.Name, p.Type.Name)
}

// Get returns a field of an entity as it is now, in a world that runs.
func Get(w *world.World, slot scene.Slot, p schema.Path) (schema.Value, error) {
	if p.Type == scene.TransformType {
		now := *w.NextLocal(slot)
		return p.Get(&now)
	}
	e := w.Scene.At(slot)
	data := e.Component(p.Type)
	if data == nil {
		return schema.Value{}, Lacks(e, p)
	}
	return p.Get(component.WithDefaults(data, w.Assets))
}

// Put sets a field of an entity. A task may call it only for a Transform.
func Put(s *play.Step, slot scene.Slot, p schema.Path, v schema.Value) (err error) {
	if p.Type == scene.TransformType {
		return p.Set(s.Move(slot), v)
	}
	if data := s.World.Scene.At(slot).Component(p.Type); data != nil {
		if old, err := p.Get(data); err == nil && old.Equal(v) && !p.Type.Defined() {
			return nil
		}
	}
	s.Change(slot, func(e *scene.Entity) error {
		err = SetField(e, p, v)
		return nil
	})
	return err
}

// SetField changes the caller's own copy of a record.
func SetField(e *scene.Entity, p schema.Path, v schema.Value) error {
	data := e.Component(p.Type)
	if data == nil {
		return Lacks(e, p)
	}
	data = p.Type.Clone(data)
	if err := p.Set(data, v); err != nil {
		return err
	}
	e.Set(p.Type, data)
	return nil
}
