package content

import (
	"fmt"
	"strings"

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
	b, separator := append(appendUnknown(o.b, d.Unknown, "", o.separator, ": "), ",\n  \"fields\": ["...), "\n    "
	for _, f := range d.Fields {
		b, separator = appendFieldSpec(append(b, separator...), &f), ",\n    "
	}
	return append(b, "\n  ]\n}\n"...)
}

func appendFieldSpec(b []byte, f *schema.FieldSpec) []byte {
	o := members{schema.AppendText(append(b, `{"name": `...), f.Name), ", "}
	o.text("type", f.Type)
	o.flag("list", f.List)
	o.flag("required", f.Required)
	var choices []string
	for _, choice := range f.Choices {
		choices = append(choices, string(schema.AppendText(nil, choice)))
	}
	if choices != nil {
		o.json("choices", "["+strings.Join(choices, ", ")+"]")
	}
	o.json("default", f.Default)
	o.number("min", f.Min)
	o.number("max", f.Max)
	o.text("help", f.Help)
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
