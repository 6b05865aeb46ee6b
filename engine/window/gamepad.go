package window

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"plinth/engine/input"
)

// deadZone is how far a stick or a trigger may be from rest and count as at rest.
const deadZone = 0.2

// padControls are the buttons in GLFW's order, then each stick's four directions, then the triggers.
var padControls = [...]input.Control{
	"PadA", "PadB", "PadX", "PadY", "PadLeftBumper", "PadRightBumper", "PadBack", "PadStart", "PadGuide", "PadLeftStick", "PadRightStick",
	"PadUp", "PadRight", "PadDown", "PadLeft",
	"PadLeftX-", "PadLeftX+", "PadLeftY-", "PadLeftY+", "PadRightX-", "PadRightX+", "PadRightY-", "PadRightY+",
	"PadLeftTrigger", "PadRightTrigger",
}

// padAmounts are how far each of padControls is held.
type padAmounts [len(padControls)]float64

// Gamepad sets the Pad controls from the connected gamepads, which all work as
// one. They send no events, so call it before each step, while a window is open.
func Gamepad(actions *input.Actions) {
	var amounts padAmounts
	for pad := glfw.Joystick1; pad <= glfw.JoystickLast; pad++ {
		if !pad.IsGamepad() {
			continue
		}
		if state := pad.GetGamepadState(); state != nil {
			amounts.add(state)
		}
	}
	for i, control := range padControls {
		actions.Set(control, amounts[i])
	}
}

func (p *padAmounts) add(state *glfw.GamepadState) {
	next := 0
	put := func(amount float64) { p[next], next = max(p[next], amount), next+1 }
	for _, button := range state.Buttons {
		put(float64(button)) // glfw.Press is 1
	}
	for _, axis := range [2]glfw.GamepadAxis{glfw.AxisLeftX, glfw.AxisRightX} {
		x, y := float64(state.Axes[axis]), float64(state.Axes[axis+1])
		// The dead zone is round, so that it does not bend the stick's direction.
		length := max(math.Hypot(x, y), deadZone)
		for _, along := range [4]float64{-x, x, -y, y} {
			put(along / length * beyondDeadZone(length))
		}
	}
	for _, trigger := range state.Axes[glfw.AxisLeftTrigger:] { // from -1 at rest
		put(beyondDeadZone((float64(trigger) + 1) / 2))
	}
}

func beyondDeadZone(amount float64) float64 { return min(max(amount-deadZone, 0)/(1-deadZone), 1) }
