package inspector

import (
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// Ramp is a row's gradient or curve, as the active entity has it. Its keys are the stops or the points.
type Ramp struct {
	Gradient component.Gradient // nil for a curve
	Curve    component.Curve
	Keys     [][2]Cell // where each is, and its colour or value

	path schema.Path
}

// IsGradient tells the two apart, also without keys.
func (r *Ramp) IsGradient() bool { return r.path.Field.Show == "gradient" }

func (b *builder) ramp(p schema.Path, list schema.Value) *Ramp {
	r, fields := &Ramp{path: p}, p.Field.Element.Fields
	for i := range list.Len() {
		at, value := list.Index(i).Member(fields[0]), list.Index(i).Member(fields[1])
		r.Keys = append(r.Keys, [2]Cell{b.cell(p.Index(i).Member(fields[0]), at), b.cell(p.Index(i).Member(fields[1]), value)})
		if r.IsGradient() {
			r.Gradient = append(r.Gradient, component.ColorStop{At: at.Number(), Color: value.Color()})
		} else {
			r.Curve = append(r.Curve, component.CurvePoint{At: at.Number(), Value: value.Number()})
		}
	}
	return r
}

// Place returns a key's place and, in a curve, its value.
func (r *Ramp) Place(key int) geom.Vec2 {
	if r.IsGradient() {
		return geom.Vec2{r.Gradient[key].At}
	}
	return geom.Vec2{r.Curve[key].At, r.Curve[key].Value}
}

// Inserted returns the ramp with another key, which does not change its shape, and that key. It has no Keys.
func (r *Ramp) Inserted(at float64) (*Ramp, int) {
	key := 0
	for key < len(r.Keys) && r.Place(key)[0] <= at {
		key++
	}
	if r.IsGradient() {
		return &Ramp{Gradient: slices.Insert(slices.Clone(r.Gradient), key, component.ColorStop{At: at, Color: r.Gradient.At(at)}), path: r.path}, key
	}
	return &Ramp{Curve: slices.Insert(slices.Clone(r.Curve), key, component.CurvePoint{At: at, Value: r.Curve.At(at)}), path: r.path}, key
}

// Moved returns the edit that gives the selection this ramp, with a key as near to a place as its fields allow.
func (r *Ramp) Moved(key int, to geom.Vec2) edit.Op {
	for i, f := range r.path.Field.Element.Fields {
		to[i] = min(max(geom.Snap(to[i], 0.01), f.Min), f.Max)
	}
	if r.IsGradient() {
		stops := slices.Clone(r.Gradient)
		stops[key].At = to[0]
		return edit.Set(r.path, r.path.Field.Of(stops))
	}
	points := slices.Clone(r.Curve)
	points[key] = component.CurvePoint{At: to[0], Value: to[1]}
	return edit.Set(r.path, r.path.Field.Of(points))
}

// Remove returns the edit that takes a key out.
func (r *Ramp) Remove(key int) edit.Op {
	return Row{Path: r.path.Index(key), List: &r.path, Index: key}.Remove()
}
