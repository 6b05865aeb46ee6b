package tiled

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// fields flattens classes, whose members' names then begin with their own. Link gives the entity of an object.
func (all properties) fields(prefix string, link func(int) scene.ID) (fields []flatmap.Field) {
	for _, p := range all {
		text, members := p.Lines, p.Members
		if p.Text != nil {
			text = *p.Text
		} else if p.Value.Kind() == '{' {
			members = membersOf(p.Value)
		} else if p.Value != nil && json.Unmarshal(p.Value, &text) != nil {
			text = string(p.Value)
		}
		f := flatmap.Field{Name: prefix + p.Name, Type: "text", JSON: flatmap.Text(text)}
		switch number, err := strconv.ParseFloat(text, 64); {
		case len(members) > 0:
			fields = append(fields, members.fields(f.Name+"_", link)...)
			continue
		case p.Type == "bool" || p.Type == "class":
			f.Type, f.JSON = "bool", strconv.FormatBool(text == "true" || p.Type == "class")
		case p.Type == "color" && text != "":
			f.Type, f.JSON = "color", flatmap.Text(parseColor(text).String())
		case err != nil || !(math.Abs(number) <= schema.Limit):
		case p.Type == "object":
			f.Type, f.JSON = "entity", "null"
			if id := link(int(number)); id != 0 {
				f.JSON = flatmap.Link(id)
			}
		case p.Type == "int" && number == math.Trunc(number):
			f.Type, f.JSON = "int", string(schema.AppendNumber(nil, number))
		case p.Type == "float":
			f.Type, f.JSON = "number", string(schema.AppendNumber(nil, number))
		}
		fields = append(fields, f)
	}
	return fields
}

// membersOf goes by the values, as JSON has the types of a class only in Tiled's project.
func membersOf(class jsontext.Value) (members properties) {
	var values map[string]jsontext.Value
	_ = json.Unmarshal(class, &values) // it is an object
	for _, name := range slices.Sorted(maps.Keys(values)) {
		types := map[jsontext.Kind]string{'t': "bool", 'f': "bool", '0': "float", '{': "class"}
		members = append(members, property{Name: name, Type: types[values[name].Kind()], Value: values[name]})
	}
	return members
}

// over returns its own, and those of the others that it lacks.
func (all properties) over(others properties) properties {
	return slices.Concat(all, slices.DeleteFunc(slices.Clone(others), func(other property) bool {
		return slices.ContainsFunc(all, func(own property) bool { return own.Name == other.Name })
	}))
}

// newProperty takes a value as JSON.
func newProperty(name, kind, value string) property {
	text := value
	_ = json.Unmarshal([]byte(value), &text) // what is no string stays as it is
	return property{Name: name, Type: kind, Text: &text, Value: jsontext.Value(value)}
}
