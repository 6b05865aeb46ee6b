package shell

import (
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/panel"
)

func (s *Shell) addArrangeCommand() {
	var names []string
	var actions []command.Action
	for _, f := range panel.ArrangeForms {
		names, actions = append(names, f.Name), append(actions, command.Action{Title: "Arrange: " + f.Title + "…", Args: f.Name, Icon: f.Icon})
	}
	s.add(command.Command{
		Name: "arrange", Usage: strings.Join(names, "|"), Needs: command.NeedsSelection, Actions: actions,
		Help: "Opens the dialog of one of those commands, which shows its result until you keep or cancel it.",
		Run: func(c *command.Call) error {
			i, err := c.Choice(0, names...)
			if err == nil {
				s.Viewport().ClearTool()
				s.arrange.Open(s.Host, panel.ArrangeForms[i])
			}
			return err
		},
	})
}
