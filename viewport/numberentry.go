package viewport

import (
	"strings"

	"plinth/engine/debugdraw"
	"plinth/engine/input"
	"plinth/engine/schema"
)

// NumberEntry is a number that is typed in the middle of a drag or a drawing.
type NumberEntry struct {
	Text    string
	Entered bool
}

var signKeys = map[input.Key]string{".": ".", ",": ".", "KeypadPoint": ".", "-": "-", "KeypadMinus": "-"}

// Key takes digits, a point, a minus, Backspace and Enter.
func (t *NumberEntry) Key(e input.Event) bool {
	digit, sign := strings.TrimPrefix(string(e.Place), "Keypad"), signKeys[e.Key]
	switch {
	case len(digit) == 1 && digit >= "0" && digit <= "9":
		t.Text += digit[:min(1, 12-len(strings.TrimPrefix(t.Text, "-")))]
	case sign == "-" && strings.HasPrefix(t.Text, "-"):
		t.Text = t.Text[1:]
	case sign == "-":
		t.Text = "-" + t.Text
	case sign == ".":
		if !strings.Contains(t.Text, ".") && len(t.Text) < 12 {
			t.Text += "."
		}
	case e.Key == "Backspace":
		t.Text = t.Text[:max(len(t.Text)-1, 0)]
	case e.Key == "Enter":
		t.Entered = true
	default:
		return false
	}
	return true
}

// Amount is false until a digit has been typed.
func (t *NumberEntry) Amount() (float64, bool) {
	x, err := schema.ParseNumber(strings.TrimSuffix(t.Text, "."))
	return x, err == nil
}

// Label shows what has been typed beside the cursor.
func (t *NumberEntry) Label(v *Viewport, b *debugdraw.Buffer) {
	if t.Text != "" {
		v.Label(b, "Typed: "+t.Text)
	}
}
