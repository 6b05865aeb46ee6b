package ui

import (
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
	"plinth/engine/input"
)

// Input is the mouse and keys in the current frame. ImGui sees only the state
// at each frame, so events wait in a queue and a frame takes no more of them than it can tell apart.
type Input struct {
	Mouse    geom.Vec2 // points
	Down     [input.Buttons]bool
	Pressed  [input.Buttons]bool
	Wheel    float64
	Mods     input.Mods
	Key      input.Event        // that went down in this frame; Key.Key is empty if none did, or a widget took it
	Request  input.Event        // a Close or a Drop whose turn has come; otherwise its Kind is Move
	Held     map[input.Key]bool // by place
	Seconds  float64
	AnyPopup bool // a menu, list or dialog was open in the frame before

	queue       []input.Event
	extraFrames int // frames in a row that have asked for another
	waited      int // frames since input was last taken
	pixel       geom.Vec2
	pulse       int     // the ImGui key that is down for this frame alone, plus 1
	stopped     float64 // seconds that ImGui's clock is behind
}

var nowhere = geom.Vec2{-1e6, -1e6}

func newInput() Input { return Input{Held: map[input.Key]bool{}, pixel: nowhere} }

// editingKeys are what ImGui's text fields need. Tab, Up and Down are left to the widgets here.
var editingKeys = map[input.Key]int{
	"Left": imgui.KeyLeftArrow, "Right": imgui.KeyRightArrow, "Home": imgui.KeyHome, "End": imgui.KeyEnd,
	"Insert": imgui.KeyInsert, "Delete": imgui.KeyDelete, "Backspace": imgui.KeyBackspace, "Enter": imgui.KeyEnter,
	"Esc": imgui.KeyEscape, "A": imgui.KeyA, "C": imgui.KeyC, "V": imgui.KeyV, "X": imgui.KeyX,
}

// The numbers that ImGui knows the modifiers by; its other keys keep their own.
const (
	ctrlKey = 100 + iota
	shiftKey
	altKey
)

func mapKeys(io imgui.IO) {
	for key := imgui.KeyTab; key <= imgui.KeyZ; key++ {
		io.KeyMap(key, key)
	}
}

// Queue adds an event, to be taken after those before it.
// Queue adds an event, to be taken after those before it.
func (in *Input) Queue(e input.Event) { in.queue = append(in.queue, e) }

// Waiting returns the number of events that no frame has taken yet.
// Waiting returns the number of events that no frame has taken yet.
func (in *Input) Waiting() int { return len(in.queue) }

// TakeKey reports whether one of keys went down without Ctrl or Alt, and keeps it from all that follows in this frame.
// TakeKey reports whether one of keys went down without Ctrl or Alt, and keeps it from all that follows in this frame.
func (in *Input) TakeKey(keys ...input.Key) bool {
	taken := slices.Contains(keys, in.Key.Key) && in.Key.Mods&(input.Ctrl|input.Alt) == 0
	if taken {
		in.Key = input.Event{}
	}
	return taken
}

// maxExtraFrames is the most frames that input waits for a popup or a dialog to appear and take the keyboard.
const maxExtraFrames = 4

// maxWaiting is the most frames that input waits in all, so that widgets which never settle cannot freeze the editor.
const maxWaiting = 20

// leavesValue reports whether an event ends the typing into a Value, which must then count first.
func (u *UI) leavesValue(e input.Event) bool {
	if u.field.active == "" || !u.field.value {
		return false
	}
	switch e.Kind {
	case input.ButtonDown:
		return e.Button != input.Left || !u.last[u.field.active].Holds(u.pixel.Mul(1/u.Scale))
	case input.Wheel, input.Close, input.Drop:
		return true
	default:
		return false
	}
}

// takeEvents takes as many events as one frame can tell apart. Released is the pulse of the frame before.
func (u *UI) takeEvents(io imgui.IO, released int) {
	u.waited++
	if u.waited < maxWaiting && (u.field.awaitsFocus() || u.extraFrames > 0 && u.extraFrames <= maxExtraFrames) {
		return
	}
	u.waited = 0
	for first, typed := true, false; len(u.queue) > 0; first = false {
		e := u.queue[0]
		key, edits := editingKeys[e.Key]
		switch {
		case u.leavesValue(e):
			if first {
				imgui.ClearActiveID()
			}
			return
		case !first && (e.Kind == input.ButtonDown || e.Kind == input.ButtonUp),
			e.Kind == input.KeyDown && edits && key+1 == released,
			e.Kind == input.Move && u.Wheel != 0,
			typed && e.Mods&input.Ctrl != 0: // ImGui drops the characters of a frame in which Ctrl is down
			return
		}
		u.queue, typed = u.queue[1:], typed || e.Kind == input.Text
		if !u.apply(io, e) {
			return
		}
	}
}

func (u *UI) takeInput() {
	io := imgui.CurrentIO()
	u.Pressed, u.Wheel, u.Key, u.Request = [input.Buttons]bool{}, 0, input.Event{}, input.Event{}
	released, elapsed := u.pulse, u.Seconds
	if u.pulse != 0 {
		io.KeyRelease(u.pulse - 1)
		u.pulse = 0
	}
	if u.Typing() { // stopping the clock keeps the caret from blinking, so an idle editor need not draw
		u.stopped, elapsed = u.stopped+elapsed, 0
	}
	if u.stopped > 0.05 && slices.ContainsFunc(u.queue, func(e input.Event) bool { return e.Kind == input.ButtonDown }) {
		u.stopped, elapsed = 0, max(elapsed, min(u.stopped, 0.5)) // the clock catches up, or this might be a double click
	}
	u.takeEvents(io, released)
	u.Mouse = u.pixel.Mul(1 / u.Scale)
	io.SetMousePosition(imgui.Vec2{X: float32(u.pixel[0]), Y: float32(u.pixel[1])})
	io.SetDeltaTime(float32(max(elapsed, 1e-5)))
	for key, mod := range map[int]input.Mods{ctrlKey: input.Ctrl, shiftKey: input.Shift, altKey: input.Alt} {
		io.KeyRelease(key)
		if u.Mods&mod != 0 {
			io.KeyPress(key)
		}
	}
	io.KeyCtrl(ctrlKey, ctrlKey)
	io.KeyShift(shiftKey, shiftKey)
	io.KeyAlt(altKey, altKey)
}

// apply reports whether the frame can take more.
func (u *UI) apply(io imgui.IO, e input.Event) bool {
	switch e.Kind {
	case input.Move:
		u.pixel = e.Position
	case input.Leave:
		if u.Down == [input.Buttons]bool{} {
			u.pixel = nowhere
		}
	case input.Wheel:
		u.Wheel += e.Position[1]
		io.AddMouseWheelDelta(0, float32(e.Position[1]))
	case input.ButtonDown, input.ButtonUp:
		down := e.Kind == input.ButtonDown
		u.Mods, u.Down[e.Button], u.Pressed[e.Button] = e.Mods, down, down
		io.SetMouseButtonDown(int(e.Button), down)
		return false
	case input.Close, input.Drop:
		u.Request = e
		return false
	case input.Text:
		u.fonts.need(string(e.Rune))
		io.AddInputCharacters(u.substitutes.narrow(string(e.Rune)))
	case input.KeyUp:
		u.Mods = e.Mods
		delete(u.Held, e.Place)
	case input.KeyDown:
		return u.keyDown(io, e)
	default:
	}
	return true
}

func (u *UI) keyDown(io imgui.IO, e input.Event) bool {
	u.Mods, u.Held[e.Place] = e.Mods, true
	typed := len(u.queue) > 0 && u.queue[0].Kind == input.Text
	switch {
	case e.Key == "":
		return true
	case u.Typing() && typed && (e.Key != "`" || e.Mods != 0 || !u.field.console):
		u.Mods &^= input.Ctrl | input.Alt // as with AltGr: what counts is the character
		return true
	case typed: // a shortcut types nothing into a field that it opens
		u.queue = u.queue[1:]
	}
	if key, edits := editingKeys[e.Key]; edits && (len(e.Key) > 1 || e.Mods&input.Ctrl != 0) {
		io.KeyPress(key)
		u.pulse = key + 1
	}
	u.Key = e
	return false
}
