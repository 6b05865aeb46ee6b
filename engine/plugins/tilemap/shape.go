package tilemap

import (
	"image"
	"math"

	"plinth/engine/geom"
)

// Shape is how a tile collides.
type Shape string

// The shapes.
const (
	Usual   Shape = "usual" // as its Tileset says
	Guess   Shape = "guess"
	None    Shape = "none"
	Full    Shape = "full"
	OneWay  Shape = "one-way"
	Ladder  Shape = "ladder"
	Rising  Shape = "rising" // a slope, from left to right
	Falling Shape = "falling"
	Polygon Shape = "polygon"
)

// Outlines of a tile, from 0 0 at its top left.
var (
	square  = []geom.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	rising  = []geom.Vec2{{1, 0}, {1, 1}, {0, 1}}
	falling = []geom.Vec2{{0, 0}, {1, 1}, {0, 1}}
)

// guesses are slopes of one and of two tiles, and a half. Each also counts mirrored and upside down.
var guesses = [][]geom.Vec2{rising, {{1, 0.5}, {1, 1}, {0, 1}}, {{0, 0.5}, {1, 0}, {1, 1}, {0, 1}}, {{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}}

// samples is the points along a tile at which its alpha is read for a guess.
const samples = 16

// ShapeOf returns None, Full, OneWay, Ladder or Polygon, with the polygons of the unflipped tile.
// Without a Tileset, every tile is full that is not wholly clear.
func (s Style) ShapeOf(t Tile) (Shape, [][]geom.Vec2) {
	if s.Texture == nil || t.Column == 0 || !s.Sheet.Has(t) {
		return Full, [][]geom.Vec2{square}
	} else if s.Tileset == nil && s.opaque(t).Empty() {
		return None, nil
	} else if s.Tileset == nil {
		return Full, [][]geom.Vec2{square}
	}
	info := s.Tileset.Info(t)
	if info.Shape == Usual {
		info.Shape = s.Tileset.Shape
	}
	switch info.Shape {
	case Guess:
		return s.guess(t)
	case Full:
		return Full, [][]geom.Vec2{square}
	case Rising:
		return Polygon, [][]geom.Vec2{rising}
	case Falling:
		return Polygon, [][]geom.Vec2{falling}
	case Polygon:
		return Polygon, info.Polygons
	default:
		return info.Shape, nil
	}
}

// opaque returns the rectangle round a tile's pixels that are not clear.
func (s Style) opaque(t Tile) (found image.Rectangle) {
	pixels := s.Sheet.Pixels(t)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			if s.Texture.Image.AlphaAt(x, y) > 0 {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}

func (s Style) guess(t Tile) (Shape, [][]geom.Vec2) {
	const all, doubt = samples * samples, 0.08 // the part of a tile by which a slope must fit better than all or nothing
	var solid [all]bool
	pixels, count := s.Sheet.Pixels(t), 0
	point := func(i int) geom.Vec2 {
		return geom.Vec2{float64(i%samples) + 0.5, float64(i/samples) + 0.5}.Mul(1.0 / samples)
	}
	for i := range solid {
		if p := point(i); s.Texture.Image.AlphaAt(pixels.Min.X+int(p[0]*float64(pixels.Dx())), pixels.Min.Y+int(p[1]*float64(pixels.Dy()))) >= 128 {
			solid[i], count = true, count+1
		}
	}
	var best []geom.Vec2
	least := min(float64(min(count, all-count))/all-doubt, 0.15)
	for n := 0; n < 4*len(guesses) && least > 0; n++ {
		polygon, wrong := placed(guesses[n/4], picture{flips: uint8(n % 4)}), 0.0
		for i := range solid {
			if inConvex(polygon, point(i)) != solid[i] {
				wrong += 1.0 / all
			}
		}
		if wrong < least {
			best, least = polygon, wrong
		}
	}
	switch {
	case best != nil:
		return Polygon, [][]geom.Vec2{best}
	case count > all*2/5:
		return Full, [][]geom.Vec2{square}
	}
	return None, nil
}

func inConvex(polygon []geom.Vec2, p geom.Vec2) bool {
	least, most := math.Inf(1), math.Inf(-1)
	for i, a := range polygon {
		side, to := polygon[(i+1)%len(polygon)].Sub(a), p.Sub(a)
		cross := side[0]*to[1] - side[1]*to[0]
		least, most = min(least, cross), max(most, cross)
	}
	return least >= 0 || most <= 0
}

// placed flips an outline as a picture is.
func placed(polygon []geom.Vec2, as picture) (flipped []geom.Vec2) {
	for _, p := range polygon {
		p = as.span(p)
		for axis := range 2 {
			if as.flips>>axis&1 != 0 {
				p[axis] = 1 - p[axis]
			}
		}
		flipped = append(flipped, p)
	}
	return flipped
}
