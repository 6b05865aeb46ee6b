package blockout

import (
	"fmt"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/internal/brep"
)

// lofting makes the body of a sweep, stretch by stretch.
type lofting struct {
	Body
	builder brep.Builder
	sweep   *Sweep
	scale   geom.Vec3
	smooth  bool
	gone    [3]float64 // metres along its left side, its right side and its middle
}

// hoop is the corners of a section: left and right at the bottom, and then right and left at the top.
type hoop [4]geom.Vec3

func (l *lofting) hoop(at section, low, high float64) (r hoop) {
	for i, corner := range [4]geom.Vec2{{-1, low}, {1, low}, {1, high}, {-1, high}} {
		r[i] = at.at.Add(at.right.Mul(corner[0] * l.sweep.Width / 2))
		r[i][1] = corner[1]
		r[i] = times(r[i], l.scale)
	}
	return r
}

func (l *lofting) add(name string, frame *Mapping, smooth bool, corners ...geom.Vec3) {
	surface := l.sweep.Surfaces[name]
	surface.Smooth = smooth
	l.builder.Add(l.side(Side{name, surface, frame}), corners)
}

func (l *lofting) stretch(a, b hoop, stepped bool) {
	middle := func(r *hoop) geom.Vec3 { return r[2].Add(r[3]).Mul(0.5) }
	along := func(i int, from, to geom.Vec3, level bool) geom.Plane {
		way := to.Sub(from)
		if level {
			way[1] = 0
		}
		plane := geom.Plane{Normal: geom.Unit(way), Offset: l.gone[i] - geom.Unit(way).Dot(from)}
		l.gone[i] += way.Len()
		return plane
	}
	back := func(p geom.Plane) geom.Plane { return geom.Plane{Normal: p.Normal.Mul(-1), Offset: -p.Offset} }
	down, ahead := geom.Plane{Normal: geom.Vec3{0, -1, 0}}, along(2, middle(&a), middle(&b), false)
	across := geom.Plane{Normal: geom.Unit(ahead.Normal.Cross(geom.Axis(1)))}
	across.Offset = -across.Normal.Dot(middle(&a))
	l.add("left", &Mapping{back(along(0, a[0], b[0], true)), down}, l.smooth, a[0], a[3], b[3], b[0])
	l.add("right", &Mapping{along(1, a[1], b[1], true), down}, l.smooth, a[1], b[1], b[2], a[2])
	l.add("top", &Mapping{across, back(ahead)}, l.smooth && !stepped, a[3], a[2], b[2], b[3])
	l.add("bottom", &Mapping{across, ahead}, l.smooth, a[0], b[0], b[1], a[1])
}

// close joins two hoops in one place, of which either may be empty.
func (l *lofting) close(before, after hoop) {
	switch {
	case before == hoop{}:
		l.add("ends", nil, false, after[:]...)
	case after == hoop{}:
		l.add("ends", nil, false, before[3], before[2], before[1], before[0])
	case before != after:
		l.add("ends", nil, false, before[3], before[2], after[2], after[3])
	}
}

// run makes a stretch between each two sections, from a height over the path to the level that top gives.
func (l *lofting) run(sections []section, low float64, top func(at, other section) float64) {
	var first, last hoop
	for i, to := range sections[1:] {
		from := sections[i]
		a, b := l.hoop(from, from.at[1]+low, top(from, to)), l.hoop(to, to.at[1]+low, top(to, from))
		if i == 0 {
			first = a
		} else {
			l.close(last, a)
		}
		l.stretch(a, b, l.sweep.Kind == SweptStairs)
		last = b
	}
	if sections[0] == sections[len(sections)-1] {
		l.close(last, first)
	} else {
		l.close(hoop{}, first)
		l.close(last, hoop{})
	}
}

func (l *lofting) band(sections []section, low float64) {
	l.run(sections, low, func(at, _ section) float64 { return at.at[1] + l.sweep.Height })
}

func (l *lofting) stairs(sections []section) error {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range sections {
		low, high = min(low, s.at[1]), max(high, s.at[1])
	}
	rise := max((high-low)/math.Max(math.Ceil(geom.Round((high-low)/usualRise)), 1), MinSize)
	steps := func(s section) float64 { return geom.Snap((s.at[1]-low)/rise, 1e-6) }
	treads := sections[:1:1]
	for i, to := range sections[1:] {
		a, b := steps(sections[i]), steps(to)
		if float64(len(treads))+math.Abs(b-a) > 2*maxSections {
			return fmt.Errorf("it has more than %d steps; make it of several", maxSections)
		}
		first := len(treads)
		for step := math.Floor(min(a, b)) + 1; step < max(a, b); step++ {
			treads = append(treads, between(sections[i], to, (step-a)/(b-a)))
		}
		if b < a {
			slices.Reverse(treads[first:])
		}
		treads = append(treads, to)
	}
	l.run(treads, -l.sweep.Height, func(at, other section) float64 { return low + rise*math.Ceil((steps(at)+steps(other))/2-1e-5) })
	return nil
}

// posts stand at both ends, at each corner of a path that is not smooth, and evenly between those.
func (l *lofting) posts(sections []section) error {
	const apart = 1.5
	runs, count := [][]section{sections}, 0.0
	if !l.smooth {
		runs = nil
		for i := range sections[1:] {
			runs = append(runs, sections[i:i+2])
		}
	}
	for _, run := range runs {
		ends := []float64{0}
		for i, s := range run[1:] {
			ends = append(ends, ends[i]+s.at.Sub(run[i].at).Len())
		}
		length, half := ends[len(ends)-1], l.sweep.Width/2
		gaps := math.Ceil(length / apart)
		count += gaps
		if count > maxSections {
			return fmt.Errorf("it has more than %d posts; make it of several", maxSections)
		}
		for n := 0.0; n <= gaps; n++ {
			gone := min(max(length*n/gaps, half), length-half)
			i, _ := slices.BinarySearch(ends[1:len(ends)-1], gone)
			at, ahead := between(run[i], run[i+1], (gone-ends[i])/(ends[i+1]-ends[i])).at, run[i+1].at.Sub(run[i].at)
			right := geom.Unit(ahead.Cross(geom.Axis(1)))
			place := scaling(l.scale).Mul(&geom.Affine{Axes: [3]geom.Vec3{right, {0, 1, 0}, right.Cross(geom.Axis(1))}, Origin: at})
			post := brep.Box(geom.Box{Min: geom.Vec3{-0.7 * half, 0, -0.7 * half}, Max: geom.Vec3{0.7 * half, l.sweep.Height - half, 0.7 * half}}, 0).Mapped(&place)
			for _, f := range post.Faces {
				l.add("ends", nil, false, post.Points(f.Loops[0])...)
			}
		}
	}
	return nil
}
