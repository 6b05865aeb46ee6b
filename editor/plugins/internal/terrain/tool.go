package terrain

import (
	"errors"
	"slices"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/terrain"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/viewport"
)

const toolName = "sculpt"

// A brush that has rested for longer than a click goes on working, at so many touches a second.
const clickSeconds, restingRate = 0.25, 2

func init() {
	command.RegisterTool(command.Tool{
		Name: toolName, Title: "Sculpt brush", Icon: "terrain", Key: "L", Order: 60, Only3D: true,
		Help: "Drag over a terrain to raise, lower, smooth or flatten it, or to paint its layers.",
	}, defaultOptions, func(c *command.Call, options *brushOptions) (viewport.Tool, error) {
		if len(c.Args) > 1 {
			choices := append(slices.Clip(modeNames), string(level))
			i, err := c.Choice(1, choices...)
			if err != nil {
				return nil, err
			}
			options.Mode = terrain.Mode(choices[i])
		}
		return &sculptTool{options: options}, nil
	})
}

// sculptTool works on the terrain under the mouse, through whatever stands on it.
type sculptTool struct {
	options *brushOptions
	mode    terrain.Mode // as the keys that are held make it
	over    bool         // a terrain is under the mouse
	hit     renderable.Hit
	none    bool // the scene has no terrain

	gesture *edit.Gesture // while it is open, so is the stroke
	stroke  *terrain.Stroke
	on      scene.Slot
	mouse   geom.Vec2 // where it last touched
	rested  float64   // seconds
}

func (t *sculptTool) Update(v *viewport.Viewport, in viewport.Input) error {
	t.aim(v, in)
	if !t.gesture.Open() {
		t.mode = t.modeWith(in.Mods)
		if !in.Pressed[input.Left] || !t.over {
			return nil
		} else if err := t.begin(v.Doc(), in.Mouse); err != nil {
			return err
		}
	} else if !t.follow(in) && in.Down[input.Left] {
		return nil
	}
	err := t.gesture.Update(resculpt(label(t.mode), []scene.Slot{t.on}, func(_ scene.Slot, own *terrain.Terrain) error { return t.stroke.Apply(own) }))
	switch {
	case err != nil:
		t.Cancel()
	case in.Down[input.Left]:
	case !t.stroke.Touched():
		t.Cancel()
		return errors.New(untouched)
	default:
		t.gesture.End()
		t.stroke = nil
	}
	return err
}

func (t *sculptTool) aim(v *viewport.Viewport, in viewport.Input) {
	w := v.Doc().World
	t.none = w.First(terrain.Type) == scene.Root
	t.hit, t.over = v.Cast(in.Mouse, func(slot scene.Slot) bool {
		if t.gesture.Open() {
			return slot == t.on
		}
		return w.Flags(slot)&world.Locked == 0 && scene.Get[terrain.Terrain](w.Scene.At(slot)) != nil
	})
	t.over = t.over && in.Over
}

func (t *sculptTool) modeWith(mods input.Mods) terrain.Mode {
	switch mode, shift := t.options.Mode, mods&input.Shift != 0; {
	case mods&input.Ctrl != 0:
		return terrain.Smooth
	case shift && mode == terrain.Raise:
		return terrain.Lower
	case shift && mode == terrain.Paint:
		return terrain.Erase
	case shift && mode == terrain.Lower:
		return terrain.Raise
	default:
		return mode
	}
}

func (t *sculptTool) begin(d *edit.Document, mouse geom.Vec2) (err error) {
	o, point := *t.options, t.hit.Point
	o.Mode = t.mode
	if o.Mode == level {
		point[1] = o.Height
	}
	e := d.Scene.At(t.hit.Slot)
	if t.stroke, err = scene.Get[terrain.Terrain](e).BeginStroke(o.brush(), d.World.Matrix(t.hit.Slot), d.World.Assets); err != nil {
		return cannotSculpt(e, err)
	}
	t.gesture, t.on, t.mouse, t.rested = d.Begin(), t.hit.Slot, mouse, 0
	t.stroke.To(point)
	return nil
}

// follow reports whether the brush has done anything. While the mouse rests so does the brush, though the ground moves under it.
func (t *sculptTool) follow(in viewport.Input) bool {
	switch {
	case in.Mouse == t.mouse:
		t.rested += in.Seconds
		if t.rested <= clickSeconds {
			return false
		}
		t.stroke.Dwell(restingRate * min(in.Seconds, clickSeconds))
	case !t.over:
		t.stroke.Lift()
		return false
	default:
		t.mouse, t.rested = in.Mouse, 0
		t.stroke.To(t.hit.Point)
	}
	return true
}

// Working makes it [viewport.Timed].
func (t *sculptTool) Working() bool { return t.gesture.Open() }

func (t *sculptTool) Cancel() bool {
	begun := t.gesture.Open()
	t.gesture.Cancel()
	t.stroke = nil
	return begun
}

func (t *sculptTool) Key(e input.Event) bool {
	factor, ok := map[input.Key]float64{"[": 1 / 1.25, "]": 1.25}[e.Key]
	if ok && !t.gesture.Open() {
		t.options.Radius = min(max(geom.Snap(t.options.Radius*factor, 0.01), 0.05), 10000)
	}
	return ok
}

func (t *sculptTool) Hint() string {
	const more = "   ·   [ ]: size   ·   Esc: put the brush down"
	switch mode := t.options.Mode; {
	case t.gesture.Open():
		return "Release to keep the stroke   ·   Esc: cancel"
	case t.none:
		return "There is nothing to sculpt: choose Add > Environment > Terrain   ·   Esc: put the brush down"
	case mode == terrain.Smooth:
		return "Drag: smooth" + more
	case t.modeWith(input.Shift) != mode:
		return "Drag: " + string(mode) + "   ·   Shift: " + string(t.modeWith(input.Shift)) + "   ·   Ctrl: smooth" + more
	default:
		return "Drag: " + string(mode) + "   ·   Ctrl: smooth" + more
	}
}
