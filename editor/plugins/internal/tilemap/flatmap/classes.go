package flatmap

import (
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

// Field is one property of an object.
type Field struct {
	Name, Type string // one of [schema.FieldTypes]
	List       bool
	Choices    []string
	JSON       string // empty if it has no value
}

// Text returns a string as JSON.
func Text(text string) string { return string(schema.AppendText(nil, text)) }

// Link returns an entity's ID as JSON.
func Link(id scene.ID) string { return Text(id.String()) }

// Vector returns numbers as JSON.
func Vector(numbers ...float64) string {
	text := []byte{'['}
	for i, x := range numbers {
		text = schema.AppendNumber(append(text, ","[:min(i, 1)]...), x)
	}
	return string(text) + "]"
}

// classes is a definition for each class of object.
type classes struct {
	byName map[string]*class // folded
	all    []*class
}

type class struct {
	component.Definition
	members []member
}

type member struct {
	entity *scene.Entity
	fields []Field
}

// Classify gives an entity a defined component with those fields. With a size, in metres, it shows as a box.
func (i *Import) Classify(e *scene.Entity, name string, color geom.Color, size geom.Vec2, fields []Field) {
	name = spelling.Portable(spelling.Word(name))
	c := i.classes.byName[spelling.Fold(name)]
	if c == nil {
		c = &class{Definition: component.Definition{Name: name, Icon: "component", Color: color}}
		i.classes.byName[spelling.Fold(name)], i.classes.all = c, append(i.classes.all, c)
	}
	if size != (geom.Vec2{}) {
		c.Box, fields = "extent", append([]Field{{Name: "extent", Type: "vec3", JSON: Vector(size[0], size[1], 0)}}, fields...)
	}
	c.members = append(c.members, member{e, fields})
}

func (all classes) define(types *schema.Set) (definitions []component.Definition) {
	for _, c := range all.all {
		for schema.Find(c.Name) != nil {
			c.Name = "Map" + c.Name
		}
		own := types.Find(c.Name)
		if own != nil {
			c.Name = own.Name
		}
		for _, m := range c.members {
			var pairs, taken []string
			for _, f := range m.fields {
				name := c.field(f, own, taken)
				taken = append(taken, name)
				if f.JSON != "" {
					pairs = append(pairs, Text(name)+":"+f.JSON)
				}
			}
			m.entity.Unknown = append(m.entity.Unknown, schema.Unknown{In: scene.InComponents, Name: c.Name, JSON: "{" + strings.Join(pairs, ",") + "}"})
		}
		definitions = append(definitions, c.Definition)
	}
	return definitions
}

// field returns the name of the one that holds a property. That gets its type added if it is taken by one of another, here or in the project.
func (c *class) field(f Field, own *schema.Type, taken []string) string {
	for name := spelling.Word(f.Name); ; name += "_" + f.Type {
		spec := schema.FieldSpec{Name: name, Type: f.Type, List: f.List, Choices: f.Choices}
		switch i := slices.IndexFunc(c.Fields, func(had schema.FieldSpec) bool { return spelling.Same(had.Name, name) }); {
		case i >= 0 && c.Fields[i].Type == f.Type && c.Fields[i].List == f.List && !slices.Contains(taken, c.Fields[i].Name):
			return c.Fields[i].Name
		case i < 0 && fits(spec, own):
			c.Fields = append(c.Fields, spec)
			return name
		}
	}
}

// fits is true unless the project's component has a field of that name that takes other values.
func fits(spec schema.FieldSpec, own *schema.Type) bool {
	if own == nil || own.Path().Field.Member(spec.Name) == nil {
		return true
	}
	wanted, err := component.Definition{Name: own.Name, Fields: []schema.FieldSpec{spec}}.Type()
	return err == nil && wanted.Fields()[0].Expects() == own.Path().Field.Member(spec.Name).Expects()
}
