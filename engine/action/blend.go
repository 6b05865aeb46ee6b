package action

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/engine/variable"
)

// Ease is how a change is spread over its time.
type Ease string

// The eases.
const (
	Linear Ease = "linear"
	Smooth Ease = "smooth"
	In     Ease = "in"
	Out    Ease = "out"
)

// At returns how much of the change is done after a share of its time, both from 0 to 1.
func (e Ease) At(share float64) float64 {
	switch e {
	case Smooth:
		return share * share * (3 - float64(2*share))
	case In:
		return share * share
	case Out:
		return share * (2 - share)
	default:
		return share
	}
}

// numbersOf returns nil for a value that cannot be blended.
func numbersOf(v schema.Value) []float64 {
	switch f := v.Field; {
	case f.Kind == schema.Number || f.Kind == schema.Int:
		return []float64{v.Number()}
	case f.Kind == schema.Vector:
		vector := v.Vec3()
		return vector[:len(f.Fields)]
	case f.Kind == schema.Color:
		c := v.Color()
		return []float64{float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3])}
	case f.Literal && schema.Literal(v.Text()).Value().Kind() == variable.Number:
		return []float64{schema.Literal(v.Text()).Value().Number()}
	}
	return nil
}

func fromNumbers(f *schema.Field, n []float64) schema.Value {
	switch {
	case f.Literal:
		return f.Of(schema.LiteralOf(variable.OfNumber(n[0])))
	case f.Kind == schema.Int:
		return f.Of(math.Round(n[0]))
	case f.Kind == schema.Number:
		return f.Of(n[0])
	case f.Kind == schema.Color:
		var c geom.Color
		for i := range c {
			c[i] = uint8(math.Round(min(max(n[i], 0), 255)))
		}
		return f.Of(c)
	case len(n) == 2:
		return f.Of(geom.Vec2(n))
	}
	return f.Of(geom.Vec3(n))
}

// Combine returns the value of which each number is what mix makes of that number in each of some values of one field.
// It is false unless they are numbers, vectors or colours.
func Combine(mix func([]float64) float64, values ...schema.Value) (schema.Value, bool) {
	rows := make([][]float64, len(values))
	for i, v := range values {
		rows[i] = numbersOf(v)
		if rows[i] == nil {
			return v, false
		}
	}
	f, result, column := values[0].Field, make([]float64, len(rows[0])), make([]float64, len(values))
	for i := range result {
		for j, row := range rows {
			column[j] = row[i]
		}
		result[i] = min(max(geom.Round(mix(column)), f.Min), f.Max)
	}
	return fromNumbers(f, result), true
}

// Blend returns the value a share of the way from one to another. What cannot be blended changes at the end.
func Blend(from, to schema.Value, share float64) schema.Value {
	if share >= 1 {
		return to
	}
	if v, ok := Combine(func(x []float64) float64 { return x[0] + float64((x[1]-x[0])*share) }, from, to); ok {
		return v
	}
	return from
}
