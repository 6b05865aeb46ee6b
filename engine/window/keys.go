package window

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"plinth/engine/input"
)

var keyNames = map[glfw.Key]input.Key{
	glfw.KeySpace: "Space", glfw.KeyEscape: "Esc", glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "Enter", glfw.KeyTab: "Tab",
	glfw.KeyBackspace: "Backspace", glfw.KeyInsert: "Insert", glfw.KeyDelete: "Delete",
	glfw.KeyRight: "Right", glfw.KeyLeft: "Left", glfw.KeyDown: "Down", glfw.KeyUp: "Up",
	glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
	glfw.KeyKPDecimal: "KeypadPoint", glfw.KeyKPDivide: "KeypadDivide", glfw.KeyKPMultiply: "KeypadTimes",
	glfw.KeyKPSubtract: "KeypadMinus", glfw.KeyKPAdd: "KeypadPlus",
}

var modifierKeys = map[glfw.Key]glfw.ModifierKey{
	glfw.KeyLeftControl: glfw.ModControl, glfw.KeyRightControl: glfw.ModControl,
	glfw.KeyLeftShift: glfw.ModShift, glfw.KeyRightShift: glfw.ModShift,
	glfw.KeyLeftAlt: glfw.ModAlt, glfw.KeyRightAlt: glfw.ModAlt,
	glfw.KeyLeftSuper: glfw.ModSuper, glfw.KeyRightSuper: glfw.ModSuper,
}

func keyEvent(key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) input.Event {
	e := input.Event{Kind: input.KeyDown, Place: keyNames[key], Repeat: action == glfw.Repeat}
	// X11 reports the modifiers as they were before the event.
	mods |= modifierKeys[key]
	if action == glfw.Release {
		e.Kind, mods = input.KeyUp, mods&^modifierKeys[key]
	}
	e.Mods = modsOf(mods)
	switch {
	case key >= glfw.KeyF1 && key <= glfw.KeyF25:
		e.Place = input.Key(fmt.Sprint("F", int(key-glfw.KeyF1)+1))
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		e.Place = input.Key(fmt.Sprint("Keypad", int(key-glfw.KeyKP0)))
	case key > glfw.KeySpace && key <= glfw.KeyGraveAccent: // GLFW numbers these as ASCII does
		e.Place = input.Key(rune(key))
		e.Key = capOf(e.Place, strings.ToUpper(glfw.GetKeyName(key, scancode)))
		return e
	}
	e.Key = e.Place
	return e
}

// capOf names a key by its label in the user's layout. The key left of 1, the digits, which need
// Shift on a French keyboard, and keys whose labels are not ASCII, as in Cyrillic, go by their place.
func capOf(place input.Key, label string) input.Key {
	if len(label) != 1 || place == "`" || len(place) == 1 && place >= "0" && place <= "9" {
		return place
	}
	return input.Key(label)
}

func modsOf(held glfw.ModifierKey) (mods input.Mods) {
	ctrl := glfw.ModControl
	if runtime.GOOS == "darwin" {
		ctrl = glfw.ModSuper
	}
	for modifier, mod := range map[glfw.ModifierKey]input.Mods{ctrl: input.Ctrl, glfw.ModShift: input.Shift, glfw.ModAlt: input.Alt} {
		if held&modifier != 0 {
			mods |= mod
		}
	}
	return mods
}
