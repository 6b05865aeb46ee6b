package command

import (
	"math"
	"strings"

	"plinth/editor/command/internal/arrange"
	"plinth/editor/command/internal/tools"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

var nudges = []string{"left", "right", "down", "up", "forward", "back"}

func init() {
	Register(Command{
		Name: "drop", Help: "Lowers each selected entity until its geometry rests on what is below.", Needs: NeedsSelection,
		Actions: []Action{{"Drop to the floor", "", "drop"}},
		Run:     func(c *Call) error { return c.onGeometry(arrange.Drop()) },
	})
	Register(Command{
		Name: "meet", Usage: "TARGET", Help: "Moves the selection until its box touches the target's, face to face.", Needs: NeedsSelection, Complete: completeTargets,
		Run: func(c *Call) error {
			c.Doc.CancelGesture()
			target, err := c.Doc.MatchOne(c.Args[0])
			if err != nil {
				return err
			}
			return c.onGeometry(arrange.Meet(target))
		},
	})
	Register(Command{
		Name: "repeat", Help: "Duplicates the selection, and moves and turns the copy as the last duplicate was.", Needs: NeedsSelection,
		Actions: []Action{{"Repeat duplicate", "", "copy"}},
		Ready:   func(s *Session) error { return s.Document().CanRepeat() },
		Run:     func(c *Call) error { return c.create(edit.Repeat()) },
	})
	var actions []Action
	for _, way := range nudges {
		actions = append(actions, Action{"Nudge: " + strings.ToUpper(way[:1]) + way[1:], way, "move"})
	}
	Register(Command{
		Name: "nudge", Usage: strings.Join(nudges, "|"), Needs: NeedsSelection, Actions: actions, Run: nudge,
		Help: "Moves the selection by the grid's step, along the world's axis that is nearest to that way in the view. Without a view, forward is -Z.",
	})
	Register(Command{
		Name: "pivot", Usage: "center|bottom|X Y Z", Needs: NeedsSelection, Run: pivot, countsItself: true,
		Help:     "Moves the selection's pivot to the middle of its box or of that box's bottom, or to a point. What is not a group or empty is put in a new group that has the pivot.",
		Actions:  []Action{{"Move pivot: To the center", "center", "center"}, {"Move pivot: To the bottom", "bottom", "drop"}},
		Complete: first(func(*Session) []string { return []string{"center", "bottom"} }),
	})
	RegisterTool(Tool{Name: "pivot", Title: "Move pivot", Icon: "pivot", Key: "P", Order: 90, Help: "Click where the selection should turn about."}, struct{}{},
		func(c *Call, _ *struct{}) (viewport.Tool, error) {
			if len(c.Doc.Tops()) == 0 {
				return nil, edit.ErrNoSelection
			}
			return new(tools.Pivot), nil
		})
	var modes []string
	for _, mode := range viewport.SnapTos() {
		modes = append(modes, string(mode))
	}
	Register(Command{
		Name: "snapto", Usage: strings.Join(modes, "|"), Needs: needsViewport,
		Help: "Chooses what the move gizmo is drawn to, besides the grid. Normals is surfaces, and also stands the selection upright on them. Pixels are those of a 2D scene.",
		Actions: []Action{
			{"Snap to: The grid alone", "grid", "grid"}, {"Snap to: Vertices", "vertices", "vertex"}, {"Snap to: Surfaces", "surfaces", "drop"},
			{"Snap to: Surfaces, along the normal", "normals", "angle"}, {"Snap to: Boxes of neighbours", "boxes", "collider"}, {"Snap to: Pixels", "pixels", "tiles"},
		},
		Run: func(c *Call) error {
			i, err := c.Choice(0, modes...)
			if err == nil {
				c.Settings.Editing.SnapTo = viewport.SnapTos()[i]
			}
			return err
		},
	})
}

// onGeometry carries out an edit that measures models, once they have all arrived.
func (c *Call) onGeometry(op edit.Op) error {
	if err := c.Workspace.Assets.Await(); err != nil {
		return err
	}
	return c.Doc.Do(op)
}

func nudge(c *Call) error {
	way, err := c.Choice(0, nudges...)
	if err != nil {
		return err
	}
	axes := geom.Identity().Axes
	if c.Window != nil {
		v, _ := c.Window.Viewport()
		right := v.View().Pose.Axes[0]
		axes[0] = geom.Axis(0).Mul(math.Copysign(1, right[0]))
		if math.Abs(right[2]) > math.Abs(right[0])+1e-9 {
			axes[0] = geom.Axis(2).Mul(math.Copysign(1, right[2]))
		}
		axes[2] = axes[0].Cross(axes[1])
		if v.PlaneAxis() != 1 { // seen from the side, forward would not show
			axes[2] = geom.Vec3{0, -1, 0}
		}
	}
	offset := axes[way/2].Mul(float64(way%2*2-1) * c.Settings.Editing.Grid)
	return c.Doc.Do(edit.Motion{Kind: scene.Move, Offset: offset, SkipLocked: c.pressed}.Op())
}

func pivot(c *Call) error {
	c.Doc.CancelGesture()
	if i, err := c.Choice(0, "center", "bottom"); err == nil && len(c.Args) == 1 {
		if err := c.Workspace.Assets.Await(); err != nil {
			return err
		}
		b := renderable.Of(c.Doc.World).SubtreeBounds(c.Doc.Tops())
		at := b.Center()
		if i == 1 {
			at[1] = b.Min[1]
		}
		return c.Doc.Do(edit.Pivot(at))
	}
	n, err := c.Numbers(0, 3)
	if err != nil {
		return err
	}
	return c.Doc.Do(edit.Pivot(geom.Vec3(n)))
}
