// Package input names keys and mouse buttons, and the events that a window reports.
package input

import "plinth/engine/geom"

// Key is a key's name: a capital letter, a digit, a sign such as "[", or a
// word such as "F2", "Delete" or "Keypad1".
type Key string

// Button is a mouse button.
type Button int

// The mouse buttons.
const (
	Left Button = iota
	Right
	Middle
	Buttons // how many there are
)

// Mods is a set of modifier keys. On macOS Command counts as Ctrl.
type Mods uint8

// The modifiers.
const (
	Ctrl Mods = 1 << iota
	Shift
	Alt
)

// Kind is what happened.
type Kind uint8

// The kinds of event, with the fields that each sets.
const (
	Move       Kind = iota // Position
	Leave                  // the mouse left the window
	ButtonDown             // Button, Mods
	ButtonUp               // Button, Mods
	Wheel                  // Position is the notches to the left and up
	KeyDown                // Key, Place, Mods, Repeat
	KeyUp                  // Key, Place, Mods
	Text                   // Rune
	Drop                   // Paths
	Focus                  // the window has the keyboard again
	Close                  // the user wants the window closed
	Redraw                 // the window was resized or uncovered
	Blur                   // the window has lost the keyboard
)

// Event is one thing that the user did.
type Event struct {
	Kind     Kind
	Position geom.Vec2 // pixels from the window's top left
	Button   Button
	Key      Key // what the key's cap says in the user's layout
	Place    Key // the key at that place on a US keyboard
	Mods     Mods
	Repeat   bool
	Rune     rune
	Paths    []string
}
