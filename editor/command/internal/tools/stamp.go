package tools

import (
	"fmt"
	"slices"

	"plinth/editor/command/internal/arrange"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/viewport"
)

// Stamp is the tool that places a piece with each click, and lays many with a drag.
type Stamp struct {
	Options *arrange.StampOptions
	// Find returns a new entity for the piece that the options name.
	Find func(name string) (*scene.Entity, error)

	piece  *scene.Entity  // or nil
	named  string         // in the options, when piece was found
	stamp  *arrange.Stamp // nil while nothing is aimed at
	aim    aim
	stroke *stroke // or nil
}

// stroke is one press of the button.
type stroke struct {
	gesture *edit.Gesture
	pixel   geom.Vec2
	dragged bool
	poses   []arrange.Pose
	err     error
}

// Hold gives it a piece, for as long as the options name the one that they do now.
func (t *Stamp) Hold(piece *scene.Entity) { t.piece, t.named = piece, t.Options.Piece }

// Update is that of a [viewport.Tool].
func (t *Stamp) Update(v *viewport.Viewport, in viewport.Input) (err error) {
	if t.stroke != nil && t.stroke.gesture.Open() {
		return t.pull(v, in)
	}
	t.stroke, t.stamp = nil, nil
	if t.named != t.Options.Piece {
		t.Hold(nil)
		if t.named != "" {
			t.piece, err = t.Find(t.named)
		}
	}
	if t.piece == nil || !in.Over || in.Down[input.Left] && !in.Pressed[input.Left] || v.Doc().Dragging() {
		return err
	}
	t.stamp = arrange.NewStamp(v.Doc(), t.piece, *t.Options, v.PlaneAxis())
	t.aim = aimStamp(v, in, t.stamp)
	if !in.Pressed[input.Left] {
		return nil
	}
	t.stroke = &stroke{gesture: v.Doc().Begin(), pixel: in.Mouse}
	return t.pull(v, in)
}

func (t *Stamp) pull(v *viewport.Viewport, in viewport.Input) error {
	s, poses, before := t.stroke, []arrange.Pose{t.aim.pose}, t.stroke.err
	s.dragged = s.dragged || v.Moved(s.pixel)
	if to, ok := v.OnPlane(in.Mouse, t.aim.point, geom.Axis(t.stamp.Up)); s.dragged && !ok {
		poses = s.poses
	} else if s.dragged {
		var laid []arrange.Pose
		laid, s.err = t.stamp.Lay(t.aim.from, to.Add(t.aim.lead))
		if s.err != nil {
			poses = s.poses
		} else if len(laid) > 1 || len(laid) == 1 && t.stamp.Outlines() && to.Sub(t.aim.point).Len() > t.stamp.Pitch()[t.stamp.Along]/2 {
			poses = laid
		}
	}
	if !slices.Equal(poses, s.poses) {
		s.poses = poses
		_ = s.gesture.Update(edit.Op{}) // if this is refused, so is the next
		// A room that is drawn beside another keeps the doorways between them.
		s.err = s.gesture.Update(t.stamp.Op(poses, len(poses) == 1 || t.stamp.Form != arrange.Wall))
	}
	if !in.Down[input.Left] {
		s.gesture.End()
		t.stroke, t.stamp = nil, nil
	}
	if before != nil {
		return nil
	}
	return s.err
}

// Cancel is that of a [viewport.Tool].
func (t *Stamp) Cancel() bool {
	begun := t.stroke != nil
	if begun {
		t.stroke.gesture.Cancel()
	}
	t.stroke = nil
	return begun
}

// Hint is that of a [viewport.Tool].
func (t *Stamp) Hint() string {
	switch {
	case t.piece == nil:
		return "Click a model or a prefab in the Assets panel, or choose a piece above   ·   Esc: put the stamp down"
	case t.stroke != nil:
		return fmt.Sprintf("Release to place %d   ·   Esc: cancel", len(t.stroke.poses))
	}
	drag := "a row or a rectangle"
	if t.stamp != nil && t.stamp.Outlines() {
		drag = "a wall or a room"
	}
	return "Click: place   ·   Drag: " + drag + "   ·   T: turn   ·   Page Up, Down: plane   ·   Ctrl: invert snapping   ·   Esc: done"
}

// Draw is that of a [viewport.Tool].
func (t *Stamp) Draw(v *viewport.Viewport, over, _ *debugdraw.Buffer) {
	switch {
	case t.stamp == nil:
	case t.stroke != nil:
		if n := len(t.stroke.poses); n > 1 {
			v.Label(over, fmt.Sprint(n, " pieces"))
		}
	default:
		color, label := ghostColor, ""
		if there := t.stamp.Occupant(v.Doc(), t.aim.pose); there == scene.Root {
		} else if e := v.Doc().Scene.At(there); arrange.SamePiece(e, t.piece) || v.Doc().World.Flags(there)&world.Locked != 0 {
			color, label = plainColor.Fade(0.4), e.Name+" is here already"
		} else {
			color, label = swapColor, "Swap "+e.Name
		}
		drawGhost(v, over, t.piece, new(t.stamp.Transform(t.aim.pose)).Matrix(), color)
		if t.stamp.Outlines() { // the corner that a drag would start from
			drawDot(over, t.aim.from, plainColor, 9)
		}
		if label != "" { // last, or the ghost would cover it
			v.Label(over, label)
		}
	}
}
