package blockout

import (
	"errors"
	"math"

	"plinth/editor/command"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/viewport"
)

type doorOptions struct {
	Kind   string  `choices:"door,window" help:"A door stands on the floor."`
	Width  float64 `range:"0.1,100" unit:"m" step:"0.005" help:"Of the opening."`
	Height float64 `range:"0.1,100" unit:"m" step:"0.005" help:"Of its top, above the floor."`
	Sill   float64 `range:"0.01,100" unit:"m" step:"0.005" when:"kind=window" help:"The height of its lower edge."`
}

func init() {
	command.RegisterTool(command.Tool{
		Name: "door", Title: "Door and window tool", Icon: "door", Key: "D", Order: 52, Only3D: true, Help: "Click a wall, also in a plan, to cut an opening through it.",
	}, doorOptions{"door", blockout.Door.Width, blockout.Door.Height, blockout.Window.Sill}, func(c *command.Call, o *doorOptions) (viewport.Tool, error) {
		return &doorTool{options: o}, choose(c, &o.Kind, "door", "window")
	})
}

// choose takes what follows a tool's name, if anything does, as one of its options.
func choose(c *command.Call, option *string, choices ...string) error {
	if len(c.Args) < 2 {
		return nil
	}
	i, err := c.Choice(1, choices...)
	if err == nil {
		*option = choices[i]
	}
	return err
}

// doorTool cuts one opening, and is then put down.
type doorTool struct {
	options *doorOptions
	site    wallSite
	over    bool
}

// Gridded makes it snap by default.
func (*doorTool) Gridded() {}

func (t *doorTool) opening() blockout.Opening {
	o := blockout.Opening{Width: t.options.Width, Height: t.options.Height}
	if t.options.Kind == "window" {
		o.Sill = t.options.Sill
		o.Height = max(geom.Round(o.Height-o.Sill), 0.1)
	}
	return o
}

func (t *doorTool) Update(v *viewport.Viewport, in viewport.Input) error {
	t.over = in.Over && t.aim(v, in.Mouse)
	switch {
	case !in.Pressed[input.Left]:
		return nil
	case !t.over:
		return errors.New("click a wall of a room, a shape, a solid or a sweep")
	}
	err := v.Doc().Do(t.site.open(v.Doc().World, t.opening()))
	if err == nil && in.Mods&input.Shift == 0 {
		v.ClearTool()
	}
	return err
}

// aim takes the wall under the mouse, or else one beside the floor there. The opening's sides snap to half the grid.
func (t *doorTool) aim(v *viewport.Viewport, mouse geom.Vec2) (ok bool) {
	w, view := v.Doc().World, v.View()
	bodied := func(slot scene.Slot) bool { return w.Flags(slot) == 0 && blockout.HasBody(w.Scene.At(slot)) }
	spot := footing(v, v.Surface(mouse, nil))
	if hit, met := v.Cast(mouse, bodied); met && math.Abs(hit.Normal[1]) < 0.5 {
		t.site, ok = wallSite{hit.Slot, hit.Point, geom.Unit(geom.Vec3{hit.Normal[0], 0, hit.Normal[2]})}, true
	} else {
		t.site, ok = wallNear(w, spot.Point, max(0.75, 24*view.Scale*view.PixelAt(view.Depth(spot.Point))), bodied)
	}
	if !ok {
		return false
	}
	t.site.foot[1] = floorOf(w, t.site.slot)
	side := t.site.foot.Dot(t.site.along()) - t.options.Width/2
	t.site.foot = t.site.foot.Add(t.site.along().Mul(v.Snap(2*side)/2 - side))
	return true
}

func (t *doorTool) Draw(_ *viewport.Viewport, over, _ *debugdraw.Buffer) {
	if !t.over {
		return
	}
	b := t.opening().Bounds()
	b.Min[2], b.Max[2] = -0.3, 0.05
	m := geom.Affine{Axes: [3]geom.Vec3{t.site.along(), {0, 1, 0}, t.site.normal}, Origin: t.site.foot}
	over.Box(b, &m, viewport.Style(rimColor, 4))
	over.Box(b, &m, viewport.Style(toolColor, 2))
}

func (t *doorTool) Hint() string {
	return "Click a wall to cut a " + t.options.Kind + "   ·   Shift + click: and go on   ·   Ctrl: invert snapping   ·   Esc: put the tool down"
}

func (t *doorTool) Cancel() bool {
	t.over = false
	return false
}
