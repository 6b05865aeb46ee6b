package arrange

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Array makes count more copies of the selection, each step from the one before, along the world's axes.
func Array(count int, step geom.Vec3) edit.Op {
	return onEntities("Array", func(e *edit.Edit) error {
		return e.Multiply(e.Tops, count, func(n int, top scene.Slot, c *scene.Entity) error {
			return e.Displace(top, c, edit.Motion{Kind: scene.Move, Offset: step.Mul(float64(n + 1))})
		})
	})
}

// ArrayGrid fills a grid of so many cells along each of the world's axes. The selection is in the first.
func ArrayGrid(cells [3]int, step geom.Vec3) edit.Op {
	return onEntities("Array in a grid", func(e *edit.Edit) error {
		count := min(float64(cells[0])*float64(cells[1])*float64(cells[2])-1, scene.MaxEntities+1)
		return e.Multiply(e.Tops, int(count), func(n int, top scene.Slot, c *scene.Entity) error {
			n++
			x, z, y := n%cells[0], n/cells[0]%cells[2], n/cells[0]/cells[2]
			return e.Displace(top, c, edit.Motion{Kind: scene.Move, Offset: geom.Vec3{step[0] * float64(x), step[1] * float64(y), step[2] * float64(z)}})
		})
	})
}

// Circle is where [ArrayCircle] puts copies.
type Circle struct {
	Center geom.Vec3 // from the mean of the selection's origins
	Axis   int
	Arc    float64 // degrees from the selection to the last copy; at 360 they close a ring instead
	Fixed  bool    // the copies do not turn as they go round
}

// ArrayCircle makes count more copies of the selection round one of the world's axes.
func ArrayCircle(count int, c Circle) edit.Op {
	return onEntities("Array in a circle", func(e *edit.Edit) error {
		from, steps := meanOf(e, e.Tops), float64(count)
		if math.Abs(c.Arc) == 360 {
			steps++
		}
		return e.Multiply(e.Tops, count, func(n int, top scene.Slot, copied *scene.Entity) error {
			turn := geom.Turn(geom.Axis(c.Axis), c.Arc*float64(n+1)/steps)
			if c.Fixed {
				return e.Displace(top, copied, edit.Motion{Kind: scene.Move, Offset: c.Center.Sub(turn.Vector(c.Center))})
			}
			return e.Displace(top, copied, edit.Motion{Kind: scene.Rotate, Turn: turn, Pivot: new(from.Add(c.Center))})
		})
	})
}

// ArrayPath puts count copies of the selection at equal distances along a Path, from its first point to
// its last, or all round it. Unless fixed, they turn about Y so that what faced -Z faces along it; in a 2D scene about Z, what faced +X.
func ArrayPath(count int, path scene.Slot, fixed bool) edit.Op {
	return onEntities("Array along a path", func(e *edit.Edit) error {
		p := scene.Get[component.Path](e.Scene.At(path))
		if p == nil {
			return fmt.Errorf("%s has no Path; add one with `attach Path`", e.Scene.At(path).Name)
		}
		line := newPolyline(p, e.Document().World.Matrix(path))
		if len(line.points) < 2 {
			return fmt.Errorf("the Path of %s has no length; give it two points that lie apart", e.Scene.At(path).Name)
		}
		tops := slices.DeleteFunc(slices.Clone(e.Tops), func(top scene.Slot) bool { return top == path })
		if len(tops) == 0 {
			return errors.New("only the path is selected; select what is to be copied along it")
		}
		from, steps := meanOf(e, tops), max(count-1, 1)
		if p.Closed {
			steps = count
		}
		return e.Multiply(tops, count, func(n int, top scene.Slot, c *scene.Entity) error {
			at, ahead := line.at(float64(n) / float64(steps))
			turn := geom.Identity()
			if !fixed && e.Document().World.Is2D() {
				turn = geom.Turn(geom.Axis(2), geom.Atan2(ahead[1], ahead[0]))
			} else if !fixed && (ahead[0] != 0 || ahead[2] != 0) {
				turn = geom.Euler(geom.Vec3{0, geom.Atan2(-ahead[0], -ahead[2]), 0})
			}
			return e.Displace(top, c, edit.Motion{Kind: scene.Rotate, Turn: turn, Pivot: &from}, edit.Motion{Kind: scene.Move, Offset: at.Sub(from)})
		})
	})
}

func meanOf(e *edit.Edit, slots []scene.Slot) (mean geom.Vec3) {
	for _, slot := range slots {
		mean = mean.Add(e.Document().World.Matrix(slot).Origin)
	}
	return mean.Mul(1 / float64(len(slots)))
}

// polyline is a Path in the world, without repeated points.
type polyline struct {
	points []geom.Vec3
	ends   []float64 // the distance along it to the end of each segment
}

func newPolyline(p *component.Path, m *geom.Affine) (l polyline) {
	for _, point := range p.Line() {
		l.points = append(l.points, m.Point(point))
	}
	if p.Closed && len(l.points) > 0 {
		l.points = append(l.points, l.points[0])
	}
	l.points = slices.Compact(l.points)
	for i, length := 1, 0.0; i < len(l.points); i++ {
		length += l.points[i].Sub(l.points[i-1]).Len()
		l.ends = append(l.ends, length)
	}
	return l
}

// at returns the point at a share of the length, and the way on from it.
func (l polyline) at(share float64) (point, ahead geom.Vec3) {
	last := len(l.ends) - 1
	distance := share * l.ends[last]
	i := min(sort.SearchFloat64s(l.ends, distance+1e-9), last)
	ahead = geom.Unit(l.points[i+1].Sub(l.points[i]))
	return l.points[i+1].Sub(ahead.Mul(l.ends[i] - distance)), ahead
}
