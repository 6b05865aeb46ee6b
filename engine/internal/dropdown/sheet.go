package dropdown

import (
	"slices"
	"strings"
	"unicode"

	"plinth/engine/debugdraw"
	"plinth/engine/input"
	"plinth/internal/console"
)

// maxRunes is the most of one line that is typed or shown.
const maxRunes = 2000

// Sheet is the console as it is seen and typed into. The zero Sheet is closed and empty.
type Sheet struct {
	Open               bool
	console.Scrollback // what it shows
	typed              []rune
	history            []string
	recalled           int  // how far back in the history
	scrolled           int  // rows back from the last
	toggled            bool // by the last key, whose character is still to come

}

// Handle reports whether an event was for the sheet, and returns the line that it enters, if any.
func (s *Sheet) Handle(e input.Event) (taken bool, entered string) {
	switch {
	case e.Kind == input.KeyDown && e.Place == "`" && debugdraw.Enabled:
		s.Open, s.toggled = s.Open == e.Repeat, true
	case e.Kind == input.Text && s.toggled:
		s.toggled = false
	case !s.Open:
		return false, ""
	case e.Kind == input.Text:
		if unicode.IsGraphic(e.Rune) && len(s.typed) < maxRunes {
			s.typed = append(s.typed, e.Rune)
		}
	case e.Kind == input.KeyDown:
		s.toggled = false
		return true, s.key(e.Key)
	case e.Kind == input.Wheel:
		s.scroll(int(3 * e.Position[1]))
	default:
		return e.Kind == input.ButtonDown || e.Kind == input.KeyUp, ""
	}
	return true, ""
}

func (s *Sheet) key(key input.Key) (entered string) {
	switch key {
	case "Esc":
		s.Open = false
	case "Backspace":
		s.typed = s.typed[:max(len(s.typed)-1, 0)]
	case "Up":
		s.recall(s.recalled + 1)
	case "Down":
		s.recall(s.recalled - 1)
	case "PageUp":
		s.scroll(10)
	case "PageDown":
		s.scroll(-10)
	case "Enter":
		entered = strings.TrimSpace(string(s.typed))
		s.typed, s.recalled, s.scrolled = nil, 0, 0
		if entered != "" {
			s.history = slices.Compact(append(s.history, entered))
			s.Add(console.Typed, prompt+entered)
		}
	}
	return entered
}

func (s *Sheet) scroll(rows int) { s.scrolled = max(s.scrolled+rows, 0) }

func (s *Sheet) recall(back int) {
	if back < 0 || back > len(s.history) {
		return
	}
	s.recalled, s.typed = back, nil
	if back > 0 {
		s.typed = []rune(s.history[len(s.history)-back])
	}
}
