package timeline

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sort"
	"strings"

	"plinth/engine/action"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Track is the keys of one field of one entity. It never changes.
type Track struct {
	Target scene.ID
	Field  string
	Path   schema.Path
	Points []Point // by time
	Err    error   // says why it does nothing
}

// Point is a key that has been read.
type Point struct {
	ID string
	Key
	value schema.Value
}

// Tracks sorts the keys of the timeline of c.Entity. A whole field comes before its parts. No task may call it.
func (t *Timeline) Tracks(c scene.Context) (tracks []Track) {
	var points []Point
	for id := range maps.Keys(t.Keys) {
		p := Point{ID: id, Key: t.Keys[id]}
		p.Target, p.Field = cmp.Or(p.Target, c.Entity.ID), strings.TrimSpace(p.Field)
		points = append(points, p)
	}
	slices.SortFunc(points, func(a, b Point) int {
		return cmp.Or(cmp.Compare(c.Scene.Slot(a.Target), c.Scene.Slot(b.Target)), cmp.Compare(a.Target, b.Target),
			cmp.Compare(a.Field, b.Field), cmp.Compare(a.Time, b.Time), cmp.Compare(a.ID, b.ID))
	})
	for _, p := range points {
		if last := len(tracks) - 1; last < 0 || tracks[last].Target != p.Target || tracks[last].Field != p.Field {
			tracks = append(tracks, Track{Target: p.Target, Field: p.Field})
		}
		tracks[len(tracks)-1].Points = append(tracks[len(tracks)-1].Points, p)
	}
	for i := range tracks {
		tracks[i].Err = tracks[i].read(c)
	}
	return tracks
}

func (t *Track) read(c scene.Context) (err error) {
	target := c.Scene.Get(t.Target)
	if target == nil || t.Target == scene.SettingsID {
		return errors.New("its entity is missing")
	}
	if t.Path, err = action.ParseField(c.Scene.Types(), t.Field); err != nil {
		return err
	}
	for i := range t.Points {
		if t.Points[i].value, err = action.ParseValue(c, t.Path, t.Points[i].Value); err != nil {
			return err
		}
	}
	return action.SetField(target.Copy(), t.Path, t.Points[0].value)
}

// At returns the value at a time, which before the first key is that key's. The track must have no Err.
func (t *Track) At(seconds float64) schema.Value {
	next := sort.Search(len(t.Points), func(i int) bool { return t.Points[i].Time > seconds })
	if next == 0 || next == len(t.Points) {
		return t.Points[max(next-1, 0)].value
	}
	from, to := &t.Points[next-1], &t.Points[next]
	share := (seconds - from.Time) / (to.Time - from.Time)
	switch from.Ease {
	case Hold:
		return from.value
	case Curve:
		return t.curve(next-1, share)
	default:
		return action.Blend(from.value, to.value, action.Ease(from.Ease).At(share))
	}
}

// curve is the monotone cubic of Fritsch and Butland between a key and the next.
func (t *Track) curve(i int, share float64) schema.Value {
	p := [4]*Point{&t.Points[max(i-1, 0)], &t.Points[i], &t.Points[i+1], &t.Points[min(i+2, len(t.Points)-1)]}
	span := p[2].Time - p[1].Time
	v, ok := action.Combine(func(x []float64) float64 {
		slope := (x[2] - x[1]) / span
		tangent := func(rise, time float64) float64 {
			if time == 0 { // at an end it goes straight on
				return slope
			}
			beside := rise / time
			if beside*slope <= 0 {
				return 0
			}
			return 3 * (span + time) / ((span+2*time)/slope + (2*span+time)/beside)
		}
		leaving, arriving := tangent(x[1]-x[0], p[1].Time-p[0].Time), tangent(x[3]-x[2], p[3].Time-p[2].Time)
		bend := (leaving-slope)*(1-share) - (arriving-slope)*share
		return x[1] + span*share*(slope+(1-share)*bend)
	}, p[0].value, p[1].value, p[2].value, p[3].value)
	if !ok {
		return p[1].value
	}
	return v
}

// Pose gives an entity, in the caller's own copy, what some tracks hold for it at a time. It reports whether any does.
func Pose(e *scene.Entity, tracks []Track, seconds float64) (posed bool) {
	for i := range tracks {
		if t := &tracks[i]; t.Target == e.ID && t.Err == nil {
			posed = action.SetField(e, t.Path, t.At(seconds)) == nil || posed
		}
	}
	return posed
}
