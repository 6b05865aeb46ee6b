package shell

import (
	"slices"

	"plinth/editor/command"
	"plinth/editor/internal/keymap"
	"plinth/engine/input"
)

var (
	// whileTyping are the commands whose keys work in a text field too.
	whileTyping = append([]string{"save", "saveas", "open", "newproject", "exit", "palette", "console", "overlay", "keys"}, inGameWindow...)
	// inGameWindow are those whose keys work in the game's own window.
	inGameWindow = []string{"toggleplay", "playhere", "togglepause", "step", "gameview"}
	// whileDragging are those whose keys work in the middle of a drag, and cancelling those whose keys only cancel it.
	whileDragging = []string{"grid halve", "grid double"}
	cancelling    = []string{"cancel", "undo", "redo"}
	repeating     = []string{"undo", "redo", "step", "repeat", "plane up", "plane down", "nudge left", "nudge right", "nudge forward", "nudge back", "nudge up", "nudge down"}
)

// keyboard turns keys into commands.
type keyboard struct {
	part
	postponed string // a command that waits one frame for a field to let go
}

// dispatch runs the command of the key that went down, if no widget has taken it.
func (k *keyboard) dispatch() {
	if line := k.postponed; line != "" {
		k.postponed = ""
		k.Run(line)
	}
	e := k.Key
	if e.Key == "" || k.shell.dialog != nil {
		return
	}
	if v := k.shell.Viewport(); v != nil && !k.Typing() && !k.PopupWasOpen() && v.Key(e) {
		k.Again()
		return
	}
	line := k.Keys.Find(keymap.ChordOf(e.Key, e.Mods))
	if line == "" && (e.Place == "[" || e.Place == "]") { // many layouts have no key for these
		line = k.Keys.Find(keymap.ChordOf(e.Place, e.Mods))
	}
	dragging := k.Down != [input.Buttons]bool{}
	if line == "" && dragging { // Ctrl or Shift may be held for the drag
		line = k.Keys.Find(keymap.Chord(e.Key))
	}
	action, err := k.Action(line)
	switch {
	case dragging && slices.Contains(cancelling, line) && k.shell.project != nil:
		k.Soon(k.shell.cancelDrag)
	case line == "" || k.PopupWasOpen() || e.Repeat && !slices.Contains(repeating, line):
	case dragging && !slices.Contains(whileDragging, line):
	case k.Typing() && !slices.Contains(whileTyping, line):
	case k.shell.game.steering.captured && !slices.Contains(whileTyping, line) && line != "keep": // a stray key must not edit the level
	case err != nil && k.shell.project != nil && !e.Repeat:
		k.Session.Log.Info(action.Title + ": " + err.Error())
	case err != nil:
	case k.Typing() && line != "console":
		k.Commit() // what was typed counts first
		k.postponed = line
	default:
		k.Run(line)
	}
}

// PlayKey returns the command line that an event in the game's own window runs, or "".
func (s *Shell) PlayKey(e input.Event) string {
	if line := s.Keys.Find(keymap.ChordOf(e.Key, e.Mods)); e.Kind == input.KeyDown && !e.Repeat && slices.Contains(inGameWindow, line) {
		return line
	}
	return ""
}

func (s *Shell) cancelDrag() {
	s.Dragged = nil
	if s.project != nil {
		s.Viewport().Cancel()
	}
}

// forgetStaleDrag cancels a drag whose scene or entity a command has taken away.
func (s *Shell) forgetStaleDrag() {
	doc := s.Doc()
	if doc != s.shown || doc != nil && s.Dragged != nil && doc.Scene.At(s.Dragged.Entity) == nil {
		s.shown = doc
		s.cancelDrag()
	}
}

// cancel ends a drag, or else puts the tool down, or else goes from handles to their entity, or else clears the selection.
func (k *keyboard) cancel(c *command.Call) error {
	switch selection := c.Doc.Selection(); {
	case k.Down != [input.Buttons]bool{} || c.Doc.Dragging():
		k.shell.cancelDrag()
	case k.shell.Viewport().Escape():
	case selection.Component != nil:
		c.Doc.Select(selection.Active)
	default:
		c.Doc.Select()
	}
	return nil
}
