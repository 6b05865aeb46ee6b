package command

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "get", Usage: "FIELD", Help: "Prints a field as JSON, one line for each selected entity. A setting of the scene, such as Fog.density, needs no selection.",
		Needs: NeedsScene, Complete: completeFields, Run: get,
	})
	Register(Command{
		Name: "set", Usage: "FIELD VALUE...", Help: "Sets a field of the selection, or a setting of the scene. It takes whatever get prints.",
		Needs: NeedsScene, Complete: completeFields, Run: set,
	})
	Register(Command{
		Name: "reset", Usage: "FIELD", Help: "Gives a field, or a whole component, its default.",
		Needs: NeedsScene, Complete: completeFields,
		Run: func(c *Call) error {
			p, err := c.Types().ParsePath(c.Args[0])
			if err != nil {
				return err
			}
			return c.Doc.Do(edit.Pinning(edit.Reset(p), p))
		},
	})
	for _, each := range []struct {
		name, help string
		op         func(*schema.Type) edit.Op
	}{
		{"attach", "Adds a component to the selection.", edit.Attach},
		{"detach", "Takes a component off the selection.", edit.Detach},
	} {
		Register(Command{
			Name: each.name, Usage: "COMPONENT", Help: each.help, Needs: NeedsSelection, Complete: first(componentNames),
			Run: func(c *Call) error {
				t, err := c.component(0)
				if err != nil {
					return err
				}
				return c.Doc.Do(each.op(t))
			},
		})
	}
}

// entityField is a field that belongs to no component.
type entityField struct {
	name string
	get  func(d *edit.Document, slot scene.Slot) []byte
	set  func(d *edit.Document, text string) (edit.Op, error) // nil if it is read-only
}

var entityFields = []entityField{
	{"name", func(d *edit.Document, slot scene.Slot) []byte { return schema.AppendText(nil, d.Scene.At(slot).Name) },
		func(_ *edit.Document, text string) (edit.Op, error) { return edit.Rename(text), nil }},
	{"visible", func(d *edit.Document, slot scene.Slot) []byte {
		return strconv.AppendBool(nil, !d.Scene.At(slot).Hidden)
	},
		func(_ *edit.Document, text string) (edit.Op, error) {
			on, err := schema.ParseBool(text)
			return edit.SetVisible(on), err
		}},
	{"locked", func(d *edit.Document, slot scene.Slot) []byte {
		return strconv.AppendBool(nil, d.Scene.At(slot).Locked)
	},
		func(d *edit.Document, text string) (edit.Op, error) {
			on, err := schema.ParseBool(text)
			return edit.SetLocked(d.Selection().Slots, on), err
		}},
	{"id", func(d *edit.Document, slot scene.Slot) []byte {
		return schema.AppendText(nil, d.Scene.At(slot).ID.String())
	}, nil},
	{"parent", func(d *edit.Document, slot scene.Slot) []byte {
		if parent := d.Scene.Parent(slot); parent != scene.Root {
			return schema.AppendText(nil, d.Scene.Path(parent))
		}
		return []byte("null")
	}, nil},
	{"components", func(d *edit.Document, slot scene.Slot) (b []byte) {
		for _, t := range d.Scene.At(slot).Types() {
			b = schema.AppendText(append(b, ','), t.Name)
		}
		for _, name := range content.UnknownComponents(d.Scene.At(slot)) {
			b = schema.AppendText(append(b, ','), name)
		}
		b[0] = '['
		return append(b, ']')
	}, nil},
	{"prefab", func(d *edit.Document, slot scene.Slot) []byte {
		if e := d.Scene.At(slot); e.IsInstance() {
			return schema.AppendText(nil, d.Instances().Template(e).Name)
		}
		return []byte("null")
	}, nil},
	{"world.position", func(d *edit.Document, slot scene.Slot) []byte {
		return appendNumbers(nil, d.World.Matrix(slot).Origin[:]...)
	}, nil},
	worldAxis(0), worldAxis(1), worldAxis(2),
}

func worldAxis(i int) entityField {
	return entityField{name: "world.position." + "xyz"[i:i+1], get: func(d *edit.Document, slot scene.Slot) []byte {
		return appendComputed(nil, d.World.Matrix(slot).Origin[i])
	}}
}

// findField returns an entity's field, or else a component's.
func (c *Call) findField(name string) (*entityField, schema.Path, error) {
	p, err := c.Types().ParsePath(name)
	if len(c.Doc.Selection().Slots) == 0 && (p.Type == nil || !p.Type.Setting) {
		if t := c.Types().Find(strings.Split(name, ".")[0]); t == nil || !t.Setting {
			return nil, p, edit.ErrNoSelection
		}
	}
	for i, f := range entityFields {
		if strings.EqualFold(f.name, name) {
			return &entityFields[i], schema.Path{}, nil
		}
	}
	if err != nil && !strings.Contains(name, ".") {
		err = fmt.Errorf("there is no field %q; give name, visible, locked, id, parent, components, prefab, world.position, or one such as Transform.position", name)
	}
	return nil, p, err
}

func get(c *Call) error {
	field, p, err := c.findField(c.Args[0])
	if err != nil {
		return err
	}
	if field == nil && p.Type.Setting {
		v, err := p.Get(c.Doc.Scene.Setting(p.Type))
		if err != nil {
			return err
		}
		return c.Print(string(v.AppendJSON(nil, c.Doc.Names())))
	}
	var lines []string
	for _, slot := range c.Doc.Selection().Slots {
		if field != nil {
			lines = append(lines, string(field.get(c.Doc, slot)))
			continue
		}
		e := c.Doc.World.Entity(slot)
		data := e.Component(p.Type)
		if data == nil {
			return fmt.Errorf("%s has no %s", e.Name, p.Type.Name)
		}
		v, err := p.Get(c.Doc.Spelled(p.Type, data))
		if err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
		lines = append(lines, string(v.AppendJSON(nil, c.Doc.Names())))
	}
	return c.printAll(lines)
}

// value reads the arguments from the i-th on as a value for p.
func (c *Call) value(p schema.Path, i int) (schema.Value, error) {
	text := strings.Join(c.Args[i:], " ")
	if kind := p.Field.Kind; !c.words[i].JSON && !p.Field.Literal && (kind == schema.Text || kind == schema.Entity || kind == schema.Asset) {
		text = string(schema.AppendText(nil, text)) // the console has already taken off its quotes
	}
	return p.Parse(text, c.Doc.Names())
}

// warnOfProblem tells if the active entity's component will not work as it is now.
func (c *Call) warnOfProblem(t *schema.Type) {
	in := c.Doc.World.Context(c.Doc.Selection().Active)
	if checked, ok := in.Entity.Component(t).(component.Checked); ok {
		if err := checked.Check(in); err != nil {
			c.Log.Warn(fmt.Sprintf("the %s of %s: %v", t.Name, in.Entity.Name, err))
		}
	}
}

func set(c *Call) error {
	field, p, err := c.findField(c.Args[0])
	if err != nil {
		return err
	}
	text, value := strings.Join(c.Args[1:], " "), c.words[1]
	if field == nil {
		v, err := c.value(p, 1)
		if err != nil {
			return err
		}
		if err = c.Doc.Do(edit.Pinning(edit.Set(p, v), p)); err == nil {
			c.warnOfProblem(p.Type)
		}
		return err
	}
	if field.set == nil {
		return fmt.Errorf("%s is read-only", field.name)
	}
	if unquoted, err := jsontext.AppendUnquote(nil, text); value.JSON && err == nil {
		text = string(unquoted)
	}
	op, err := field.set(c.Doc, text)
	if err != nil {
		return fmt.Errorf("%s: %w", field.name, err)
	}
	return c.Doc.Do(op)
}
