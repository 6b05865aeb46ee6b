package command

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"plinth/editor/command/internal/arrange"
	"plinth/editor/command/internal/tools"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/viewport"
)

func init() {
	RegisterTool(Tool{
		Name: "stamp", Title: "Stamp", Icon: "stamp", Key: "S", Order: -2,
		Help: "Places the selected piece, or one that you click in the Assets panel. Drag for floors and walls.",
	}, arrange.DefaultStamp, takeStamp)
	Register(Command{
		Name: "stamp", Usage: "ASSET X Y Z [X2 Y2 Z2]", Needs: NeedsScene, Complete: first(pieceNames), Run: stamp, countsItself: true,
		Help: "Places a piece as the stamp tool does, with its options. With a second point it lays pieces from the one to the other; walls go round the rectangle that has those corners.",
	})
	Register(Command{
		Name: "turn", Usage: "[DEGREES]", Needs: NeedsScene, Run: turn, countsItself: true,
		Help:    "Turns the stamp if it is in hand, or else each selected entity about its own pivot; by default a quarter turn to the left.",
		Actions: []Action{{"Turn left", "", "rotate"}, {"Turn right", "-90", "rotate"}},
	})
	Register(Command{
		Name: "plane", Usage: "[up|down|METRES]", Needs: needsViewport, Run: plane, countsItself: true,
		Help:    "Steps the tools' working plane by the grid, or sets its height. Without an argument it prints that.",
		Actions: []Action{{"Working plane: Raise", "up", "plane"}, {"Working plane: Lower", "down", "plane"}, {"Working plane: Back to 0", "0", "plane"}},
	})
}

func (s *Session) stampOptions() *arrange.StampOptions {
	t, _ := FindTool("stamp")
	return s.Options(t).(*arrange.StampOptions)
}

// pieceOrKind is newPiece that also knows the kinds of `add`.
func (s *Session) pieceOrKind(name string) (*scene.Entity, error) {
	e, err := s.newPiece(name, "")
	if err != nil {
		if kind, unknown := edit.NewEntity(name, "", s.Types().Defined()...); unknown == nil {
			return kind, nil
		}
	}
	return e, err
}

func takeStamp(c *Call, o *arrange.StampOptions) (viewport.Tool, error) {
	t := &tools.Stamp{Options: o, Find: c.pieceOrKind}
	if name := c.pieceToTake(); name != "" {
		piece, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		o.Piece = name
		t.Hold(piece)
	} else if piece := c.selectedPiece(o); piece != nil {
		t.Hold(piece)
	}
	return t, nil
}

// selectedPiece returns a new entity like the active one, and puts its name and turn in the options. It is nil if that is nothing to stamp.
func (c *Call) selectedPiece(o *arrange.StampOptions) (piece *scene.Entity) {
	if len(c.Doc.Selection().Slots) == 0 {
		return nil
	}
	slot := edit.PlacedRoot(c.Doc, c.Doc.Selection().Active)
	e := c.Doc.Scene.At(slot)
	switch model := scene.Get[component.Model](e); {
	case e.IsInstance():
		var err error
		if piece, err = c.Workspace.Prefabs.NewInstance(e.Prefab.Name, ""); err != nil {
			return nil
		}
		o.Piece = e.Prefab.Name
	case len(e.Components) == 0 || e.Component(component.GroupType) != nil:
		return nil
	default:
		piece, o.Piece = scene.NewEntity(e.Name), strings.ToLower(e.Name)
		piece.Components = e.Components
		if model != nil && !model.Asset.Builtin() {
			o.Piece = c.Doc.World.Assets.Path(model.Asset)
		}
	}
	t, _ := c.Doc.World.Matrix(slot).Decompose(e.Transform.Rotation)
	piece.Transform = scene.Transform{Rotation: geom.RoundVec(t.Rotation), Scale: geom.RoundVec(t.Scale)}
	if v, _ := c.Window.Viewport(); v.PlaneAxis() == 1 { // Y is the last turn of the three
		o.Turn, piece.Transform.Rotation[1] = math.Mod(piece.Transform.Rotation[1], 360), 0
	}
	return piece
}

func stamp(c *Call) error {
	count := 3
	if schema.CountNumbers(strings.Join(c.Args[1:], " ")) > 3 {
		count = 6
	}
	n, err := c.Numbers(1, count)
	if err != nil {
		return err
	}
	piece, err := c.pieceOrKind(c.Args[0])
	if err != nil {
		return err
	}
	from, to, up := geom.Vec3(n), geom.Vec3(n[count-3:]), c.Doc.Up()
	if from[2] == to[2] && (from[1] != to[1] || up == 2) {
		up = 2
	} else if from[1] == to[1] {
		up = 1
	} else if from[0] == to[0] {
		up = 0
	} else {
		return errors.New("the two points must have the same Y, or else the same Z or X")
	}
	c.Doc.CancelGesture()
	s := arrange.NewStamp(c.Doc, piece, *c.stampOptions(), up)
	poses, err := s.Lay(from, to)
	if err != nil {
		return err
	}
	if len(poses) == 0 {
		poses = []arrange.Pose{{At: from, Turn: s.Frame}}
	}
	return c.Doc.Do(s.Op(poses, count == 3 || s.Form != arrange.Wall))
}

func turn(c *Call) error {
	degrees, err := schema.ParseNumber(cmp.Or(strings.Join(c.Args, " "), "90"))
	if err != nil {
		return err
	}
	up := c.Doc.Up()
	if c.Window != nil {
		v, _ := c.Window.Viewport()
		if _, held := v.Tool(); held == "stamp" {
			o := c.stampOptions()
			o.Turn = geom.Round(math.Mod(math.Mod(o.Turn+degrees, 360)+360, 360))
			return nil
		}
		up = v.PlaneAxis()
	}
	return c.Doc.Do(edit.Motion{Kind: scene.Rotate, Turn: geom.Turn(geom.Axis(up), degrees), SkipLocked: c.pressed}.Op())
}

func plane(c *Call) error {
	v, _ := c.Window.Viewport()
	height := &v.Plane[v.PlaneAxis()]
	if len(c.Args) == 0 {
		return c.Print(string(schema.AppendNumber(nil, *height)))
	}
	if i, err := c.Choice(0, "down", "up"); err == nil {
		*height = geom.Round(*height + float64(2*i-1)*c.Settings.Editing.Grid)
		return nil
	}
	n, err := c.Numbers(0, 1)
	if err == nil {
		*height = n[0]
	}
	return err
}
