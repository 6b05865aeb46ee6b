package window

import (
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"plinth/engine/geom"
	"plinth/engine/input"
)

// Forever makes Events wait for as long as it takes.
const Forever time.Duration = -1

// Events returns what has happened since the last call, in order. If nothing
// has in any window, it waits that long for something, or for Wake, and uses no CPU meanwhile.
func (w *Window) Events(wait time.Duration) []input.Event {
	switch {
	case wait == 0 || w.main.hasEvents():
		glfw.PollEvents()
	case wait < 0:
		glfw.WaitEvents()
	default:
		glfw.WaitEventsTimeout(wait.Seconds())
	}
	events := w.events
	w.events = nil
	return events
}

func (w *Window) hasEvents() bool {
	return len(w.events) > 0 || slices.ContainsFunc(w.others, (*Window).hasEvents)
}

// Wake ends a wait in Events. Any goroutine may call it while the window is open.
func (w *Window) Wake() { glfw.PostEmptyEvent() }

func (w *Window) push(e input.Event) { w.events = append(w.events, e) }

func (w *Window) moved(x, y float64) {
	pixels, _ := w.glfw.GetFramebufferSize()
	points, _ := w.glfw.GetSize()
	w.push(input.Event{Kind: input.Move, Position: geom.Vec2{x, y}.Mul(float64(max(pixels, 1)) / float64(max(points, 1)))})
}

func (w *Window) listen() {
	g := w.glfw
	g.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.moved(x, y) })
	g.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			w.push(input.Event{Kind: input.Leave})
		}
	})
	g.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		kind := input.ButtonDown
		if action == glfw.Release {
			kind = input.ButtonUp
		}
		if button <= glfw.MouseButtonMiddle { // GLFW numbers them as input does
			w.push(input.Event{Kind: kind, Button: input.Button(button), Mods: modsOf(mods)})
		}
	})
	g.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.push(input.Event{Kind: input.Wheel, Position: geom.Vec2{x, y}}) })
	g.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		w.push(keyEvent(key, scancode, action, mods))
	})
	g.SetCharCallback(func(_ *glfw.Window, r rune) { w.push(input.Event{Kind: input.Text, Rune: r}) })
	g.SetDropCallback(func(_ *glfw.Window, paths []string) { w.push(input.Event{Kind: input.Drop, Paths: paths}) })
	g.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		kind := input.Blur
		if focused {
			kind = input.Focus
		}
		w.push(input.Event{Kind: kind})
	})
	g.SetCloseCallback(func(*glfw.Window) {
		g.SetShouldClose(false)
		w.push(input.Event{Kind: input.Close})
	})
	redraw := func(*glfw.Window) { w.push(input.Event{Kind: input.Redraw}) }
	g.SetRefreshCallback(redraw)
	g.SetFramebufferSizeCallback(func(g *glfw.Window, _, _ int) { redraw(g) })
	g.SetContentScaleCallback(func(g *glfw.Window, _, _ float32) { redraw(g) })
}
