package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
)

// Names stands between IDs and the paths that people read and type. Where it
// is nil, as in files, JSON holds the IDs themselves.
type Names interface {
	EntityName(EntityID) string // empty if it does not exist
	AssetName(asset.ID) string
	FindEntity(name string) (EntityID, error)
	FindAsset(name, kind string) (asset.ID, error)
}

// AppendNumber appends the shortest JSON that reads back as x, and never -0.
func AppendNumber(b []byte, x float64) []byte {
	if x == math.Trunc(x) && math.Abs(x) <= Limit {
		return strconv.AppendInt(b, int64(x), 10)
	}
	// Most numbers have at most nine decimals, and up to 15 digits no other decimal reads back the same.
	if size := math.Abs(x); size >= 1e-6 && size < 1e6 {
		if billionths := uint64(size*1e9 + 0.5); float64(billionths)/1e9 == size {
			return appendBillionths(b, x < 0, billionths)
		}
	}
	return jsontext.AppendFloat(b, x, 64)
}

func appendBillionths(b []byte, negative bool, n uint64) []byte {
	if negative {
		b = append(b, '-')
	}
	b = append(strconv.AppendUint(b, n/1e9, 10), '.')
	for rest := n % 1e9; rest != 0; rest = rest % 1e8 * 10 {
		b = append(b, '0'+byte(rest/1e8))
	}
	return b
}

// AppendText appends a JSON string.
func AppendText(b []byte, text string) []byte {
	b, _ = jsontext.AppendQuote(b, text) // its one error, bad UTF-8, has been repaired in b
	return b
}

// AppendJSON appends the value as compact JSON.
func (v Value) AppendJSON(b []byte, names Names) []byte {
	e := encoder{names: names}
	return e.value(b, v, "")
}

// AppendStored appends a component as a file holds it: without the fields that
// have their default, with its unknown members, and with newline before each map entry.
// A defined component leaves no defaults out, since those can change.
func (t *Type) AppendStored(b []byte, d Data, unknown []Unknown, newline string) []byte {
	if t.Defined() {
		return valuesOf(d).appendStored(b)
	}
	e := encoder{unknown: unknown, newline: newline}
	return e.object(b, t.Value(d), Value{t.root, t.defaults}, t.Name)
}

// AppendWhole is AppendStored on one line, and with every field.
func (t *Type) AppendWhole(b []byte, d Data, unknown []Unknown) []byte {
	if t.Defined() {
		return valuesOf(d).appendWhole(b)
	}
	e := encoder{unknown: unknown}
	return e.object(b, t.Value(d), Value{}, t.Name)
}

type encoder struct {
	names   Names
	unknown []Unknown
	newline string
}

// inside extends a path, which is only needed to place unknown members.
func (e *encoder) inside(path, name string) string {
	if len(e.unknown) == 0 {
		return ""
	}
	return path + "." + name
}

// hasUnknown reports whether an unknown member lies at or below path.
func (e *encoder) hasUnknown(path string) bool {
	return slices.ContainsFunc(e.unknown, func(u Unknown) bool { return strings.HasPrefix(u.In+".", path+".") })
}

func (e *encoder) value(b []byte, v Value, path string) []byte {
	switch v.Field.Kind {
	case Bool:
		return strconv.AppendBool(b, v.Bool())
	case Int, Number:
		return AppendNumber(b, v.Number())
	case Text, Choice:
		if v.Field.Literal {
			return append(b, Literal(v.Text()).Value().JSON()...)
		}
		return AppendText(b, v.Text())
	case Color:
		return AppendText(b, v.Color().String())
	case Entity, Asset:
		if name := v.linkName(e.names); name != "" {
			return AppendText(b, name)
		}
		return append(b, "null"...)
	case Vector:
		b = append(b, '[')
		for i := range v.v.Len() {
			b = AppendNumber(comma(b), v.v.Index(i).Float())
		}
		return append(b, ']')
	case List:
		b = append(b, '[')
		for i := range v.Len() {
			b = e.value(comma(b), v.Index(i), e.inside(path, strconv.Itoa(i)))
		}
		return append(b, ']')
	case Map:
		b = append(b, '{')
		for key, entry := range v.Entries() {
			b = append(AppendText(append(comma(b), e.newline...), key), ':')
			b = e.value(b, entry, e.inside(path, key))
		}
		return append(b, '}')
	default:
		return e.object(b, v, Value{}, path)
	}
}

func (e *encoder) object(b []byte, v, defaults Value, path string) []byte {
	b = append(b, '{')
	for _, f := range v.Field.Fields {
		member, inner := v.Member(f), e.inside(path, f.Name)
		if f.omitted && (member.Equal(v.Field.initial().Member(f)) || f.Kind == Choice && member.Text() == "") && !e.hasUnknown(inner) {
			continue
		}
		if defaults.Field == nil || !member.Equal(defaults.Member(f)) || e.hasUnknown(inner) {
			b = append(append(append(comma(b), '"'), f.Name...), '"', ':')
			b = e.member(b, member, inner)
		}
	}
	for _, u := range e.unknown {
		if u.In == path {
			b = append(append(AppendText(comma(b), u.Name), ':'), u.JSON...)
		}
	}
	return append(b, '}')
}

// member is value inside an object, which may be set again as a whole. There a link that leads nowhere must not read back as an empty one that means something.
func (e *encoder) member(b []byte, v Value, path string) []byte {
	if v.Field.Kind == Entity && v.Field.Unset != "" && v.Entity() != 0 && v.linkName(e.names) == "" {
		return AppendText(b, NoTargetName)
	}
	return e.value(b, v, path)
}

// comma parts an element from the one before, if there is one.
func comma(b []byte) []byte {
	if last := b[len(b)-1]; last == '[' || last == '{' {
		return b
	}
	return append(b, ',')
}

func (v Value) linkName(names Names) string {
	switch {
	case v.v.IsZero():
		return ""
	case v.Field.Kind == Entity && v.Entity() == Other:
		return OtherName
	case v.Field.Kind == Entity && names == nil:
		return v.Entity().String()
	case v.Field.Kind == Entity:
		name := names.EntityName(v.Entity())
		if name == OtherName && v.Field.Other != "" { // an entity that happens to be called so
			return "@" + v.Entity().String()
		}
		return name
	case names == nil:
		return string(v.Asset())
	}
	return names.AssetName(v.Asset())
}
