package form

import (
	"errors"

	"plinth/engine/geom"
)

// Edge is a side of a loop, with the solid on its left. It knows the corners before and after it, so that nothing catches on its ends.
type Edge struct{ Before, From, To, After geom.Vec2 }

// Loops returns the form of an outline in an entity's space, whose sides, but for the one-way ones, make closed loops.
func Loops(outline func(visit func(from, to geom.Vec2, oneWay bool)), stretch Stretch) (*Fixture, error) {
	f, longest := &Fixture{}, 0.0
	outline(func(from, to geom.Vec2, oneWay bool) {
		from, to = stretch.Point(from), stretch.Point(to)
		if stretch.Y < 0 {
			from, to = to, from
		}
		e := Edge{from.Add(from.Sub(to)), from, to, to.Add(to.Sub(from))}
		longest = max(longest, to.Sub(from).Len())
		switch {
		case to.Sub(from).Len() < Smallest/2: // Box2D does not feel so small a gap
		case oneWay:
			f.Ledges = append(f.Ledges, e)
		default:
			f.Edges = append(f.Edges, e)
		}
	})
	if longest > 0 && longest < Smallest*(1-1e-6) {
		return nil, errors.New("its tiles are less than 1 cm across; raise their size or the entity's scale")
	}
	starts := make(map[geom.Vec2][2]int, len(f.Edges)) // each one more than an index; two start where cells meet at a corner
	for i, e := range f.Edges {
		if !within(e.From) || !within(e.To) {
			return nil, errLarge
		}
		starts[e.From] = [2]int{i + 1, starts[e.From][0]}
	}
	for i := range f.Edges {
		e := &f.Edges[i]
		var next *Edge
		for _, n := range starts[e.To] {
			if n > 0 && (next == nil || orientation(e.From, e.To, f.Edges[n-1].To) > 0) {
				next = &f.Edges[n-1]
			}
		}
		if next != nil {
			e.After, next.Before = next.To, e.From
		}
	}
	return f, nil
}
