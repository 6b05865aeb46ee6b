package schema

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// ReadStored reads a component from a file into d, which holds the defaults,
// and returns the members that it has no field for.
func (t *Type) ReadStored(in *jsontext.Decoder, d Data) ([]Unknown, error) {
	dec := decoder{in: in, keep: true}
	bad := dec.value(t.Value(d))
	if dec.syntax != nil {
		return nil, dec.syntax
	}
	for i := range dec.unknown {
		dec.unknown[i].In = t.Name + dec.unknown[i].In
	}
	return dec.unknown, bad.in(t.Name).err()
}

type decoder struct {
	in      *jsontext.Decoder
	names   Names
	keep    bool // unknown members are kept, not refused
	unknown []Unknown
	syntax  error
}

func (d *decoder) token() (jsontext.Token, *fault) {
	token, err := d.in.ReadToken()
	if err != nil {
		d.syntax = err
		return token, because(err)
	}
	return token, nil
}

func (d *decoder) child(v Value, name string) *fault {
	n := len(d.unknown)
	bad := d.value(v)
	for i := n; i < len(d.unknown); i++ {
		d.unknown[i].In = "." + name + d.unknown[i].In
	}
	return bad.in(name)
}

func (d *decoder) value(v Value) *fault {
	if f := v.Field; f.Literal || f.Kind == Text && f.Names == NamesValue && d.in.PeekKind() != '"' {
		return d.verbatim(v)
	}
	token, bad := d.token()
	if bad != nil {
		return bad
	}
	f := v.Field
	switch kind := token.Kind(); {
	case f.Kind == Bool && (kind == 't' || kind == 'f'):
		v.v.SetBool(token.Bool())
		return nil
	case (f.Kind == Number || f.Kind == Int) && kind == '0':
		x, _ := token.Float() // too large a number is infinite, which setNumber refuses
		return v.setNumber(x)
	case (f.Kind == Entity || f.Kind == Asset) && kind == 'n':
		v.v.SetZero()
		return nil
	case kind == '"':
		text := token.String()
		bad := v.setText(text, d.names)
		if bad != nil && d.keep && f.open != nil && text != "" {
			v.v.SetString(text)
			return nil
		}
		return bad
	case (f.Kind == Vector || f.Kind == List) && kind == '[':
		return d.array(v)
	case f.Kind == Map && v.v.Kind() != reflect.Map && kind == '{':
		return d.textMap(v)
	case (f.Kind == Struct || f.Kind == Map) && kind == '{':
		return d.object(v)
	case kind == '[':
		return f.refuse("a list")
	case kind == '{':
		return f.refuse("an object")
	}
	return f.refuse(token.String())
}

func (d *decoder) array(v Value) (bad *fault) {
	f, n := v.Field, 0
	if f.Kind == List {
		v.v.SetZero()
	}
	for ; d.in.PeekKind() != ']' && bad == nil; n++ {
		switch {
		case f.Kind == List:
			v.v.Set(reflect.Append(v.v, f.Element.Zero().v))
			bad = d.child(v.Index(n), strconv.Itoa(n))
		case n < len(f.Fields):
			bad = d.child(v.Member(f.Fields[n]), f.Fields[n].Name)
		default:
			_, bad = d.token()
			if bad == nil {
				bad = f.refuse("too long")
			}
		}
	}
	if bad == nil && n < len(f.Fields) {
		bad = f.refuse("too short")
	}
	if bad == nil {
		_, bad = d.token()
	}
	return bad
}

func (d *decoder) object(v Value) *fault {
	if v.Field.Kind == Map {
		v.v.Set(reflect.MakeMap(v.v.Type()))
	}
	seen := make([]*Field, 0, 16) // the decoder finds only repeats in the same letter case
	for {
		token, bad := d.token()
		if bad != nil || token.Kind() == '}' {
			return bad
		}
		name := token.String()
		switch member := v.Field.Member(name); {
		case slices.Contains(seen, member):
			bad = &fault{problem: " has " + member.Name + " twice; keep one of the two"}
		case member != nil:
			seen, bad = append(seen, member), d.child(v.Member(member), member.Name)
		case v.Field.Kind == Map:
			entry, key := v.Field.Element.Zero(), strings.Clone(name)
			bad = d.child(entry, key)
			v.v.SetMapIndex(reflect.ValueOf(key), entry.v)
		case d.keep:
			var u Unknown
			u, d.syntax = ReadUnknown(d.in, "", strings.Clone(name))
			if d.syntax != nil {
				return because(d.syntax)
			}
			d.unknown = append(d.unknown, u)
		default:
			bad = &fault{problem: " has no field " + strconv.Quote(strings.Clone(name)) + v.Field.offer()}
		}
		if bad != nil {
			return bad
		}
	}
}

func (v Value) setNumber(x float64) *fault {
	if bad := v.Field.checkNumber(x); bad != nil {
		return bad
	}
	if v.Field.Kind == Int {
		v.v.SetInt(int64(x))
	} else {
		v.v.SetFloat(x + 0) // -0 + 0 is 0
	}
	return nil
}

// setText fills a field that JSON holds as a string.
func (v Value) setText(text string, names Names) *fault {
	var err error
	switch f := v.Field; f.Kind {
	case Text:
		v.v.SetString(text)
	case Choice:
		for _, choice := range f.Choices {
			if strings.EqualFold(choice, text) {
				v.v.SetString(choice)
				return nil
			}
		}
		return f.refuse(strconv.Quote(text))
	case Color:
		c, err := geom.ParseColor(text)
		if err != nil {
			return f.refuse(strconv.Quote(text))
		}
		v.v.Set(reflect.ValueOf(c))
	case Entity:
		var id EntityID
		if text == OtherName && f.Other != "" {
			id = Other
		} else if text != "" && names == nil {
			id, err = ParseEntityID(text)
		} else if text == NoTargetName {
			id = NoTarget
		} else if text != "" {
			id, err = names.FindEntity(text)
		}
		v.v.SetUint(uint64(id))
	case Asset:
		id := asset.ID(text)
		if text != "" && names != nil {
			id, err = names.FindAsset(text, f.Wants)
		}
		v.v.SetString(string(id))
	default:
		return f.refuse(strconv.Quote(text))
	}
	if err != nil {
		return because(err)
	}
	return nil
}
