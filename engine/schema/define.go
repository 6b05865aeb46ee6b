package schema

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Limits on a defined component.
const (
	maxFields    = 256
	maxChoices   = 1000
	maxNameBytes = 200
)

// FieldSpec is one field of a component that is defined without Go.
type FieldSpec struct {
	Name, Help     string
	Type           string // one of FieldTypes
	List, Required bool
	Default        string // JSON; if empty, the plainest value that the field allows
	Min, Max       *float64
	Choices        []string
	Was            []string  // its former names, oldest first; what is stored under one is read as this field's
	Unknown        []Unknown // what its file holds that this build does not know
}

// FieldTypes lists the types that a FieldSpec can have.
func FieldTypes() []string {
	return []string{"bool", "int", "number", "text", "choice", "color", "vec2", "vec3", "entity", "asset"}
}

var goTypes = map[string]reflect.Type{
	"bool": reflect.TypeFor[bool](), "int": reflect.TypeFor[int](), "number": reflect.TypeFor[float64](),
	"text": reflect.TypeFor[string](), "choice": reflect.TypeFor[string](), "color": reflect.TypeFor[geom.Color](),
	"vec2": reflect.TypeFor[geom.Vec2](), "vec3": reflect.TypeFor[geom.Vec3](),
	"entity": reflect.TypeFor[EntityID](), "asset": reflect.TypeFor[asset.ID](),
}

// Ranged reports whether the field's type can have a Min and a Max.
func (s *FieldSpec) Ranged() bool {
	return slices.Contains([]string{"int", "number", "vec2", "vec3"}, s.Type)
}

// FieldError is what is wrong with one of the fields given to [Define].
type FieldError struct {
	Index int
	error
}

// Define makes a component that is not registered, for a [Set], where it shadows a registered one of its name. Its Data is what
// wrap returns: a pointer to a struct that embeds the Values, and so can have methods.
func Define(name string, info Info, fields []FieldSpec, wrap func(Values) Data) (*Type, error) {
	if err := checkName("a component", name); err != nil {
		return nil, err
	}
	if taken := Find(name); taken != nil && taken.Essential {
		return nil, fmt.Errorf("every entity has the built-in %s, so no definition can take its name; choose another", taken.Name)
	}
	if len(fields) > maxFields {
		return nil, fmt.Errorf("%s has %d fields, and the limit is %d", name, len(fields), maxFields)
	}
	root, members := &Field{Name: name, Label: name, Kind: Struct}, make([]reflect.StructField, len(fields))
	initial := make([]Value, len(fields))
	for i, spec := range fields {
		err := checkName("a field", spec.Name)
		if err == nil && root.member(spec.Name) != nil {
			err = fmt.Errorf("there are two fields named %s; rename one", spec.Name)
		}
		if err == nil {
			initial[i], err = spec.initial()
		}
		if err != nil {
			return nil, &FieldError{i, err}
		}
		initial[i].Field.was = spec.FormerNames(fields)
		root.addMember(initial[i].Field, i)
		members[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: initial[i].Field.goType}
	}
	root.goType = reflect.StructOf(members)
	t := &Type{Name: name, Info: info, root: root, defaults: reflect.New(root.goType).Elem(), links: root.holds(Entity), wrap: wrap}
	for i, v := range initial {
		t.defaults.Field(i).Set(v.v)
	}
	return t, nil
}

// checkName refuses what the console could not take as a part of a path.
func checkName(of, name string) error {
	breaks := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`.";\`, r)
	}
	switch {
	case name == "":
		return fmt.Errorf("%s needs a name", of)
	case len(name) > maxNameBytes:
		return fmt.Errorf("the name of %s may be at most %d bytes long", of, maxNameBytes)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, breaks) || name[0] == '-':
		return fmt.Errorf(`%q cannot name %s: leave out spaces, . " ; \ and a dash at the start`, name, of)
	}
	return nil
}

// initial returns the default, whose Field is the one that s describes.
func (s *FieldSpec) initial() (Value, error) {
	f, err := s.field()
	if err != nil {
		return Value{}, fmt.Errorf("the field %s %w", s.Name, err)
	}
	v := f.Zero()
	if s.Default == "" || s.Default == "null" {
		return v, nil
	}
	d := decoder{in: jsontext.NewDecoder(strings.NewReader(s.Default))}
	bad, linked := d.value(v), false
	v.each(Entity, func(link Value) { linked = linked || link.Entity() != 0 })
	if linked || bad != nil && f.holds(Entity) {
		return v, fmt.Errorf("the field %s cannot have a default, since each scene has its own entities; leave it out", s.Name)
	} else if bad != nil {
		return v, fmt.Errorf("the default of %w", bad.in(s.Name))
	}
	return v, nil
}

// field returns errors that follow the field's name.
func (s *FieldSpec) field() (*Field, error) {
	t, ok := goTypes[s.Type]
	if !ok {
		return nil, fmt.Errorf("has the type %.40q; expected one of %s", s.Type, strings.Join(FieldTypes(), ", "))
	}
	if s.List {
		t = reflect.SliceOf(t)
	}
	f := newField(s.Name, t, "")
	f.Name, f.Label, f.Required = s.Name, labelOf(s.Name), s.Required
	one := f
	if s.List {
		one = f.Element
	}
	low, high, err := s.limits()
	for _, each := range append([]*Field{f, one}, one.Fields...) {
		each.Help, each.Min, each.Max = s.Help, low, high
	}
	if s.Type == "choice" {
		one.Kind, one.Choices = Choice, s.Choices
	}
	if err == nil {
		err = s.checkChoices()
	}
	return f, err
}

func (s *FieldSpec) limits() (low, high float64, err error) {
	low, high = -Limit, Limit
	if s.Min != nil {
		low = *s.Min
	}
	if s.Max != nil {
		high = *s.Max
	}
	switch {
	case !s.Ranged() && (s.Min != nil || s.Max != nil):
		err = fmt.Errorf("is of the type %s, which has no min or max", s.Type)
	case !(math.Abs(low) <= Limit && math.Abs(high) <= Limit):
		err = fmt.Errorf("has a min or max that does not lie between -%g and %g", Limit, Limit)
	case low > high:
		err = fmt.Errorf("has a min of %g, which is above its max of %g", low, high)
	case s.Type == "int" && (low != math.Trunc(low) || high != math.Trunc(high)):
		err = errors.New("is an int, so its min and max must be whole numbers")
	}
	return low, high, err
}

func (s *FieldSpec) checkChoices() error {
	switch {
	case s.Type != "choice" && len(s.Choices) > 0:
		return fmt.Errorf("has choices, so its type must be choice, not %s", s.Type)
	case s.Type == "choice" && len(s.Choices) == 0:
		return errors.New("is a choice without choices; give it at least one")
	case len(s.Choices) > maxChoices:
		return fmt.Errorf("has %d choices, and the limit is %d", len(s.Choices), maxChoices)
	}
	for i, choice := range s.Choices {
		if strings.TrimSpace(choice) == "" || !utf8.ValidString(choice) {
			return errors.New("has a choice without a name")
		}
		if slices.ContainsFunc(s.Choices[:i], func(other string) bool { return strings.EqualFold(other, choice) }) {
			return fmt.Errorf("has the choice %.60q twice", choice)
		}
	}
	return nil
}

// labelOf turns maxSpeed and max_speed into "Max speed".
func labelOf(name string) string {
	_, label := spell(name)
	letters := []rune(strings.Join(strings.Fields(strings.ReplaceAll(label, "_", " ")), " "))
	if len(letters) == 0 {
		return name
	}
	letters[0] = unicode.ToTitle(letters[0])
	return string(letters)
}
