package terrain

import "iter"

// span is a rectangle of vertices, with both ends.
type span struct{ i0, j0, i1, j1 int }

func (s span) columns() int { return s.i1 - s.i0 + 1 }

func (s span) count() int { return s.columns() * (s.j1 - s.j0 + 1) }

// index is a vertex's place in the order of all.
func (s span) index(i, j int) int { return (j-s.j0)*s.columns() + i - s.i0 }

// all yields the vertices row by row.
func (s span) all() iter.Seq2[int, int] {
	return func(yield func(i, j int) bool) {
		for j := s.j0; j <= s.j1; j++ {
			for i := s.i0; i <= s.i1; i++ {
				if !yield(i, j) {
					return
				}
			}
		}
	}
}

// grown adds a rim, and keeps within a terrain.
func (s span) grown(rim, resolution int) span {
	return span{max(s.i0-rim, 0), max(s.j0-rim, 0), min(s.i1+rim, resolution), min(s.j1+rim, resolution)}
}

// sample returns a value for each vertex.
func (s span) sample(at func(i, j int) float64) []float64 {
	values := make([]float64, 0, s.count())
	for i, j := range s.all() {
		values = append(values, at(i, j))
	}
	return values
}
