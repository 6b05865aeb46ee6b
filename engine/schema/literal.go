package schema

import (
	"plinth/engine/variable"
)

// Literal is a field that takes a number, true or false, or text, and holds that as JSON. Its Kind is Text.
type Literal string

// LiteralOf returns a value as a field holds it.
func LiteralOf(v variable.Value) Literal { return Literal(v.JSON()) }

// Value undoes [LiteralOf].
func (l Literal) Value() variable.Value { return variable.Parse(string(l)) }

func (v Value) setLiteral(typed string) *fault {
	value := variable.Parse(typed)
	if err := value.Check(); err != nil {
		return because(err)
	}
	v.v.SetString(value.JSON())
	return nil
}

// verbatim reads JSON of any kind into a Literal, or into a text that [NamesValue].
func (d *decoder) verbatim(v Value) *fault {
	raw, err := d.in.ReadValue()
	if err != nil {
		d.syntax = err
		return because(err)
	}
	switch kind := raw.Kind(); {
	case !v.Field.Literal:
		v.v.SetString(string(raw))
		return nil
	case kind == '[' || kind == '{' || kind == 'n':
		return v.Field.refuse(string(raw))
	}
	return v.setLiteral(string(raw))
}
