// Package viewport is what happens in the editor's views of a scene: the
// cameras, selecting, dragging gizmos and placing. Input goes in; edits, a view
// and debug-buffer shapes come out. It touches neither ImGui nor OpenGL.
package viewport

import (
	"errors"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// Input is the mouse and keys in one frame.
type Input struct {
	Mouse   geom.Vec2 // pixels from the viewport's top left
	Over    bool      // the mouse is over the viewport, and nothing covers it
	Down    [input.Buttons]bool
	Pressed [input.Buttons]bool // went down over the viewport in this frame
	Double  bool                // that was the second press of a double click
	Mods    input.Mods
	Vertex  bool      // the key that snaps to vertices is held
	Wheel   float64   // notches away from the user
	Fly     geom.Vec3 // the flying keys that are held: right, up and back
	Seconds float64   // since the frame before
}

// Viewport is one view of a document. It belongs to one goroutine.
type Viewport struct {
	*Views
	Camera Camera
	Size   geom.Vec2 // pixels
	Scale  float64   // pixels to a point
	// GameCamera, if set, takes the place of Camera while the game has one.
	GameCamera func(size geom.Vec2) (geom.View, bool)

	id       int
	shadings *Shadings
	drag     drag // or nil
	in       Input
	speed    float64 // of flying, in metres a second
	menu     *Menu
	prePlan  *beforePlan // or nil
	outer    scene.Slot  // what was active before the last single click
}

// drag is what a mouse button does from its press to its release.
type drag interface {
	// update follows the mouse, and is called last with the button up.
	update(v *Viewport) error
	button() input.Button
	hint() string
}

// Menu is a right click that wants a menu.
type Menu struct {
	Pixel geom.Vec2
	Under []scene.Slot // nearest first
}

// View returns what the viewport shows.
func (v *Viewport) View() geom.View {
	if view, ok := v.gameView(); ok {
		return view
	}
	return v.effectiveCamera().view(v.Size, v.Scale, renderable.Of(v.doc.World).Extent())
}

func (v *Viewport) gameView() (view geom.View, ok bool) {
	if v.GameCamera != nil {
		view, ok = v.GameCamera(geom.Vec2{max(v.Size[0], 1), max(v.Size[1], 1)})
		view.Scale = v.Scale
	}
	return view, ok
}

// ShowsGame reports whether it looks through the game's camera. Then it takes no input, and has no marks but the overlay.
func (v *Viewport) ShowsGame() bool {
	_, ok := v.gameView()
	return ok
}

// Shading returns the setting for what it shows now, which the caller may change.
func (v *Viewport) Shading() *renderable.Shading { return v.shadings.For(v.doc.World, v.ShowsGame()) }

// ID is what its debug primitives name as their view. They count from 1.
func (v *Viewport) ID() int { return v.id }

// Frame brings the selection into view, or everything if nothing is selected.
func (v *Viewport) Frame() {
	if v.picker().selectedOnScreen() != nil { // which is in view wherever the camera is
		return
	}
	bounds := renderable.Of(v.doc.World).Extent()
	if len(v.doc.Tops()) > 0 {
		bounds = v.SelectionBounds()
	}
	for _, h := range handlesOf(v.doc) {
		if v.doc.Selection().Component == nil {
			bounds.Add(h.at)
		}
	}
	v.frame(bounds)
	if len(v.doc.Tops()) > 0 {
		v.Camera.zoom(v.Camera.Pivot, 1.35) // with some of its surroundings
	}
}

// Update takes one frame's input. Call it for one view only: the one that the mouse is in, or is dragging in. An error is an edit that was refused.
func (v *Viewport) Update(in Input) error {
	if v.withMouse != v && v.withMouse != nil {
		v.withMouse.in, v.withMouse.drag = Input{}, nil
	}
	v.in, v.withMouse = in, v
	if v.ShowsGame() {
		v.in, v.drag = Input{}, nil
		return nil
	}
	defer func(before Camera) {
		if !v.Camera.Valid() {
			v.Camera = before
		}
	}(v.Camera)
	if v.drag == nil {
		v.drag = v.begin()
	}
	if !v.draggingWithoutTool() && in.Over && in.Wheel != 0 {
		v.zoom()
	}
	current := v.drag
	if current != nil && current.button() == input.Left { // it may select, and a preview would be gone by then
		v.Placer().Cancel()
	}
	err := v.updateTool()
	if current == nil {
		return err
	}
	if !in.Down[current.button()] {
		v.drag = nil
	}
	return errors.Join(err, current.update(v))
}

func (v *Viewport) begin() drag {
	if v.Is2D() {
		if pan := v.beginPan2D(); pan != nil {
			return pan
		}
	}
	switch in := v.in; {
	case in.Pressed[input.Right]:
		return &flyDrag{from: in.Mouse, last: in.Mouse}
	case in.Pressed[input.Middle] && in.Mods&input.Ctrl != 0:
		return &orbitDrag{input.Middle, in.Mouse}
	case in.Pressed[input.Middle]:
		return v.beginPan(input.Middle)
	case in.Pressed[input.Left] && in.Mods&input.Alt != 0:
		return &orbitDrag{input.Left, in.Mouse}
	case in.Pressed[input.Left]:
		if !v.Is2D() && v.axisCube().click() {
			return nil
		}
		if v.tool != nil {
			return toolPress{}
		}
		if grabbed := v.manipulator().grab(); grabbed != nil {
			return grabbed
		}
		return &marquee{from: in.Mouse, double: in.Double}
	}
	return nil
}

// Dragging reports whether a mouse button is at work in the viewport.
func (v *Viewport) Dragging() bool { return v.drag != nil }

// Looking reports whether the mouse steers the camera, and so should be hidden and unbounded.
func (v *Viewport) Looking() bool {
	f, ok := v.drag.(*flyDrag)
	return ok && f.used
}

// TakeMenu returns, once, the right click that has just ended; otherwise nil.
func (v *Viewport) TakeMenu() *Menu {
	menu := v.menu
	v.menu = nil
	return menu
}

// Hint says what the mouse and keys do now.
func (v *Viewport) Hint() string {
	switch {
	case v.draggingWithoutTool():
		return v.drag.hint()
	case v.placing.Open() && v.painted != paintTarget{}:
		return "Release to paint it   ·   Shift: a material on one face of a shape   ·   Esc: cancel"
	case v.placing.Open():
		return "Release to place it   ·   Ctrl: invert snapping   ·   Esc: cancel"
	case v.tool != nil:
		return v.tool.Hint()
	case v.manipulator().toVertices():
		return "Drag the marked vertex to a vertex of something else   ·   Shift: copy"
	case v.manipulator().hotHandle() != 0:
		return "Drag to " + strings.Replace(string(*v.GizmoTool()), string(RectTool), "move", 1) + "   ·   Shift: copy   ·   Ctrl: invert snapping"
	}
	if v.manipulator().editsElements() {
		return "Click or drag a face, an edge or a vertex   ·   Shift + click or box: more of them   ·   Esc: back to the whole"
	} else if r, ok := v.manipulator().rect(); ok && v.manipulator().hotGrip(&r).Kind != 0 {
		return gripHint(v.manipulator().hotGrip(&r))
	} else if v.Is2D() {
		return "Click: select   ·   Drag: box select   ·   Right or middle drag: pan   ·   Wheel: zoom"
	}
	return "Click: select   ·   Drag: box select   ·   Right drag + WASD: fly   ·   Alt + drag: orbit   ·   Middle drag: pan   ·   Wheel: zoom"
}
