package schema

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Kind is what a field holds.
type Kind uint8

// The kinds, with the Go types that have them.
const (
	Bool   Kind = iota // bool
	Int                // int
	Number             // float64
	Text               // string
	Choice             // a string type, with the choices tag
	Color              // geom.Color
	Vector             // geom.Vec2 or geom.Vec3
	Entity             // EntityID
	Asset              // asset.ID
	Struct             // a struct of any of these
	List               // a slice of any of these; it merges whole
	Map                // a map from string to any of these, or a [TextMap]; it merges by entry
)

// Naming is what a text refers to, so that it can follow when that is renamed.
type Naming string

// The values of the names tag.
const (
	NamesScene  Naming = "scene"
	NamesPrefab Naming = "prefab"
	NamesField  Naming = "field" // a path, such as Light.range
	// NamesValue is a value, as it is typed in the console, for the field that another member of its struct names.
	NamesValue Naming = "value"
)

// Limit is the largest magnitude of any number in a scene.
const Limit = 1e15

// Field describes one value in a component. The tags of a vector, a list or a
// map hold for its elements.
type Field struct {
	Name     string // as in files and the console: innerAngle
	Label    string // as in the inspector: Inner angle
	Help     string
	Unit     string
	Kind     Kind
	Min, Max float64
	Step     float64
	Choices  []string
	Required bool     // an empty value is a problem
	Show     string   // in the inspector: as rows if it is empty; otherwise "none", "gradient" or "curve"
	Names    Naming   // what a Text refers to, or empty
	Wants    string   // the kind of asset
	Unset    string   // what an empty link means, if it means anything; see [NoTarget]
	Other    string   // what a link to [Other] means, if the field takes one
	Literal  bool     // it is a [Literal]
	Fields   []*Field // of a struct, or the axes of a vector
	Element  *Field   // of a list or a map

	goType     reflect.Type
	index      int      // in its struct or vector
	was        []string // its former names, oldest first
	when       string
	whenValues []string
	open       *Choices     // nil unless others can be added
	omitted    bool         // from JSON, while it is as in a new struct
	initial    func() Value // of a struct
}

var namedKinds = map[reflect.Type]Kind{
	reflect.TypeFor[geom.Color](): Color,
	reflect.TypeFor[geom.Vec2]():  Vector,
	reflect.TypeFor[geom.Vec3]():  Vector,
	reflect.TypeFor[EntityID]():   Entity,
	reflect.TypeFor[asset.ID]():   Asset,
}

var plainKinds = map[reflect.Kind]Kind{
	reflect.Bool: Bool, reflect.Int: Int, reflect.Float64: Number, reflect.String: Text,
	reflect.Struct: Struct, reflect.Slice: List, reflect.Map: Map,
}

func newField(goName string, t reflect.Type, tag reflect.StructTag) *Field {
	f := &Field{Help: tag.Get("help"), Unit: tag.Get("unit"), Wants: tag.Get("asset"), Show: tag.Get("show"), Unset: tag.Get("unset"), goType: t}
	f.Name, f.Label = spell(goName)
	f.Names, f.omitted = Naming(tag.Get("names")), tag.Get("omit") == "initial"
	f.Other, f.Literal = tag.Get("other"), t == reflect.TypeFor[Literal]()
	kind, ok := namedKinds[t]
	if !ok {
		kind, ok = plainKinds[t.Kind()]
	}
	if t.Implements(reflect.TypeFor[TextMap]()) {
		f.Kind, f.Element = Map, newField(goName, reflect.TypeFor[string](), tag)
		return f
	}
	if !ok || kind == Map && t.Key() != reflect.TypeFor[string]() {
		panic(fmt.Sprintf("schema: field %s cannot have the type %s", goName, t))
	}
	f.Kind = kind
	low, high, _ := strings.Cut(tag.Get("range"), ",")
	f.Min, f.Max, f.Step = tagNumber(low, -Limit), tagNumber(high, Limit), tagNumber(tag.Get("step"), 0.02)
	if choices := tag.Get("choices"); choices != "" && kind == Text {
		f.Kind, f.Choices = Choice, strings.Split(choices, ",")
	}
	if open, ok := reflect.Zero(t).Interface().(OpenChoice); ok {
		open.Choices().describe(f)
	}
	if name, values, ok := strings.Cut(tag.Get("when"), "="); ok {
		f.when, f.whenValues = name, strings.Split(values, ",")
	}
	switch kind {
	case Vector:
		for i := range t.Len() {
			f.addMember(newField("XYZ"[i:i+1], t.Elem(), tag), i)
		}
	case Struct:
		f.initial = sync.OnceValue(f.Zero)
		for i := range t.NumField() {
			if member := t.Field(i); member.IsExported() {
				f.addMember(newField(member.Name, member.Type, member.Tag), i)
			}
		}
	case List, Map:
		f.Element = newField(goName, t.Elem(), tag)
	default:
	}
	return f
}

func (f *Field) addMember(member *Field, index int) {
	member.index = index
	f.Fields = append(f.Fields, member)
}

// member finds a field of a struct or an axis of a vector, in any letter case.
func (f *Field) member(name string) *Field {
	for _, member := range f.Fields {
		if strings.EqualFold(member.Name, name) {
			return member
		}
	}
	return nil
}

func tagNumber(text string, otherwise float64) float64 {
	if text == "" {
		return otherwise
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(fmt.Sprintf("schema: bad number in a tag: %v", err))
	}
	return x
}

// spell turns InnerAngle into innerAngle and "Inner angle", and UVScale into uvScale and "UV scale".
// A number is a word of its own in the label alone: Light2D is "Light 2D".
func spell(goName string) (name, label string) {
	letters, start := []rune(goName), 0
	lower := func(i int) bool { return i < len(letters) && unicode.IsLower(letters[i]) }
	for end := 1; end <= len(letters); end++ {
		if begins := end == len(letters) || unicode.IsUpper(letters[end]) && (lower(end-1) || lower(end+1)); !begins {
			continue
		}
		switch word := string(letters[start:end]); {
		case start == 0:
			name, label = strings.ToLower(word), word
		case lower(start + 1):
			name, label = name+word, label+" "+strings.ToLower(word)
		default:
			name, label = name+word, label+" "+word
		}
		start = end
	}
	return name, beforeNumber.ReplaceAllString(label, "$1 $2")
}

var beforeNumber = regexp.MustCompile(`(\p{Ll})(\d)`)

// Expects says in words what the field takes: "a number from 1 to 179".
func (f *Field) Expects() string {
	if f.Literal {
		return "a number, true or false, or text"
	}
	switch f.Kind {
	case Int, Number:
		noun := map[Kind]string{Int: "a whole number", Number: "a number"}[f.Kind]
		switch {
		case f.Max < Limit && f.Min > -Limit:
			return fmt.Sprintf("%s from %g to %g", noun, f.Min, f.Max)
		case f.Max < Limit:
			return fmt.Sprintf("%s of at most %g", noun, f.Max)
		case f.Min > -Limit:
			return fmt.Sprintf("%s of at least %g", noun, f.Min)
		}
		return noun
	case Choice:
		return "one of " + strings.Join(f.Choices, ", ")
	case Vector:
		return fmt.Sprintf("%d numbers", len(f.Fields))
	case List:
		return "a list of " + f.Element.Expects() + " each"
	default:
		return map[Kind]string{
			Bool: "true or false", Text: "text", Color: "a colour such as #ff8000", Entity: "an entity or null",
			Asset: "an asset or null", Struct: "an object", Map: "an object",
		}[f.Kind]
	}
}
