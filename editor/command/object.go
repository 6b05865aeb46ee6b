package command

import (
	"strconv"

	"plinth/engine/geom"
	"plinth/engine/schema"
)

// object builds one line of compact JSON.
type object []byte

func newObject() object { return object{'{'} }

func (o object) key(name string) []byte {
	if len(o) > 1 {
		o = append(o, ',')
	}
	return append(schema.AppendText(o, name), ':')
}

func (o object) number(name string, x float64) object {
	return appendComputed(o.key(name), x)
}

func (o object) count(name string, n int) object     { return o.number(name, float64(n)) }
func (o object) text(name, text string) object       { return schema.AppendText(o.key(name), text) }
func (o object) flag(name string, on bool) object    { return strconv.AppendBool(o.key(name), on) }
func (o object) null(name string) object             { return append(o.key(name), "null"...) }
func (o object) vec(name string, v geom.Vec3) object { return appendNumbers(o.key(name), v[:]...) }
func (o object) String() string                      { return string(o) + "}" }

// appendComputed rounds a number. One that has overflowed is null.
func appendComputed(b []byte, x float64) []byte {
	if x*0 != 0 {
		return append(b, "null"...)
	}
	return schema.AppendNumber(b, geom.Round(x))
}

// appendNumbers appends computed values as a JSON array.
func appendNumbers(b []byte, numbers ...float64) []byte {
	b = append(b, '[')
	for i, x := range numbers {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendComputed(b, x)
	}
	return append(b, ']')
}

func (o object) points(name string, points []geom.Vec3) object {
	b := append(o.key(name), '[')
	for i, p := range points {
		b = appendNumbers(append(b, ","[:min(i, 1)]...), p[:]...)
	}
	return append(b, ']')
}
