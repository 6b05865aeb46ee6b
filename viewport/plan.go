package viewport

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// A plan cuts through doors and windows. Where no room tells of a storey, they are taken to lie evenly.
const planHeight, usualStorey = 1.5, 3

// Cut returns the cutaway that holds in this view.
func (v *Viewport) Cut() renderable.Cutaway {
	if v.Is2D() || v.ShowsGame() {
		return renderable.Cutaway{}
	}
	return v.Cutaway
}

// storey is the height of a floor, and of the cut that shows it.
type storey struct{ floor, cut float64 }

// storeys lists them from the lowest: those of the rooms, and those that would stand on these. There is always one.
func (s *Views) storeys() (all []storey) {
	const oneStorey = 0.6 // floors that are less far apart count as one
	w := s.doc.World
	var above []storey
	add := func(each storey) {
		if !slices.ContainsFunc(all, func(other storey) bool { return math.Abs(other.floor-each.floor) < oneStorey }) {
			all = append(all, each)
		}
	}
	for _, t := range schema.Implementing[component.Storey]() {
		for _, member := range w.Members(t) {
			m := w.Matrix(member.Slot)
			ceiling, next := member.Data.(component.Storey).Storey()
			floor, rise := m.Origin[1], math.Abs(m.Axes[1][1])
			add(storey{geom.Round(floor), geom.Round(floor + min(planHeight, rise*ceiling/2))})
			above = append(above, storey{geom.Round(floor + rise*next), geom.Round(floor + rise*next + planHeight)})
		}
	}
	if above == nil {
		above = []storey{{0, planHeight}}
	}
	for _, each := range above {
		add(each)
	}
	slices.SortFunc(all, func(a, b storey) int { return cmp.Compare(a.cut, b.cut) })
	return all
}

// StepStorey takes the cutaway and the working plane to the next storey. If nothing is cut away, it begins with that of the selection or the working plane.
func (s *Views) StepStorey(up bool) {
	all, now := s.storeys(), s.Cutaway.Height
	first, last := all[0], all[len(all)-1]
	even := func(from storey, n float64) storey {
		return storey{geom.Round(from.floor + n*usualStorey), geom.Round(from.cut + n*usualStorey)}
	}
	var next storey
	switch above := slices.IndexFunc(all, func(each storey) bool { return each.cut > now+1e-6 }); {
	case !s.Cutaway.On:
		next = s.storeyAt(all)
	case up && above < 0:
		next = even(last, math.Floor((now-last.cut)/usualStorey+1e-6)+1)
	case up && now < first.cut-usualStorey:
		next = even(first, math.Floor((now-first.cut)/usualStorey+1e-6)+1)
	case up:
		next = all[above]
	case now > last.cut+usualStorey:
		next = even(last, math.Ceil((now-last.cut)/usualStorey-1e-6)-1)
	default:
		next = even(first, math.Ceil((now-first.cut)/usualStorey-1e-6)-1)
		for _, each := range all {
			if each.cut < now-1e-6 {
				next = each
			}
		}
	}
	s.Cutaway, s.Plane[1] = renderable.Cutaway{On: true, Height: next.cut}, next.floor
}

// storeyAt returns the one that the selected room or else the working plane is in.
func (s *Views) storeyAt(all []storey) storey {
	level, active := s.Plane[1], s.doc.Selection().Active
	if e := s.doc.Scene.At(active); e != nil && scene.Has[component.Storey](e) {
		level = s.doc.World.Matrix(active).Origin[1]
	}
	if i := slices.IndexFunc(all, func(each storey) bool { return math.Abs(each.floor-level) < 0.5 }); i >= 0 {
		return all[i]
	}
	return storey{level, level + planHeight}
}

// beforePlan is what leaving a plan goes back to.
type beforePlan struct {
	yaw, pitch float64
	ortho, cut bool
}

// FromAbove reports whether it looks straight down, orthographically.
func (v *Viewport) FromAbove() bool { return v.Camera.Ortho && v.Camera.Pitch == -90 && !v.Is2D() }

// ShowsPlan reports whether it does so through a cutaway.
func (v *Viewport) ShowsPlan() bool { return v.FromAbove() && v.Cut().On }

// ShowPlan goes to a plan, or back.
func (v *Viewport) ShowPlan(on bool) {
	c := &v.Camera
	switch {
	case on == v.ShowsPlan():
	case on:
		v.prePlan = &beforePlan{c.Yaw, c.Pitch, c.Ortho, v.Cutaway.On}
		c.Face(1, false)
		c.Ortho = true
		if !v.Cutaway.On {
			v.StepStorey(true)
		}
	default:
		before := beforePlan{yaw: newCamera().Yaw, pitch: newCamera().Pitch}
		if v.prePlan != nil {
			before = *v.prePlan
		}
		c.Yaw, c.Pitch, c.Ortho, v.prePlan = before.yaw, before.pitch, before.ortho, nil
		if !before.cut || v.FromAbove() {
			v.Cutaway, v.Plane[1] = renderable.Cutaway{}, 0
		}
	}
}
