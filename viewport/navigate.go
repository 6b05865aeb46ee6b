package viewport

import (
	"fmt"
	"math"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
)

// Degrees for each point that the mouse moves.
const (
	lookRate  = 0.18
	orbitRate = 0.35
)

// depthUnderMouse is that of the surface there, or else of the pivot.
func (v *Viewport) depthUnderMouse(view *geom.View) float64 {
	if hit, ok := v.picker().cast(v.in.Mouse, func(scene.Slot) bool { return true }); ok && view.Ortho == 0 {
		return view.Depth(hit.Point)
	}
	return v.Camera.Distance
}

func (v *Viewport) zoom() {
	view := v.View()
	depth := v.depthUnderMouse(&view)
	if depth < 4*view.Near && v.in.Wheel > 0 { // at a surface: go through it
		depth = 40 * view.Near
	}
	v.effectiveCamera().focus(depth)
	v.Camera.zoom(view.Unproject(v.in.Mouse, depth), math.Pow(0.85, v.in.Wheel))
}

type orbitDrag struct {
	held input.Button
	last geom.Vec2
}

func (o *orbitDrag) button() input.Button { return o.held }
func (o *orbitDrag) hint() string         { return "Orbiting" }

func (o *orbitDrag) update(v *Viewport) error {
	v.Camera.orbit(v.in.Mouse.Sub(o.last).Mul(orbitRate / v.Scale))
	o.last = v.in.Mouse
	return nil
}

// panDrag keeps the point that was grabbed under the cursor.
type panDrag struct {
	held       input.Button
	depth      float64
	from, last geom.Vec2
	used       bool // otherwise it is a click
}

func (v *Viewport) beginPan(held input.Button) drag {
	view := v.View()
	return &panDrag{held: held, depth: v.depthUnderMouse(&view), from: v.in.Mouse, last: v.in.Mouse}
}

func (p *panDrag) button() input.Button { return p.held }
func (p *panDrag) hint() string         { return "Panning" }

func (p *panDrag) update(v *Viewport) error {
	p.used = p.used || p.held != input.Right || v.Moved(p.from)
	if !p.used {
		if !v.in.Down[input.Right] {
			v.menu = &Menu{p.from, v.picker().entitiesAt(p.from)}
		}
		return nil
	}
	view := v.View()
	v.Camera.Pivot = v.Camera.Pivot.Add(view.Unproject(p.last, p.depth).Sub(view.Unproject(v.in.Mouse, p.depth)))
	p.last = v.in.Mouse
	return nil
}

// flyDrag looks and flies while the right button is held. If it does neither, it was a right click.
type flyDrag struct {
	from, last geom.Vec2
	used       bool
	speed      float64
}

func (f *flyDrag) button() input.Button { return input.Right }

func (f *flyDrag) hint() string {
	return fmt.Sprintf("W A S D: fly   ·   Q, E: down, up   ·   Shift: faster   ·   Wheel: speed, now %.3g m/s", f.speed)
}

func (f *flyDrag) update(v *Viewport) error {
	in, c := v.in, &v.Camera
	v.speed = min(max(v.speed*math.Pow(1.25, in.Wheel), 0.05), 2000)
	f.speed = v.speed
	f.used = f.used || v.Moved(f.from) || in.Fly != (geom.Vec3{}) || in.Wheel != 0
	if !f.used {
		if !in.Down[input.Right] {
			v.menu = &Menu{f.from, v.picker().entitiesAt(f.from)}
		}
		return nil
	}
	turn := in.Mouse.Sub(f.last).Mul(lookRate / v.Scale)
	f.last = in.Mouse
	step := v.speed * min(in.Seconds, 0.25)
	if in.Mods&input.Shift != 0 {
		step *= 3
	}
	if c.Ortho { // going forward would show nothing, so it zooms
		c.orbit(turn)
		c.zoom(c.Pivot, math.Pow(2, in.Fly[2]*step/4))
		in.Fly[2] = 0
	} else {
		c.look(turn)
	}
	pose := c.pose()
	pose.Axes[1] = geom.Axis(1)
	c.Pivot = c.Pivot.Add(geom.Unit(pose.Vector(in.Fly)).Mul(step))
	return nil
}
