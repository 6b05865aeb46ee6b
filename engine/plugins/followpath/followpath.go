// Package followpath moves entities along paths.
package followpath

import (
	"plinth/engine/component"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// End is what happens at the end of an open path.
type End string

// The ends.
const (
	Loop   End = "loop"
	Bounce End = "bounce"
	Stop   End = "stop"
)

// FollowPath moves its entity along another's Path.
type FollowPath struct {
	Path   schema.EntityID `help:"Another entity, which has the Path to follow."`
	Speed  float64         `unit:"m/s" range:"-1e6,1e6" help:"In the world, whatever the path's scale. Below 0 it goes the other way."`
	End    End             `choices:"loop,bounce,stop" help:"Start again, go back and forth, or stay. A closed path has no end, and goes round."`
	Face   bool            `help:"Keeps the entity's -Z along the way that it goes. It does nothing in a 2D scene, or to a Body2D."`
	Offset float64         `unit:"m" help:"How far along the path it starts."`
	Wait   float64         `unit:"s" range:"0,1e6" help:"How long it stands at each point of the path."`
	Ease   bool            `help:"It starts and stops gently: at each point if it waits there, and otherwise at the ends. Speed is then its mean."`
}

// Type is the schema of [FollowPath].
var Type = schema.Register(FollowPath{Speed: 2, End: Loop, Face: true},
	schema.Info{Help: "Moves the entity along a path while the level runs.", Icon: "follow"})

// FormatVersion makes it [component.Versioned]. The first would neither wait nor ease.
func (f *FollowPath) FormatVersion() int {
	if f.Wait > 0 || f.Ease {
		return 2
	}
	return 1
}

func init() {
	play.Register(play.Plugin{Name: "FollowPath", Moves: 30, Start: func(l *play.Level) play.System { return each.NewMover(l, Type, 512, follow) }})
}

type state struct {
	place
	path   scene.Slot // that place is on
	offset float64    // that place includes
	warned string     // that has been told
	stood  int        // steps, at the stop where it is

	source, line *component.Path // as it is stored, and as straight stretches
}

func follow(s *play.Step, slot scene.Slot, f *FollowPath, st *state, move *each.Move) {
	w, on := s.World, s.World.Scene.Slot(f.Path)
	path, problem := f.find(w.Scene, slot, on)
	if problem != "" && problem != st.warned {
		s.Warn("%s", problem)
	}
	parent := w.NextMatrix(w.Scene.Parent(slot))
	inverse, solid := parent.Inverse()
	st.warned = problem
	if path == nil || !solid {
		return
	}
	if st.path != on {
		*st, move.Teleport = state{path: on}, true
	}
	if st.source != path {
		st.source, st.line = path, path
		if path.Smooth {
			st.line = &component.Path{Points: path.Line(), Closed: path.Closed}
		}
	}
	r := route{st.line, w.NextMatrix(on), f.End}
	r.relocate(&st.place)
	if f.Offset != st.offset {
		r.advance(&st.place, f.Offset-st.offset)
		st.offset, move.Teleport = f.Offset, true
	}
	if f.Wait > 0 || f.Ease {
		move.Teleport = r.advanceToStop(st, f) || move.Teleport
	} else {
		move.Teleport = r.advance(&st.place, f.Speed*play.Seconds) || move.Teleport
	}
	move.Position = inverse.Point(r.matrix.Point(st.at))
	if direction := r.span(st.segment); f.Face && !in2D(w.Scene, slot) {
		if st.returning != (f.Speed < 0) {
			direction = direction.Mul(-1)
		}
		aim.Along(&move.Transform, &inverse, direction)
	}
}

// in2D reports whether an entity belongs in the XY plane, out of which facing would turn it.
func in2D(s *scene.Scene, slot scene.Slot) bool {
	return component.Scene2DOf(s).Enabled || scene.Has[component.PlanarBody](s.At(slot))
}

// find returns the Path of the entity on, or why the follower cannot use it.
func (f *FollowPath) find(s *scene.Scene, follower, on scene.Slot) (path *component.Path, problem string) {
	const itsOwn = "a path that moves with the entity cannot be followed; link to another entity that has a Path"
	switch {
	case f.Path == 0 && scene.Get[component.Path](s.At(follower)) != nil:
		return nil, itsOwn
	case f.Path == 0:
		return nil, "it has no path; link to an entity that has a Path"
	case on == scene.Root || s.At(on) == nil:
		return nil, "its path has been deleted"
	case s.Under(on, follower):
		return nil, itsOwn
	}
	path = scene.Get[component.Path](s.At(on))
	switch {
	case path == nil:
		return nil, "the entity that it links to has no Path"
	case len(path.Points) == 0:
		return nil, "its path has no points"
	}
	return path, ""
}
