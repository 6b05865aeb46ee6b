package quake

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

// classes is a definition for each class of entity, by its folded name.
type classes map[string]*class

type class struct {
	component.Definition
	keys map[string]int // the place of each key's field, by its folded name
}

func classOf(e *mapEntity) string {
	return cmp.Or(strings.TrimSpace(e.value("classname")), "unclassed")
}

// isField is false for the keys that become an entity's component, place and parent.
func isField(key string) bool {
	key = strings.ToLower(key)
	return key != "classname" && key != "origin" && !strings.HasPrefix(key, "_tb_")
}

// classesOf makes a field a number if all its values are, and else text. It leaves out the groups that have no keys of their own.
func classesOf(all []mapEntity, types *schema.Set) classes {
	found := classes{}
	for i := range all {
		e, name := &all[i], spelling.Word(classOf(&all[i]))
		if isWorld(e) || name == "func_group" && !slices.ContainsFunc(e.pairs, func(pair [2]string) bool { return isField(pair[0]) }) {
			continue
		}
		c := found[spelling.Fold(name)]
		if c == nil {
			c = newClass(name, e)
			found[spelling.Fold(name)] = c
		}
		for _, pair := range e.pairs {
			if isField(pair[0]) {
				c.see(pair[0], pair[1])
			}
		}
	}
	for _, c := range found {
		c.yieldTo(types.Find(c.Name))
	}
	return found
}

func newClass(name string, first *mapEntity) *class {
	c := &class{component.Definition{Name: spelling.Portable(name), Icon: "group"}, map[string]int{}}
	if schema.Find(name) != nil {
		c.Name = "quake_" + name
	}
	if len(first.brushes) == 0 {
		kind, _, _ := strings.Cut(strings.ToLower(name), "_")
		c.Icon = cmp.Or(map[string]string{"info": "here", "light": "pointlight", "item": "star", "weapon": "star", "monster": "walker", "path": "path", "trigger": "trigger"}[kind], "component")
		c.Arrow = kind == "info" || kind == "monster"
	}
	return c
}

func (c *class) see(key, value string) {
	i, known := c.keys[spelling.Fold(spelling.Word(key))]
	if !known {
		i = len(c.Fields)
		c.keys[spelling.Fold(spelling.Word(key))], c.Fields = i, append(c.Fields, schema.FieldSpec{Name: spelling.Word(key), Type: "number"})
	}
	if _, isNumber := numbers(value, 1); !isNumber || strings.Contains(strings.ToLower(key), "target") {
		c.Fields[i].Type = "text"
	}
}

// yieldTo takes the project's own fields where the values fit them, and else gives its own another name.
func (c *class) yieldTo(own *schema.Type) {
	if own == nil {
		return
	}
	c.Name = own.Name
	for i := range c.Fields {
		f := &c.Fields[i]
		for had := own.Path().Field.Member(f.Name); had != nil; had = own.Path().Field.Member(f.Name) {
			if had.Kind == schema.Text {
				f.Type = "text"
			}
			if had.Kind == schema.Text || had.Kind == schema.Number && f.Type == "number" {
				f.Name = had.Name
				break
			}
			f.Name += "_" + f.Type
		}
	}
}

func (all classes) definitions() (definitions []component.Definition) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		definitions = append(definitions, all[name].Definition)
	}
	return definitions
}

// attach gives an entity the component of its class.
func (all classes) attach(e *scene.Entity, source *mapEntity) {
	c := all[spelling.Fold(spelling.Word(classOf(source)))]
	if c == nil {
		return
	}
	values := make([]string, len(c.Fields))
	for _, pair := range source.pairs {
		if isField(pair[0]) {
			values[c.keys[spelling.Fold(spelling.Word(pair[0]))]] = pair[1]
		}
	}
	text := []byte("{")
	for i, f := range c.Fields {
		text = append(schema.AppendText(append(text, ","[:min(i, 1)]...), f.Name), ':')
		if number, _ := numbers(values[i], 1); f.Type == "number" {
			text = schema.AppendNumber(text, append(number, 0)[0])
		} else {
			text = schema.AppendText(text, values[i])
		}
	}
	e.Unknown = []schema.Unknown{{In: scene.InComponents, Name: c.Name, JSON: string(text) + "}"}}
}
