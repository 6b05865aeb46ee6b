package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/inspector"
)

func init() {
	Register(Command{
		Name: "definitions", Usage: "[COMPONENT]", Needs: NeedsProject, Complete: first(definedNames), Run: listDefinitions,
		Help: "Lists the components that the project defines, or prints one's definition as JSON.",
	})
	Register(Command{
		Name: "define", Usage: "COMPONENT [KEY VALUE...]", Needs: NeedsScene, Run: define,
		Help: `Makes a component of the project's own, or changes it. The keys are help, icon, color, arrow, model, box and radius; "" leaves one out.`,
		Complete: func(s *Session, args []string, _ string) []string {
			return completeKeys(args, formKeys(new(inspector.Form)), definedNames(s))
		},
	})
	Register(Command{
		Name: "definefield", Usage: "COMPONENT FIELD TYPE [KEY VALUE...]", Needs: NeedsScene, Run: defineField,
		Help: "Adds a field to a defined component, or changes it. The types are " + strings.Join(schema.FieldTypes(), ", ") +
			". The keys are default, min, max, choices, list, required and help.",
		Complete: func(s *Session, args []string, _ string) []string {
			return completeKeys(args, fieldKeys(new(inspector.FieldForm)), definedNames(s), definedFields(s, args), schema.FieldTypes())
		},
	})
	Register(Command{
		Name: "undefine", Usage: "COMPONENT [FIELD]", Needs: NeedsScene, Run: undefine,
		Help: "Removes a definition, or one field of it. Entities keep their values, which come back if it does.",
		Complete: func(s *Session, args []string, _ string) []string {
			return completeKeys(args, nil, definedNames(s), definedFields(s, args))
		},
	})
	Register(Command{
		Name: "renamefield", Usage: "COMPONENT OLD NEW", Needs: NeedsScene,
		Help: "Renames a defined field, with its values in every scene, prefab and override. Values that another branch set under the old name follow too.",
		Complete: func(s *Session, args []string, _ string) []string {
			return completeKeys(args, nil, definedNames(s), definedFields(s, args))
		},
		Run: func(c *Call) error { return c.Workspace.Definitions.RenameField(c.Args[0], c.Args[1], c.Args[2]) },
	})
	Register(Command{
		Name: "resolvedefinition", Usage: "mine|theirs [FILE [FIELD]]", Needs: NeedsScene, Run: resolveDefinition,
		Help: "Chooses a side of the merge conflicts in a definition, a material, a .meta or project.json; with no FILE, in all of them. FIELD is one that `problems` names.",
	})
}

func definedNames(s *Session) (names []string) {
	for _, t := range s.Types().Defined() {
		names = append(names, t.Name)
	}
	return names
}

func definedFields(s *Session, args []string) (names []string) {
	if t := s.Types().Find(append(slices.Clip(args), "")[0]); t != nil {
		for _, f := range t.Fields() {
			names = append(names, f.Name)
		}
	}
	return names
}

// settings are where the value of each key goes: a *string, a *bool or a *geom.Color.
type settings map[string]any

func formKeys(f *inspector.Form) settings {
	return settings{"help": &f.Help, "icon": &f.Icon, "color": &f.Color, "arrow": &f.Arrow, "model": &f.Model, "box": &f.Box, "radius": &f.Radius}
}

func fieldKeys(f *inspector.FieldForm) settings {
	return settings{"default": &f.Default, "min": &f.Min, "max": &f.Max, "choices": &f.Choices, "list": &f.List, "required": &f.Required, "help": &f.Help}
}

// completeKeys offers the options of each leading argument, and then keys.
func completeKeys(args []string, keys settings, leading ...[]string) []string {
	if len(args) < len(leading) {
		return leading[len(args)]
	} else if (len(args)-len(leading))%2 == 1 {
		return nil
	}
	return slices.Sorted(maps.Keys(keys))
}

func (keys settings) take(pairs []string) (err error) {
	for pair := range slices.Chunk(pairs, 2) {
		to := keys[strings.ToLower(pair[0])]
		if to == nil {
			return fmt.Errorf("there is no key %q; there are %s (put a value with spaces in double quotes)", pair[0], strings.Join(slices.Sorted(maps.Keys(keys)), ", "))
		} else if len(pair) == 1 {
			return fmt.Errorf("%s needs a value", pair[0])
		}
		switch to := to.(type) {
		case *string:
			*to = pair[1]
		case *bool:
			*to, err = schema.ParseBool(pair[1])
		case *geom.Color:
			*to = (geom.Color{})
			if pair[1] != "" {
				*to, err = geom.ParseColor(pair[1])
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", pair[0], err)
		}
	}
	return nil
}

func listDefinitions(c *Call) error {
	if len(c.Args) == 0 {
		return c.printAll(definedNames(c.Session))
	}
	d, _, err := c.Workspace.Definitions.Find(c.Args[0])
	if err != nil {
		return err
	}
	shown := d.WithAssets(c.Workspace.Project.Assets)
	shown.Assets = nil // its paths are those of today
	text := jsontext.Value(content.EncodeDefinition(&shown))
	if err := text.Compact(); err != nil {
		return err
	}
	return c.Print(string(text))
}

// redefine changes the definition that the first argument names.
func (c *Call) redefine(mayBeNew bool, change func(*inspector.Form) error) error {
	form := inspector.FormOf(component.Definition{Name: c.Args[0]})
	if old, _, err := c.Workspace.Definitions.Find(c.Args[0]); err == nil {
		form = inspector.FormOf(old.WithAssets(c.Workspace.Project.Assets))
	} else if !mayBeNew {
		return err
	}
	if err := change(&form); err != nil {
		return err
	}
	d, err := form.Read(c.Workspace.Project.Assets)
	if err != nil {
		return err
	}
	return c.Workspace.Definitions.Define(d)
}

func define(c *Call) error {
	return c.redefine(true, func(form *inspector.Form) error { return formKeys(form).take(c.Args[1:]) })
}

func defineField(c *Call) error {
	return c.redefine(false, func(form *inspector.Form) error {
		i := form.Find(c.Args[1])
		if i < 0 {
			i, form.Rows = len(form.Rows), append(form.Rows, inspector.FieldForm{Name: c.Args[1]})
		}
		form.SetType(i, strings.ToLower(c.Args[2]))
		return fieldKeys(&form.Rows[i]).take(c.Args[3:])
	})
}

func undefine(c *Call) error {
	if len(c.Args) == 1 {
		return c.Workspace.Definitions.Undefine(c.Args[0])
	}
	return c.redefine(false, func(form *inspector.Form) error {
		i := form.Find(c.Args[1])
		if i < 0 {
			return fmt.Errorf("%s has no field %q", form.Name, c.Args[1])
		}
		form.Remove(i)
		return nil
	})
}

// Types returns the components of the open project.
func (s *Session) Types() *schema.Set {
	if s.Workspace == nil {
		return nil
	}
	return s.Workspace.Definitions.All().Types
}
