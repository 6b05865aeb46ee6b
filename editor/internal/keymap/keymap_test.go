package keymap

import "testing"

func TestAChordIsReadInAnyCaseAndOrder(t *testing.T) {
	for text, want := range map[string]Chord{
		"g": "G", "shift + ctrl + f5": "Ctrl+Shift+F5", "cmd+keypad1": "Ctrl+Keypad1", "alt+pageup": "Alt+PageUp", "Ctrl++": "Ctrl++",
		"": "", "Ctrl+": "", "F26": "", "Banana": "",
	} {
		if got, err := Parse(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestBindingTakesAKeyFromItsCommandButNotFromFlying(t *testing.T) {
	m := Map{}
	m.Bind("W", "frame")
	if m.Find("W") != "frame" || m.Find("F") != "" || m.Label("tool move") != "" || m.Label(FlyForward) != "W" {
		t.Errorf("the bindings are %v", m)
	}
}

func TestNoDefaultKeyRunsTwoCommands(t *testing.T) {
	for line, chords := range defaults() {
		for _, chord := range chords {
			if found := (Map{}).Find(chord); found != line && line[:min(len(line), 4)] != "fly " {
				t.Errorf("%s runs %q and %q", chord, line, found)
			}
		}
	}
}
