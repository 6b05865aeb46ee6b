package viewport

import (
	"strings"

	"plinth/engine/input"
	"plinth/engine/schema"
)

// numberEntry is a number that is typed in the middle of a drag.
type numberEntry struct {
	text    string
	entered bool
}

var signKeys = map[input.Key]string{".": ".", ",": ".", "KeypadPoint": ".", "-": "-", "KeypadMinus": "-"}

// Key takes digits, a point, a minus, Backspace and Enter.
func (t *numberEntry) Key(e input.Event) bool {
	digit, sign := strings.TrimPrefix(string(e.Place), "Keypad"), signKeys[e.Key]
	switch {
	case len(digit) == 1 && digit >= "0" && digit <= "9":
		t.text += digit[:min(1, 12-len(strings.TrimPrefix(t.text, "-")))]
	case sign == "-" && strings.HasPrefix(t.text, "-"):
		t.text = t.text[1:]
	case sign == "-":
		t.text = "-" + t.text
	case sign == ".":
		if !strings.Contains(t.text, ".") && len(t.text) < 12 {
			t.text += "."
		}
	case e.Key == "Backspace":
		t.text = t.text[:max(len(t.text)-1, 0)]
	case e.Key == "Enter":
		t.entered = true
	default:
		return false
	}
	return true
}

// amount is false until a digit has been typed.
func (t *numberEntry) amount() (float64, bool) {
	x, err := schema.ParseNumber(strings.TrimSuffix(t.text, "."))
	return x, err == nil
}
