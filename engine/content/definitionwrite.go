package content

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// EncodeDefinition returns the file's text, with a line to each field.
func EncodeDefinition(d *component.Definition) []byte {
	o := members{definitionFormat.appendHeader(nil), ",\n  "}
	o.text("name", d.Name)
	o.text("help", d.Help)
	o.text("icon", d.Icon)
	if d.Color != (geom.Color{}) {
		o.text("color", d.Color.String())
	}
	o.flag("arrow", d.Arrow)
	o.text("model", d.Model)
	o.text("box", d.Box)
	o.text("radius", d.Radius)
	o.assets(d.Assets)
	b, separator := append(appendUnknown(o.b, d.Unknown, "", o.separator, ": "), ",\n  \"fields\": ["...), "\n    "
	for _, f := range d.Fields {
		f.Was = f.FormerNames(d.Fields)
		b, separator = appendFieldSpec(append(b, separator...), &f), ",\n    "
	}
	return append(b, "\n  ]\n}\n"...)
}

func appendFieldSpec(b []byte, f *schema.FieldSpec) []byte {
	o := members{schema.AppendText(append(b, `{"name": `...), f.Name), ", "}
	o.text("type", f.Type)
	o.flag("list", f.List)
	o.flag("required", f.Required)
	o.texts("choices", f.Choices)
	o.json("default", f.Default)
	o.number("min", f.Min)
	o.number("max", f.Max)
	o.text("help", f.Help)
	o.texts("was", f.Was)
	return append(appendUnknown(o.b, f.Unknown, "", o.separator, ": "), '}')
}

// members appends to an object that has one already, and leaves out those that are empty.
type members struct {
	b         []byte
	separator string
}

func (o *members) json(key, json string) {
	if json != "" {
		o.b = fmt.Appendf(o.b, "%s%q: %s", o.separator, key, json)
	}
}

func (o *members) text(key, text string) {
	if text != "" {
		o.json(key, string(schema.AppendText(nil, text)))
	}
}

func (o *members) texts(key string, texts []string) {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, string(schema.AppendText(nil, text)))
	}
	if quoted != nil {
		o.json(key, "["+strings.Join(quoted, ", ")+"]")
	}
}

// assets gives each a line.
func (o *members) assets(paths map[asset.ID]string) {
	var lines []string
	for _, id := range slices.Sorted(maps.Keys(paths)) {
		line := append(schema.AppendText([]byte("\n    "), string(id)), ": "...)
		lines = append(lines, string(schema.AppendText(line, paths[id])))
	}
	if lines != nil {
		o.json("assets", "{"+strings.Join(lines, ",")+"\n  }")
	}
}

func (o *members) flag(key string, on bool) {
	if on {
		o.json(key, "true")
	}
}

func (o *members) number(key string, x *float64) {
	if x != nil {
		o.json(key, string(schema.AppendNumber(nil, *x)))
	}
}
