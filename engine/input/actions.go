package input

import (
	"maps"
	"slices"

	"plinth/engine/geom"
)

// Bindings maps a game's named actions to the controls that work them.
type Bindings map[string][]Control

// DefaultBindings returns the actions that players and rules read. A project's own bindings take their place action by action.
func DefaultBindings() Bindings {
	return Bindings{
		"forward": {"W", "Up", "PadLeftY-"}, "back": {"S", "Down", "PadLeftY+"}, "left": {"A", "PadLeftX-"}, "right": {"D", "PadLeftX+"},
		"jump": {"Space", "PadA"}, "run": {"Shift", "PadLeftStick"}, "use": {"E", "PadX"},
		"turnLeft": {"MouseX-", "Left", "PadRightX-"}, "turnRight": {"MouseX+", "Right", "PadRightX+"},
		"lookUp": {"MouseY-", "PadRightY-"}, "lookDown": {"MouseY+", "PadRightY+"},
	}
}

// WithDefaults returns the bindings, and the default of each action that they lack.
func (b Bindings) WithDefaults() Bindings {
	all := DefaultBindings()
	maps.Copy(all, b)
	return all
}

// mouseUnit is the points that the mouse must move in one step to count as much as a held key.
const mouseUnit = 18

// Actions is the state of a game's actions. One goroutine feeds it between
// steps; during a step any may read it. The zero Actions has no bindings.
type Actions struct {
	Bindings Bindings

	held    map[Control]float64
	passing map[Control]float64 // motion, and presses however brief, since the last step
	forced  map[string]float64
	before  map[string]bool // the actions that were still on when the last step ended, and have been ever since

	tape    *Tape // that this step reads, or nil
	step    int
	touches int
}

func put[K comparable, V comparable](m *map[K]V, key K, value V) {
	var zero V
	switch {
	case value == zero:
		delete(*m, key)
	case *m == nil:
		*m = map[K]V{key: value}
	default:
		(*m)[key] = value
	}
}

// Set says how far a control is held, from 0 to 1.
func (a *Actions) Set(c Control, amount float64) {
	if amount == 1 && a.held[c] == 0 {
		put(&a.passing, c, 1)
	}
	if amount > 0.5 && a.held[c] <= 0.5 {
		a.touches++
	}
	put(&a.held, c, amount)
	a.rearm()
}

// rearm lets an action that has been let go be pressed again before the next step.
func (a *Actions) rearm() {
	maps.DeleteFunc(a.before, func(action string, _ bool) bool { return !a.Held(action) })
}

// Handle takes a key, a mouse button or the wheel. The mouse's motion goes to Look.
func (a *Actions) Handle(e Event) {
	switch e.Kind {
	case KeyDown, KeyUp:
		a.Set(Control(e.Place), on(e.Kind == KeyDown))
		a.Set("Shift", on(e.Mods&Shift != 0))
		a.Set("Ctrl", on(e.Mods&Ctrl != 0))
		a.Set("Alt", on(e.Mods&Alt != 0))
	case ButtonDown, ButtonUp:
		a.Set(mouseButtons[e.Button], on(e.Kind == ButtonDown))
	case Wheel:
		a.move("WheelDown", "WheelUp", e.Position[1])
	default:
	}
}

func on(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

// Look takes motion of the mouse, in points.
func (a *Actions) Look(motion geom.Vec2) {
	a.move("MouseX-", "MouseX+", motion[0]/mouseUnit)
	a.move("MouseY-", "MouseY+", motion[1]/mouseUnit)
}

func (a *Actions) move(negative, positive Control, amount float64) {
	if amount != 0 {
		a.touches++
	}
	put(&a.passing, negative, a.passing[negative]+max(-amount, 0))
	put(&a.passing, positive, a.passing[positive]+max(amount, 0))
}

// Release lets go of all keys and buttons, as when the game loses the keyboard.
func (a *Actions) Release() {
	clear(a.held)
	a.rearm()
}

// Force holds an action at a value, whatever its controls do; 0 frees it.
func (a *Actions) Force(action string, value float64) {
	put(&a.forced, action, value)
	a.touches++
}

// Touches counts the times that a control has been pressed or moved, or an action forced.
func (a *Actions) Touches() int { return a.touches }

// Play has the actions read a step of a tape in place of the controls, until the step ends or it is given nil.
func (a *Actions) Play(t *Tape, step int) { a.tape, a.step = t, step }

// Value returns how far an action is held, from 0 to 1; the mouse can take it beyond.
func (a *Actions) Value(action string) float64 {
	if a.tape != nil {
		return a.tape.value(action, a.step)
	}
	value := a.forced[action]
	for _, c := range a.Bindings[action] {
		value = max(value, a.held[c], a.passing[c])
	}
	return value
}

// Axis returns one action's value less another's.
func (a *Actions) Axis(negative, positive string) float64 {
	return a.Value(positive) - a.Value(negative)
}

// Held reports whether an action is more than half on.
func (a *Actions) Held(action string) bool { return a.Value(action) > 0.5 }

// Pressed reports whether an action is held in this step and has not been all the time since the one before.
func (a *Actions) Pressed(action string) bool {
	if a.tape != nil {
		return a.tape.pressed(action, a.step)
	}
	return a.Held(action) && !a.before[action]
}

// EndStep uses up the motion and the presses that the step has seen.
func (a *Actions) EndStep() {
	a.tape = nil
	clear(a.before)
	clear(a.passing)
	for action := range a.Bindings {
		put(&a.before, action, a.Held(action))
	}
	for action := range a.forced {
		put(&a.before, action, a.Held(action))
	}
}

// Names lists the actions, sorted.
func (b Bindings) Names() []string { return slices.Sorted(maps.Keys(b)) }
