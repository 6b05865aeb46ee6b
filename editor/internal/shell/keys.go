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

// keys runs the command of the key that went down, if no widget has taken it.
func (s *Shell) keys() {
	e := s.Key
	if e.Key == "" || s.dialog != nil {
		return
	}
	if v := s.Viewport(); v != nil && !s.Typing() && !s.PopupWasOpen() && v.Key(e) {
		s.Again()
		return
	}
	line := s.Keys.Find(keymap.ChordOf(e.Key, e.Mods))
	if line == "" && (e.Place == "[" || e.Place == "]") { // many layouts have no key for these
		line = s.Keys.Find(keymap.ChordOf(e.Place, e.Mods))
	}
	dragging := s.Down != [input.Buttons]bool{}
	if line == "" && dragging { // Ctrl or Shift may be held for the drag
		line = s.Keys.Find(keymap.Chord(e.Key))
	}
	action, err := s.Action(line)
	switch {
	case dragging && slices.Contains(cancelling, line) && s.project != nil:
		s.Soon(s.cancelDrag)
	case line == "" || s.PopupWasOpen() || e.Repeat && !slices.Contains(repeating, line):
	case dragging && !slices.Contains(whileDragging, line):
	case s.Typing() && !slices.Contains(whileTyping, line):
	case s.play.steering.captured && !slices.Contains(whileTyping, line) && line != "keep": // a stray key must not edit the level
	case err != nil && s.project != nil && !e.Repeat:
		s.Session.Log.Info(action.Title + ": " + err.Error())
	case err != nil:
	case s.Typing() && line != "console":
		s.Commit() // what was typed counts first
		s.postponed = line
	default:
		s.Run(line)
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
	if s.Carried = nil; s.project != nil {
		s.Viewport().Cancel()
	}
}

// forgetStaleDrag cancels a drag whose scene or entity a command has taken away.
func (s *Shell) forgetStaleDrag() {
	doc := s.Doc()
	if doc != s.shown || doc != nil && s.Carried != nil && doc.Scene.At(s.Carried.Entity) == nil {
		s.shown = doc
		s.cancelDrag()
	}
}

// cancel ends a drag, or else puts the tool down, or else goes from handles to their entity, or else clears the selection.
func (s *Shell) cancel(c *command.Call) error {
	switch selection := c.Doc.Selection(); {
	case s.Down != [input.Buttons]bool{} || c.Doc.Dragging():
		s.cancelDrag()
	case s.Viewport().Escape():
	case selection.Component != nil:
		c.Doc.Select(selection.Active)
	default:
		c.Doc.Select()
	}
	return nil
}
