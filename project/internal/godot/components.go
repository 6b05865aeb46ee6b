package godot

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"plinth/engine/schema"
	"plinth/internal/spelling"
	"plinth/project/internal/godot/tscn"
)

// reserved is GDScript's keywords and the members of a Node, which no variable may be called.
//
//go:embed reserved.txt
var reserved string

// script is the GDScript class of a defined component.
type script struct {
	tscn.Value
	names []string // of its fields
}

var scriptTypes = map[schema.Kind]string{
	schema.Bool: "bool", schema.Int: "int", schema.Number: "float", schema.Text: "String", schema.Choice: "String",
	schema.Color: "Color", schema.Entity: "Node", schema.Asset: "Resource",
}

func scriptType(f *schema.Field) string {
	switch f.Kind {
	case schema.List:
		return "Array[" + scriptType(f.Element) + "]"
	case schema.Vector:
		return fmt.Sprint("Vector", len(f.Fields))
	default:
		return scriptTypes[f.Kind]
	}
}

// identifier keeps the letters and digits of any script.
func identifier(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc) {
			return r
		}
		return '_'
	}, norm.NFKC.String(text))
}

// variableName begins in lower case, so that it is no class's or constant's.
func variableName(field string) string {
	name := []rune(identifier(field))
	if !unicode.IsLetter(name[0]) {
		return "field_" + string(name)
	}
	name[0] = unicode.ToLower(name[0])
	if slices.Contains(strings.Fields(reserved), string(name)) {
		name = append(name, '_')
	}
	return string(name)
}

func writeHelp(to *strings.Builder, help string) {
	for _, line := range strings.FieldsFunc(help, unicode.IsControl) {
		to.WriteString("## " + line + "\n")
	}
}

func (x *exporter) script(t *schema.Type) *script {
	return cached(x.scripts, t, func() *script {
		var text strings.Builder
		fmt.Fprintf(&text, "# Written by Plinth. Put behaviour in a script of your own, which reads this node.\nclass_name %s\nextends Node\n", freeName("Plinth"+identifier(t.Name), x.classes))
		writeHelp(&text, t.Help)
		text.WriteString("\n@warning_ignore_start(\"shadowed_global_identifier\", \"confusable_identifier\")\n")
		s, taken := new(script), map[string]bool{}
		for _, f := range t.Fields() {
			s.names = append(s.names, freeName(variableName(f.Name), taken))
			text.WriteByte('\n')
			writeHelp(&text, f.Help)
			fmt.Fprintf(&text, "%s var %s: %s", annotation(f), s.names[len(s.names)-1], scriptType(f))
			if kind := f.Kind; kind != schema.Entity && kind != schema.Asset && kind != schema.List {
				text.WriteString(" = " + plain(t.Value(t.New()).Member(f)).String())
			}
			text.WriteByte('\n')
		}
		s.Value = x.text("Script", spelling.Portable("components/"+fileName(t.Name)+".gd"), text.String())
		return s
	})
}

// annotation says how Godot's inspector shows a field.
func annotation(f *schema.Field) string {
	if f.Kind == schema.List {
		f = f.Element
	}
	var choices []string
	for _, choice := range f.Choices {
		choices = append(choices, tscn.Quote(choice))
	}
	switch ranged := f.Min > -schema.Limit && f.Max < schema.Limit; {
	case f.Kind == schema.Choice && !strings.ContainsAny(strings.Join(f.Choices, ""), ",:") && !slices.Contains(f.Choices, ""): // Godot would split those
		return "@export_enum(" + strings.Join(choices, ", ") + ")"
	case ranged && f.Kind == schema.Int:
		return fmt.Sprintf("@export_range(%.0f, %.0f)", f.Min, f.Max)
	case ranged && f.Kind == schema.Number:
		return fmt.Sprintf("@export_range(%s, %s, 0.001)", tscn.Float(f.Min), tscn.Float(f.Max))
	}
	return "@export"
}

// addComponents adds a node for each that the project defines, in a group of its name.
func (l *level) addComponents(e *entity) {
	for _, c := range e.Components {
		if !c.Type.Defined() {
			continue
		}
		s, n := l.script(c.Type), e.addPart("Node", c.Type.Name)
		n.Groups = []string{c.Type.Name}
		n.Set("script", s.Value)
		for i, f := range c.Type.Fields() {
			n.Set(s.names[i], l.property(e, c.Type.Value(c.Data).Member(f)))
		}
	}
}

// property returns a value for the script of a node below an entity's.
func (l *level) property(e *entity, v schema.Value) tscn.Value {
	switch v.Field.Kind {
	case schema.Entity:
		if target := l.byID[v.Entity()]; target != nil {
			return tscn.NodePath(path.Join("..", e.pathTo(target))).AsNodes()
		}
		return tscn.NodePath("").AsNodes()
	case schema.Asset:
		resource, ok := l.asset(v.Asset())
		if !ok {
			l.note("%s: %s is missing or has no resource in Godot, so the field %s is empty.", l.where(e), l.Assets.Path(v.Asset()), v.Field.Name)
		}
		return resource
	case schema.List:
		items := make([]tscn.Value, v.Len())
		for i := range items {
			items[i] = l.property(e, v.Index(i))
		}
		if v.Field.Element.Kind == schema.Entity {
			return tscn.Array(items...).AsNodes()
		}
		return tscn.TypedArray(scriptType(v.Field.Element), items...)
	default:
		return plain(v)
	}
}
