//go:build !nodebugdraw

package dropdown

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"plinth/engine/input"
	"plinth/internal/console"
)

func TestLinesHaveTheEditorsSyntax(t *testing.T) {
	all := NewCommands()
	all.Add("say WORD...", "Repeats.", func(args []string, out io.Writer) error {
		_, err := fmt.Fprintf(out, "%q", args)
		return err
	})
	all.Add("crash", "", func([]string, io.Writer) error { panic("broken") })
	for line, want := range map[string]string{
		`\SAY a  b`:                  `["a" "b"]`,
		`say "a; b" "" c"d e";;\say`: `["a; b" "" "cd e"][]`,
		`say "\"" a\b #c`:            `["\"" "a\\b" "#c"]`,
		"\ufeff say a\r":             `["a"]`,
		`# say a`:                    ``,
		`help say`:                   "say WORD...\n    Repeats.\n",
		`say a; sya; say b`:          `["a"]!there is no command "sya"; did you mean "say"?`,
		`say a; say "b\`:             `["a"]!a double quote is not closed`,
		`crash now`:                  `!crash takes no arguments`,
		`crash`:                      `!panic: broken`,
	} {
		var out strings.Builder
		err := all.Run(line, &out)
		printed, reason, fails := strings.Cut(want, "!")
		if out.String() != printed || fails != (err != nil) || fails && !strings.HasPrefix(err.Error(), reason) {
			t.Errorf("%s: printed %s, with error %v", line, &out, err)
		}
	}
}

// press sends a key and then its character, as a window does, and returns the line that it enters.
func press(s *Sheet, key input.Key, text string) (taken bool, line string) {
	taken, line = s.Handle(input.Event{Kind: input.KeyDown, Key: key, Place: key})
	for _, r := range text {
		s.Handle(input.Event{Kind: input.Text, Rune: r})
	}
	s.Handle(input.Event{Kind: input.KeyUp, Key: key, Place: key})
	return taken, line
}

func TestTheSheetTakesKeysOnlyWhileItIsOpen(t *testing.T) {
	var s Sheet
	if taken, _ := press(&s, "W", "w"); taken {
		t.Error("a closed sheet takes a key")
	}
	press(&s, "`", "²")
	press(&s, "A", "aéx")
	press(&s, "Backspace", "")
	if _, line := press(&s, "Enter", ""); line != "aé" {
		t.Errorf("entered %q", line)
	}
	press(&s, "Up", "")
	press(&s, "Up", "")
	press(&s, "B", "b")
	if _, line := press(&s, "Enter", ""); line != "aéb" {
		t.Errorf("entered %q from the history", line)
	}
	s.Handle(input.Event{Kind: input.KeyDown, Place: "`", Repeat: true})
	if !s.Open {
		t.Error("holding the key closes it")
	}
	if taken, _ := press(&s, "Esc", ""); !taken || s.Open {
		t.Error("Esc does not close it")
	}
}

func TestTheSheetWrapsAndScrollsNoFurtherThanItsText(t *testing.T) {
	var s Sheet
	s.Add(console.Info, "one\nthirteen and more\nlast\n")
	shown := func() (text string) {
		for _, row := range s.rows(3, 10) {
			text = row.Text + "|" + text
		}
		return text
	}
	if got := shown(); got != "thirteen |and more|last|" {
		t.Error(got)
	}
	s.scroll(100)
	if shown() != "one|thirteen |and more|" {
		t.Error(shown())
	}
}
