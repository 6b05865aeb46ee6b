package command

import "errors"

func init() {
	Register(Command{
		Name: "undo", Help: "Takes back one step, or cancels a drag.", Needs: NeedsScene,
		Actions: []Action{{"Undo", "", "undo"}},
		Ready: func(s *Session) error {
			if _, done := s.Document().History(); done == 0 && !s.Document().Dragging() {
				return errors.New("there is nothing to undo")
			}
			return nil
		},
		Run: func(c *Call) error { return c.Doc.Undo() },
	})
	Register(Command{
		Name: "redo", Help: "Does again the step that was undone last.", Needs: NeedsScene,
		Actions: []Action{{"Redo", "", "redo"}},
		Ready: func(s *Session) error {
			if steps, done := s.Document().History(); done == steps && !s.Document().Dragging() {
				return errors.New("there is nothing to redo")
			}
			return nil
		},
		Run: func(c *Call) error { return c.Doc.Redo() },
	})
	Register(Command{
		Name: "history", Help: "Lists the current scene's steps, oldest first.", Needs: NeedsScene,
		Run: func(c *Call) error {
			steps, done := c.Doc.History()
			lines := make([]string, steps)
			for i := range lines {
				lines[i] = c.Doc.StepLabel(i)
				if i >= done {
					lines[i] += " (undone)"
				}
			}
			return c.printAll(lines)
		},
	})
}
