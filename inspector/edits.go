package inspector

import (
	"errors"
	"math"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/project/edit"
)

var compounds = map[string]func(old, x float64) float64{
	"+=": func(old, x float64) float64 { return old + x },
	"-=": func(old, x float64) float64 { return old - x },
	"*=": func(old, x float64) float64 { return old * x },
	"/=": func(old, x float64) float64 { return old / x },
}

// Typed returns the edit for what was typed into a number: a value,
// arithmetic, or +=, -=, *= or /= and a number, which act on each entity's own value.
func (c Cell) Typed(text string) (edit.Op, error) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), c.Path.Field.Unit))
	for symbol, apply := range compounds {
		if rest, ok := strings.CutPrefix(text, symbol); ok {
			x, err := schema.ParseNumber(rest)
			if err == nil && x == 0 && symbol == "/=" {
				err = errors.New("/=0 divides by zero")
			}
			return c.adjust(func(old float64) float64 { return geom.Round(apply(old, x)) }), err
		}
	}
	v, err := c.Path.Parse(text, nil)
	if err != nil {
		return edit.Op{}, err
	}
	return c.Set(v), nil
}

// Set returns the edit that gives the cell a value.
func (c Cell) Set(v schema.Value) edit.Op {
	if c.put != nil {
		return c.put(v)
	}
	return edit.Set(c.Path, v)
}

// Dragged returns the edit for a number that has been dragged this many points
// in all. Each entity's own value moves by the same amount, up to the field's limits.
func (c Cell) Dragged(points float64) edit.Op {
	f := c.Path.Field
	step := f.Step
	if f.Kind == schema.Int {
		step = max(step, 0.1)
	}
	amount := geom.Snap(points*step, step/10)
	return c.adjust(func(old float64) float64 {
		if amount == 0 {
			return old
		}
		return min(max(geom.Round(old+amount), f.Min), f.Max)
	})
}

func (c Cell) adjust(change func(old float64) float64) edit.Op {
	adjust := func(old schema.Value) (schema.Value, error) {
		x := change(old.Number())
		if c.Path.Field.Kind == schema.Int {
			x = math.Round(min(max(x, -2*schema.Limit), 2*schema.Limit))
		}
		return c.Path.Field.Of(x), nil
	}
	if c.put != nil {
		v, _ := adjust(c.Value) // which does not fail
		return c.put(v)
	}
	if c.otherwise != nil {
		return edit.AdjustFrom(c.Path, *c.otherwise, adjust)
	}
	return edit.Adjust(c.Path, adjust)
}

// Reset returns the edit that gives the row its default.
func (r Row) Reset() edit.Op {
	if len(r.Cells) == 0 || r.Cells[0].otherwise == nil {
		return edit.Pinning(edit.Reset(r.Path), r.Path)
	}
	var entries []schema.Path
	for _, c := range r.Cells {
		entries = append(entries, c.Path)
	}
	return edit.Reset(entries...)
}

// Append returns the edit that lengthens the row's list. A list of points goes
// on as it was heading; any other repeats its last element.
func (r Row) Append() edit.Op {
	op := edit.Adjust(r.Path, func(list schema.Value) (schema.Value, error) {
		n, element := list.Len(), r.Path.Field.Element
		next := element.Zero()
		if n > 0 {
			next = list.Index(n - 1)
		}
		if n > 0 && element.Kind == schema.Vector && len(element.Fields) == 3 {
			var p geom.Vec3
			for i, axis := range element.Fields {
				p[i] = geom.Round(2*next.Member(axis).Number() - list.Index(max(n-2, 0)).Member(axis).Number())
			}
			next = element.Of(p)
		}
		return list.Splice(n, n, next), nil
	})
	op.Label = "Add to " + r.Path.Label()
	return op
}

// Remove returns the edit that takes the row's element out of its list, or its rule away.
func (r Row) Remove() edit.Op {
	if r.List == nil {
		return edit.Op{Label: "Remove a rule", Run: edit.Reset(r.Path).Run}
	}
	op := edit.Adjust(*r.List, func(list schema.Value) (schema.Value, error) {
		return list.Splice(min(r.Index, list.Len()), min(r.Index+1, list.Len())), nil
	})
	op.Label = "Remove " + r.Path.Label()
	return op
}

// SetAsset returns the edit that puts an asset in a cell. A Model shows the
// whole of its new asset, since its part was one of the old.
func (c Cell) SetAsset(id asset.ID) edit.Op {
	op := c.Set(c.Path.Field.Of(id))
	if whole := c.Path.Type.Path(); c.Path.Type == component.ModelType && (c.Mixed || c.Value.Asset() != id) {
		op.Run = edit.Set(whole, whole.Field.Of(component.Model{Asset: id})).Run
	}
	return edit.Pinning(op, c.Path)
}
