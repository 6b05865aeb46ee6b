package shell

import (
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/keymap"
	"plinth/engine/input"
)

var (
	// whileTyping are the commands whose keys work in a text field too.
	whileTyping = []string{"save", "saveas", "open", "newproject", "exit", "palette", "console", "overlay", "keys"}
	// whileDragging are those whose keys work in the middle of a drag, and cancelling those whose keys only cancel it.
	whileDragging = []string{"grid halve", "grid double"}
	cancelling    = []string{"cancel", "undo", "redo"}
	repeating     = []string{"undo", "redo"}
)

// keys runs the command of the key that went down, if no widget has taken it.
func (s *Shell) keys() {
	e := s.Key
	if e.Key == "" || s.dialog != nil {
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

func (s *Shell) cancelDrag() {
	if s.Carried = nil; s.project != nil {
		s.Viewport().Cancel()
	}
}

// cancel ends a drag, or else goes from handles to their entity, or else clears the selection.
func (s *Shell) cancel(c *command.Call) error {
	switch selection := c.Doc.Selection(); {
	case s.Down != [input.Buttons]bool{} || c.Doc.Dragging():
		s.cancelDrag()
	case selection.Component != nil:
		c.Doc.Select(selection.Active)
	default:
		c.Doc.Select()
	}
	return nil
}

func (s *Shell) addKeyCommands() {
	s.add(command.Command{
		Name: "cancel", Help: "Cancels a drag; otherwise it clears the selection.", Needs: command.NeedsScene,
		Actions: action("Cancel the drag, or deselect", ""), Run: s.cancel,
	})
	s.add(command.Command{
		Name: "keys", Help: "Shows the mouse and keys, where a click rebinds one.", Actions: action("Mouse and keys…", "keyboard"),
		Run: always(func() { s.dialog = &keysDialog{} }),
	})
	s.add(command.Command{
		Name: "bind", Usage: "KEY [COMMAND...]",
		Help: "Makes a key, such as Ctrl+Shift+K, run a command, or frees it. The flying keys are bound to `fly forward` and the like.",
		Run: func(c *command.Call) error {
			chord, err := keymap.Parse(c.Args[0])
			if err != nil {
				return err
			}
			words := c.Args[1:]
			if len(words) == 1 { // a whole line in quotes
				return s.bind(chord, words[0])
			}
			for i := range words {
				words[i] = command.Quote(words[i])
			}
			return s.bind(chord, strings.Join(words, " "))
		},
	})
	s.add(command.Command{Name: "resetkeys", Help: "Takes back all that you have rebound.", Run: always(func() { clear(s.Keys) })})
}

func (s *Shell) bind(chord keymap.Chord, line string) error {
	if name, _, _ := strings.Cut(line, " "); line != "" && !slices.Contains(keymap.Flying(), line) {
		if _, err := s.Session.Commands.Find(strings.TrimSuffix(name, ";")); err != nil {
			return err
		}
	}
	s.Keys.Bind(chord, line)
	return nil
}
