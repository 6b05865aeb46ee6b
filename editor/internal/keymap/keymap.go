// Package keymap binds keys to command lines.
package keymap

import (
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"plinth/editor/command"
	"plinth/engine/input"
)

// Chord is a key with its modifiers, as settings hold it: "Ctrl+Shift+S".
type Chord string

// The flying keys are bound like commands, under these names. They go by their
// place on the keyboard, and count only while the right mouse button is held.
const (
	FlyForward = "fly forward"
	FlyBack    = "fly back"
	FlyLeft    = "fly left"
	FlyRight   = "fly right"
	FlyUp      = "fly up"
	FlyDown    = "fly down"
)

// Flying lists the flying keys' names.
func Flying() []string { return []string{FlyForward, FlyBack, FlyLeft, FlyRight, FlyUp, FlyDown} }

// defaults adds the tools' keys, once all have registered.
var defaults = sync.OnceValue(func() map[string][]Chord {
	all := maps.Clone(fixed)
	for _, t := range command.Tools() {
		if t.Key != "" {
			all["tool "+t.Name] = []Chord{Chord(t.Key)}
		}
	}
	for _, digit := range "123456789" {
		name := string(digit)
		all["goto "+name], all["bookmark "+name] = []Chord{Chord(name)}, []Chord{Chord("Ctrl+" + name)}
	}
	return all
})

var fixed = map[string][]Chord{
	"newproject": {"Ctrl+N"}, "open": {"Ctrl+O"}, "save": {"Ctrl+S"}, "saveas": {"Ctrl+Shift+S"}, "browse file": {"Ctrl+I"}, "exit": {"Ctrl+Q"},
	"undo": {"Ctrl+Z"}, "redo": {"Ctrl+Y", "Ctrl+Shift+Z"}, "copy": {"Ctrl+C"}, "cut": {"Ctrl+X"}, "paste": {"Ctrl+V"},
	"duplicate": {"Ctrl+D"}, "selectall": {"Ctrl+A"}, "group": {"Ctrl+G"}, "ungroup": {"Ctrl+Shift+G"}, "ask prefab": {"Ctrl+Shift+P"},
	"delete": {"Delete"}, "rename": {"F2"}, "cancel": {"Esc"}, "find": {"Ctrl+F"}, "hide": {"H"}, "unhide": {"Shift+H"},
	"tool select": {"Q"}, "tool move": {"W"}, "tool rotate": {"E"}, "tool scale": {"R"}, "tool rect": {"Y"}, "local": {"X"}, "center": {"Z"},
	"drop": {"End"}, "repeat": {"Ctrl+Shift+D"}, "turn": {"T"}, "turn -90": {"Shift+T"}, "plane up": {"PageUp"}, "plane down": {"PageDown"}, "plane 0": {"Home"},
	"nudge left": {"Left"}, "nudge right": {"Right"}, "nudge forward": {"Up"}, "nudge back": {"Down"}, "nudge up": {"Shift+Up"}, "nudge down": {"Shift+Down"},
	"grid halve": {"["}, "grid double": {"]"}, "frame": {"F"}, "ortho": {"Keypad5"},
	"look front": {"Keypad1"}, "look right": {"Keypad3"}, "look top": {"Keypad7"},
	"look back": {"Ctrl+Keypad1"}, "look left": {"Ctrl+Keypad3"}, "look bottom": {"Ctrl+Keypad7"},
	"plan": {"J"}, "cutaway up": {"Shift+PageUp"}, "cutaway down": {"Shift+PageDown"}, "cutaway off": {"Shift+Home"},
	"isolate": {"I"}, "selectsimilar": {"Shift+G"}, "selectinverse": {"Ctrl+Shift+I"}, "arrange array": {"Shift+A"}, "arrange rename": {"Shift+F2"},
	"palette": {"Ctrl+P"}, "console": {"`"}, "overlay": {"F3"}, "keys": {"F1"},
	"toggleplay": {"F5"}, "playhere": {"Shift+F5"}, "togglepause": {"F6"}, "step": {"F7"}, "rewind 2": {"Shift+F7"}, "gameview": {"F8"}, "keep": {"K"},
	FlyForward: {"W"}, FlyBack: {"S"}, FlyLeft: {"A"}, FlyRight: {"D"}, FlyUp: {"E"}, FlyDown: {"Q"},
}

// Map is the user's own bindings, by command line. They take the place of that line's defaults.
type Map map[string][]Chord

// Chords returns the keys of a command line.
func (m Map) Chords(line string) []Chord {
	if own, ok := m[line]; ok {
		return own
	}
	return defaults()[line]
}

// Lines lists all that has, or had, a key.
func (m Map) Lines() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(defaults())), maps.Keys(m)))))
}

// Find returns the command line that a chord runs, or "".
func (m Map) Find(c Chord) string {
	for _, line := range m.Lines() {
		if slices.Contains(m.Chords(line), c) && !slices.Contains(Flying(), line) {
			return line
		}
	}
	return ""
}

// Bind makes a chord the one key of a command line, and takes it from whatever
// had it. With an empty line it only takes it.
func (m Map) Bind(c Chord, line string) {
	for _, other := range m.Lines() {
		if slices.Contains(m.Chords(other), c) && slices.Contains(Flying(), other) == slices.Contains(Flying(), line) {
			m[other] = slices.DeleteFunc(slices.Clone(m.Chords(other)), func(had Chord) bool { return had == c })
		}
	}
	if line != "" {
		m[line] = []Chord{c}
	}
}

// Label returns a command line's first key as a menu shows it, or "".
func (m Map) Label(line string) string {
	if chords := m.Chords(line); len(chords) > 0 {
		return chords[0].Label()
	}
	return ""
}

// Label returns the chord as the keys' caps have it.
func (c Chord) Label() string {
	label := strings.Replace(string(c), "Keypad", "Keypad ", 1)
	if runtime.GOOS == "darwin" {
		return strings.Replace(label, "Ctrl", "Cmd", 1)
	}
	return label
}

var modifiers = []struct {
	name string
	mod  input.Mods
}{{"Ctrl", input.Ctrl}, {"Shift", input.Shift}, {"Alt", input.Alt}}

// ChordOf spells a key with its modifiers.
func ChordOf(key input.Key, mods input.Mods) Chord {
	text := ""
	for _, m := range modifiers {
		if mods&m.mod != 0 {
			text += m.name + "+"
		}
	}
	return Chord(text + string(key))
}

var (
	chordText = regexp.MustCompile(`(?i)^((?:(?:ctrl|cmd|shift|alt)\+)*)(?:([!-~]|f[1-9]|f1\d|f2[0-5])|(keypad\d)|([a-z]+))$`)
	keyWords  = strings.Fields("Space Esc Enter Tab Backspace Insert Delete Right Left Down Up PageUp PageDown Home End " +
		"KeypadPoint KeypadDivide KeypadTimes KeypadMinus KeypadPlus")
)

// Parse reads a chord in any letter case, with its modifiers in any order.
func Parse(text string) (Chord, error) {
	parts := chordText.FindStringSubmatch(strings.ReplaceAll(text, " ", ""))
	if parts == nil {
		return "", fmt.Errorf("%q is not a key; write one such as G, F5, Keypad1 or Ctrl+Shift+Delete", text)
	}
	var mods input.Mods
	for _, m := range modifiers {
		if strings.Contains(strings.Replace(strings.ToLower(parts[1]), "cmd", "ctrl", 1), strings.ToLower(m.name)) {
			mods |= m.mod
		}
	}
	key := strings.ToUpper(parts[2])
	if parts[3] != "" {
		key = "Keypad" + parts[3][6:]
	} else if i := slices.IndexFunc(keyWords, func(word string) bool { return strings.EqualFold(word, parts[4]) }); i >= 0 {
		key = keyWords[i]
	} else if key == "" {
		return "", fmt.Errorf("%q is not a key; those with names are %s", parts[4], strings.Join(keyWords, ", "))
	}
	return ChordOf(input.Key(key), mods), nil
}
