package input

import (
	"fmt"
	"strings"
)

// Control is what can work an action: a key, by its place on a US keyboard; a
// mouse button; one direction of the mouse, its wheel or a gamepad's stick; or a gamepad's button or trigger.
type Control string

var mouseButtons = [Buttons]Control{"MouseLeft", "MouseRight", "MouseMiddle"}

const (
	wordKeys = "Space Enter Tab Backspace Insert Delete Right Left Down Up PageUp PageDown Home End Esc Shift Ctrl Alt " +
		"KeypadPoint KeypadDivide KeypadTimes KeypadMinus KeypadPlus"
	mouseControls = "MouseLeft MouseRight MouseMiddle MouseX- MouseX+ MouseY- MouseY+ WheelUp WheelDown"
	padControls   = "PadA PadB PadX PadY PadLeftBumper PadRightBumper PadBack PadStart PadGuide PadLeftStick PadRightStick " +
		"PadUp PadRight PadDown PadLeft PadLeftX- PadLeftX+ PadLeftY- PadLeftY+ PadRightX- PadRightX+ PadRightY- PadRightY+ PadLeftTrigger PadRightTrigger"
)

// Controls lists them all: the mouse's, the gamepad's, then the keys.
func Controls() (all []Control) {
	for name := range strings.FieldsSeq(mouseControls + " " + padControls + " " + wordKeys) {
		all = append(all, Control(name))
	}
	for _, key := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789`-=[]\\;',./" {
		all = append(all, Control(key))
	}
	for i := range 10 {
		all = append(all, Control(fmt.Sprint("Keypad", i)))
	}
	for i := range 25 {
		all = append(all, Control(fmt.Sprint("F", i+1)))
	}
	return all
}

// ParseControl reads a control's name in any letter case.
func ParseControl(name string) (Control, error) {
	for _, c := range Controls() {
		if strings.EqualFold(string(c), name) {
			return c, nil
		}
	}
	return "", fmt.Errorf("%q is not a control; write a key such as W, Space or F1, or one such as MouseLeft, MouseX+, PadA or PadLeftY-", name)
}
