package window

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"plinth/engine/input"
)

func TestGamepadsMapToControlsBeyondTheDeadZone(t *testing.T) {
	axes := func(values ...float32) glfw.GamepadState { return glfw.GamepadState{Axes: [6]float32(values)} }
	pressed := axes(0, 0, 0, 0, -1, -1)
	pressed.Buttons[glfw.ButtonB], pressed.Buttons[glfw.ButtonDpadLeft], pressed.Buttons[glfw.ButtonRightThumb] = glfw.Press, glfw.Press, glfw.Press
	for name, c := range map[string]struct {
		pads []glfw.GamepadState
		want map[input.Control]float64
	}{
		"drift is rest":       {[]glfw.GamepadState{axes(0.1, -0.1, 0, 0.19, -0.7, -1)}, nil},
		"buttons":             {[]glfw.GamepadState{pressed}, map[input.Control]float64{"PadB": 1, "PadLeft": 1, "PadRightStick": 1}},
		"half way":            {[]glfw.GamepadState{axes(0, -0.6, 0, 0, -1, 0.2)}, map[input.Control]float64{"PadLeftY-": 0.5, "PadRightTrigger": 0.5}},
		"direction is kept":   {[]glfw.GamepadState{axes(0, 0, -0.36, 0.48, -1, -1)}, map[input.Control]float64{"PadRightX-": 0.3, "PadRightY+": 0.4}},
		"corners are no more": {[]glfw.GamepadState{axes(1, 1, 0, 0, -1, -1)}, map[input.Control]float64{"PadLeftX+": math.Sqrt2 / 2, "PadLeftY+": math.Sqrt2 / 2}},
		"two pads":            {[]glfw.GamepadState{axes(1, 0, 0, 0, -1, -1), axes(0.6, 0, 0, 0, 1, -1)}, map[input.Control]float64{"PadLeftX+": 1, "PadLeftTrigger": 1}},
	} {
		var got padAmounts
		for _, pad := range c.pads {
			got.add(&pad)
		}
		for i, control := range padControls {
			if !(math.Abs(got[i]-c.want[control]) < 1e-6) {
				t.Errorf("%s: %s is %v, not %v", name, control, got[i], c.want[control])
			}
		}
	}
}

func TestEveryPadControlIsRead(t *testing.T) {
	all := slices.DeleteFunc(input.Controls(), func(c input.Control) bool { return !strings.HasPrefix(string(c), "Pad") })
	if !slices.Equal(all, padControls[:]) {
		t.Errorf("bindings know %v", all)
	}
}
