package blockout

import (
	"errors"
	"strings"

	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// The things that can be done to a face's surface.
const offset, scale, turn, fit, wrap, reset, paint = "offset", "scale", "turn", "fit", "wrap", "reset", "paint"

var surfaceWays = []string{offset, scale, turn, fit, wrap, reset}

func init() {
	command.Register(command.Command{
		Name: "surface", Usage: strings.Join(surfaceWays, "|") + " [VALUE...] [FACE...]", Needs: command.NeedsSelection, Run: alignFaces,
		Help: "Aligns the images on the named faces, or else the selected ones. Offset takes two numbers in metres, scale two factors, and turn degrees. " +
			"Fit covers each face once. Wrap carries the first face's material round the corner to each next one.",
		Actions: []command.Action{
			{Title: "Fit images to the faces", Args: fit, Icon: "frame"}, {Title: "Wrap images round the faces", Args: wrap, Icon: "surface"},
			{Title: "Reset the faces' alignment", Args: reset, Icon: "reset"},
		},
		Useful: func(s *command.Session) error {
			if s.Document().SelectedFaces() == nil {
				return errNoFaces
			}
			return nil
		},
		Complete: func(_ *command.Session, args []string, _ string) []string {
			if len(args) == 0 {
				return surfaceWays
			}
			return nil
		},
	})
}

var errNoFaces = errors.New("first select some faces: double-click a shape, or use `face`")

func alignFaces(c *command.Call) error {
	i, err := c.Choice(0, surfaceWays...)
	if err != nil {
		return err
	}
	c.Doc.CancelGesture()
	way := surfaceWays[i]
	count := map[string]int{offset: 2, scale: 2, turn: 1}[way]
	values, names := c.Args[1:min(1+count, len(c.Args))], c.Args[min(1+count, len(c.Args)):]
	var n []float64
	if count > 0 {
		if n, err = schema.ParseNumbers(strings.Join(values, " "), count); err != nil {
			return err
		}
	}
	if len(names) == 0 {
		names = c.Doc.SelectedFaces()
	}
	slot := c.Doc.Selection().Active
	switch {
	case names == nil:
		return errNoFaces
	case way == wrap:
		return c.Doc.Do(wrapRound(slot, names))
	}
	return c.Doc.Do(dress("Align faces", slot, names, func(f face) blockout.Surface { return aligned(f, way, n, c.Doc.World.Assets) }))
}

func aligned(f face, way string, n []float64, assets *asset.Library) blockout.Surface {
	s := f.Surface
	switch way {
	case offset:
		s.Offset = geom.Vec2(n)
	case scale:
		s.Scale = geom.Vec2(n)
	case turn:
		s.Turn = n[0]
	case fit:
		s = f.fitted(assets)
	default:
		s = blockout.Surface{Material: s.Material, Smooth: s.Smooth}
	}
	return s
}

func wrapRound(slot scene.Slot, names []string) edit.Op {
	return edit.Op{Label: "Wrap faces", Run: func(e *edit.Edit) error {
		if len(names) < 2 {
			return errors.New("wrapping takes two faces or more: the first has what the others are to get")
		}
		for i := range names[1:] {
			if err := wrapOnto(slot, names[i], slot, names[i+1]).Run(e); err != nil {
				return err
			}
		}
		return nil
	}}
}

func wrapOnto(source scene.Slot, from string, slot scene.Slot, to string) edit.Op {
	return edit.Op{Label: "Wrap a face", Run: func(e *edit.Edit) error {
		d, err := dressableOf(e.Scene, source)
		if err != nil {
			return err
		}
		first, err := d.named(from)
		if err != nil {
			return err
		}
		return dress("", slot, []string{to}, func(f face) blockout.Surface { return f.wrapped(first) }).Run(e)
	}}
}
