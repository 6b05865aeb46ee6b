package shell

import (
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/keymap"
)

func (k *keyboard) addCommands() {
	k.shell.add(command.Command{
		Name: "cancel", Help: "Cancels a drag; otherwise it clears the selection.", Needs: command.NeedsScene,
		Actions: action("Cancel the drag, or deselect", ""), Run: k.cancel,
	})
	k.shell.add(command.Command{
		Name: "keys", Help: "Shows the mouse and keys, where a click rebinds one.", Actions: action("Mouse and keys…", "keyboard"),
		Run: always(func() { k.shell.dialog = &keysDialog{} }),
	})
	k.shell.add(command.Command{
		Name: "bind", Usage: "KEY [COMMAND...]",
		Help: "Makes a key, such as Ctrl+Shift+K, run a command, or frees it. The flying keys are bound to `fly forward` and the like.",
		Run: func(c *command.Call) error {
			chord, err := keymap.Parse(c.Args[0])
			if err != nil {
				return err
			}
			words := c.Args[1:]
			if len(words) == 1 { // a whole line in quotes
				return k.bind(chord, words[0])
			}
			for i := range words {
				words[i] = command.Quote(words[i])
			}
			return k.bind(chord, strings.Join(words, " "))
		},
	})
	k.shell.add(command.Command{Name: "resetkeys", Help: "Takes back all that you have rebound.", Run: always(func() { clear(k.Keys) })})
}

func (k *keyboard) bind(chord keymap.Chord, line string) error {
	if name, _, _ := strings.Cut(line, " "); line != "" && !slices.Contains(keymap.Flying(), line) {
		if _, err := k.Session.Commands.Find(strings.TrimSuffix(name, ";")); err != nil {
			return err
		}
	}
	k.Keys.Bind(chord, line)
	return nil
}
