// Package followpath moves entities along paths.
package followpath

import (
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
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
	Path   schema.EntityID `help:"The entity that has the Path to follow. One that would move with the follower, as its child does, counts as it lay at the start."`
	Speed  float64         `unit:"m/s" range:"-1e6,1e6" help:"In the world, whatever the path's scale. Below 0 it goes the other way."`
	End    End             `choices:"loop,bounce,stop" help:"Start again, go back and forth, or stay. A closed path has no end, and goes round."`
	Face   bool            `help:"Turns the entity to the way that it goes. It does nothing in a 2D scene, or to a Body2D."`
	Flip   bool            `help:"It goes with its back first. The front is +Z for an imported model, and otherwise -Z."`
	Tilt   bool            `help:"It also points up and down slopes, as a camera or a light always does. Otherwise it stays level."`
	Offset float64         `unit:"m" help:"How far along the path it starts."`
	Wait   float64         `unit:"s" range:"0,1e6" help:"How long it stands at each point of the path."`
	Ease   bool            `help:"It starts and stops gently: at each point if it waits there, and otherwise at the ends. Speed is then its mean."`
}

// Type is the schema of [FollowPath].
var Type = schema.Register(FollowPath{Speed: 2, End: Loop, Face: true},
	schema.Info{Help: "Moves the entity along a path while the level runs.", Icon: "follow"})

// FormatVersion makes it [component.Versioned]. The first would neither wait, ease nor flip.
func (f *FollowPath) FormatVersion() int {
	if f.Wait > 0 || f.Ease || f.Flip {
		return 2
	}
	return 1
}

func init() {
	play.Register(play.Plugin{Name: "FollowPath", Moves: 30, Start: func(l *play.Level) play.System { return each.NewMover(l, Type, 512, follow) }})
}

type state struct {
	progress
	before progress    // in the step before, for when its move is blocked
	path   scene.Slot  // that it is on
	frame  geom.Affine // of a path that would move with it, in its parent's space
	warned string      // that has been told

	source, line *component.Path // as it is stored, and as straight stretches
}

type progress struct {
	place
	offset float64 // that place includes
	stood  int     // steps, at the stop where it is
}

func follow(s *play.Step, slot scene.Slot, f *FollowPath, st *state, move *each.Move) {
	w := s.World
	on, path, problem := f.find(w.Scene, slot)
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
		into, _ := w.Matrix(w.Scene.Parent(slot)).Inverse() // a flat one has no space to keep it in
		*st, move.Teleport = state{path: on, frame: into.Mul(w.Matrix(on))}, true
	} else if w.Blocked(slot) {
		st.progress, move.Teleport = st.before, st.before.points == 0
	}
	st.before = st.progress
	if st.source != path {
		st.source, st.line = path, straightened(path)
	}
	r := route{st.line, w.NextMatrix(on), f.End}
	if w.Scene.Under(on, slot) {
		r.matrix = parent.Mul(&st.frame)
	}
	r.relocate(&st.place)
	if f.Offset != st.offset {
		r.advance(&st.place, f.Offset-st.offset)
		st.offset, move.Teleport = f.Offset, true
	}
	const leap = 0.1 // metres in a step, past which it could skip over something
	if move.Teleport && math.Abs(f.Speed)*play.Seconds > leap {
		r.advance(&st.place, 0)
		move.Teleport = r.matrix.Point(st.at).Sub(parent.Point(move.Position)).Len() > leap
	}
	if f.Wait > 0 || f.Ease {
		move.Teleport = r.advanceToStop(st, f) || move.Teleport
	} else {
		move.Teleport = r.advance(&st.place, f.Speed*play.Seconds) || move.Teleport
	}
	move.Position = inverse.Point(r.matrix.Point(st.at))
	direction := r.span(st.segment)
	if st.returning != (f.Speed < 0) {
		direction = direction.Mul(-1)
	}
	f.face(w, slot, &move.Transform, &inverse, direction)
}

func straightened(path *component.Path) *component.Path {
	if !path.Smooth {
		return path
	}
	return &component.Path{Points: path.Line(), Closed: path.Closed}
}

// face turns t to a direction in the world. Inverse maps that into the space of the entity's parent.
func (f *FollowPath) face(w *world.World, slot scene.Slot, t *scene.Transform, inverse *geom.Affine, direction geom.Vec3) {
	if !f.Face || in2D(w.Scene, slot) {
		return
	}
	if direction[1] != 0 && !f.Tilt && !aim.Bodiless(w.Scene, slot) {
		const plumb = 0.02 // the sine within which a way counts as straight up or down
		if math.Hypot(direction[0], direction[2]) < plumb*direction.Len() {
			return
		}
		direction[1] = 0
	}
	aim.Along(t, inverse, direction.Mul(aim.Front(w, slot, f.Flip)))
}

// in2D reports whether an entity belongs in the XY plane, out of which facing would turn it.
func in2D(s *scene.Scene, slot scene.Slot) bool {
	return component.Scene2DOf(s).Enabled || scene.Has[component.PlanarBody](s.At(slot))
}

// find returns the entity whose Path the follower uses, and that; or why there is none.
func (f *FollowPath) find(s *scene.Scene, follower scene.Slot) (on scene.Slot, path *component.Path, problem string) {
	on = follower
	if f.Path != 0 {
		on = s.Slot(f.Path)
	}
	if on == scene.Root || s.At(on) == nil {
		return on, nil, "its path has been deleted"
	}
	path = scene.Get[component.Path](s.At(on))
	switch {
	case path == nil && f.Path == 0:
		return on, nil, "it has no path; link to an entity that has a Path"
	case path == nil:
		return on, nil, "the entity that it links to has no Path"
	case len(path.Points) == 0:
		return on, nil, "its path has no points"
	}
	return on, path, ""
}

// Keyframes makes it a [plinth/engine/reach.Mover].
func (f *FollowPath) Keyframes(w *world.World, slot scene.Slot) (keys []scene.Transform, moves bool) {
	on, path, _ := f.find(w.Scene, slot)
	inverse, solid := w.Matrix(w.Scene.Parent(slot)).Inverse()
	if path == nil || !solid {
		return nil, false
	}
	r, t := route{straightened(path), *w.Matrix(on), f.End}, *w.Local(slot)
	for segment := range r.segments() {
		f.face(w, slot, &t, &inverse, r.span(segment))
		from, to := r.ends(segment)
		for _, p := range [2]geom.Vec3{from, to} {
			t.Position = inverse.Point(r.matrix.Point(p))
			keys = append(keys, t)
		}
	}
	return keys, true
}
