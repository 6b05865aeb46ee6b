package blockout

import (
	"errors"
	"fmt"
	"math"

	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

type surfaceOptions struct {
	Mode     string   `choices:"offset,scale,turn,fit,paint,reset" help:"What a drag or a click does to the images on a face."`
	Material asset.ID `asset:"material" when:"mode=paint" help:"That a click gives the face. With none it shows the grid."`
}

func init() {
	command.RegisterTool(command.Tool{
		Name: "surface", Title: "Surface tool", Icon: "surface", Key: "U", Order: 55, Only3D: true,
		Help: "Drag on a face to shift, scale or turn its images. Shift+click the next to wrap them round the corner.",
	}, surfaceOptions{Mode: offset}, func(c *command.Call, o *surfaceOptions) (viewport.Tool, error) {
		return &surfaceTool{options: o}, choose(c, &o.Mode, offset, scale, turn, fit, paint, reset)
	})
}

// surfaceTool selects the face that it works on, where that has a handle, so that the inspector shows its values.
type surfaceTool struct {
	options *surfaceOptions
	hovered face          // zero if there is none
	read    *scene.Entity // the record that was last found to be
	as      *dressable
	last    face // that was pressed
	grabbed geom.Vec3
	pressed geom.Vec2
	shown   blockout.Surface
	gesture *edit.Gesture
}

// Gridded makes it snap by default.
func (*surfaceTool) Gridded() {}

func (t *surfaceTool) Update(v *viewport.Viewport, in viewport.Input) error {
	if t.gesture.Open() {
		return t.drag(v, in)
	}
	d := v.Doc()
	t.hovered = face{}
	hit, ok := v.Cast(in.Mouse, func(slot scene.Slot) bool { return d.World.Flags(slot) == 0 })
	if ok && in.Over && blockout.HasBody(d.Scene.At(hit.Slot)) {
		if _, place := blockout.Metric(new(d.Scene.Matrix(hit.Slot))); t.read != d.Scene.At(hit.Slot) || t.as == nil || t.as.place != place {
			t.read = d.Scene.At(hit.Slot)
			t.as, _ = dressableOf(d.Scene, hit.Slot) // one that is too large for a Solid takes no click
		}
		if t.as != nil {
			t.hovered, _ = t.as.on(v.RayTo(hit))
		}
	}
	if !in.Pressed[input.Left] || t.hovered.polygon == nil {
		return nil
	}
	return t.press(v, in, hit)
}

func (t *surfaceTool) press(v *viewport.Viewport, in viewport.Input, hit renderable.Hit) error {
	d, before, f := v.Doc(), t.last, t.hovered
	t.last = f
	d.Select(hit.Slot)
	if solid, ok := f.own.(*blockout.Solid); ok {
		_ = d.SelectHandles(blockout.SolidType, solid.FaceHandle(f.Name)) // it has just been found there
	}
	switch mode := t.options.Mode; {
	case in.Mods&input.Shift != 0 && (before.polygon == nil || d.Scene.Get(before.entity.ID) == nil):
		return errors.New("first click the face that is to be copied, and then Shift+click its neighbour")
	case in.Mods&input.Shift != 0:
		return d.Do(wrapOnto(d.Scene.Slot(before.entity.ID), before.Name, hit.Slot, f.Name))
	case mode == fit || mode == reset:
		return d.Do(dress("Align a face", hit.Slot, []string{f.Name}, func(f face) blockout.Surface { return aligned(f, mode, nil, d.World.Assets) }))
	case mode == paint:
		return d.Do(dress("Paint a face", hit.Slot, []string{f.Name}, func(f face) blockout.Surface {
			s := f.Surface
			s.Material = t.options.Material
			return s
		}))
	}
	into, _ := f.place.Inverse() // it has been hit
	t.gesture, t.grabbed, t.pressed, t.shown = d.Begin(), into.Point(hit.Point), in.Mouse, f.Surface
	return nil
}

func (t *surfaceTool) drag(v *viewport.Viewport, in viewport.Input) error {
	if !in.Down[input.Left] {
		defer t.gesture.End()
	}
	f := t.last
	into, _ := f.place.Inverse() // it has been hit
	at, ok := v.OnPlane(in.Mouse, f.place.Point(t.grabbed), geom.Unit(new(into.Transposed()).Vector(f.normal())))
	if !ok || t.shown == f.Surface && !v.Moved(t.pressed) {
		return nil
	}
	next := t.dragged(v, into.Point(at))
	if next == t.shown {
		return nil
	}
	t.shown = next
	return t.gesture.Update(dress("Align a face", v.Doc().Scene.Slot(f.entity.ID), []string{f.Name}, func(face) blockout.Surface { return next }))
}

// dragged keeps the point of the images that was grabbed under the mouse. They scale and turn about the face's middle.
func (t *surfaceTool) dragged(v *viewport.Viewport, to geom.Vec3) blockout.Surface {
	f := t.last
	s, middle := f.Surface, f.middle()
	shiftStep, scaleStep, turnStep := 0.001, 0.01, 0.1
	if ui := &v.Settings.Editing; v.Snapping() {
		shiftStep, scaleStep, turnStep = ui.Grid/16, 0.125, ui.Angle
	}
	a, b := t.grabbed.Sub(middle), to.Sub(middle)
	switch t.options.Mode {
	case offset:
		s = f.pinned(s, to, f.uv(s, t.grabbed))
		s.Offset = geom.Vec2{geom.Round(geom.Snap(s.Offset[0], shiftStep)), geom.Round(geom.Snap(s.Offset[1], shiftStep))}
		return s
	case scale:
		factor := max(geom.Snap(b.Len()/max(a.Len(), 0.05), scaleStep), scaleStep)
		s.Scale = geom.Vec2{geom.Round(s.Stretch()[0] * factor), geom.Round(s.Stretch()[1] * factor)}
	default:
		s.Turn = geom.Round(math.Remainder(geom.Snap(s.Turn-geom.Atan2(a.Cross(b).Dot(f.normal()), a.Dot(b)), turnStep), 360))
	}
	return f.pinned(s, middle, f.uv(f.Surface, middle))
}

func (t *surfaceTool) Draw(v *viewport.Viewport, over, _ *debugdraw.Buffer) {
	f := t.hovered
	if f.polygon == nil {
		return
	}
	for from, to := range f.polygon.Edges {
		stroke(over, f.place.Point(f.body.Vertices[from]), f.place.Point(f.body.Vertices[to]))
	}
	if s := t.shown; t.gesture.Open() {
		v.Label(over, fmt.Sprintf("offset %.4g %.4g   scale %.4g %.4g   %.4g°", s.Offset[0], s.Offset[1], s.Stretch()[0], s.Stretch()[1], s.Turn))
	}
}

func (t *surfaceTool) Hint() string {
	verb := "Drag"
	if mode := t.options.Mode; mode == fit || mode == paint || mode == reset {
		verb = "Click"
	}
	return verb + " a face: " + t.options.Mode + "   ·   Shift + click its neighbour: wrap round the corner   ·   Ctrl: invert snapping   ·   Esc: put the tool down"
}

func (t *surfaceTool) Cancel() bool {
	begun := t.gesture.Open()
	t.gesture.Cancel()
	t.hovered = face{}
	return begun
}
