package command

import (
	"errors"
	"regexp"
	"strings"

	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "copy", Help: "Copies the selection to the clipboard, for any scene of any running editor.",
		Needs: NeedsSelection, Actions: []Action{{"Copy", "", "copy"}},
		Run: func(c *Call) error { return c.keep(c.Doc.Copy()) },
	})
	Register(Command{
		Name: "cut", Help: "Copies the selection to the clipboard and deletes it.",
		Needs: NeedsSelection, Actions: []Action{{"Cut", "", "cut"}},
		Run: func(c *Call) error {
			if err := c.keep(c.Doc.Copy()); err != nil {
				return err
			}
			if s := c.Doc.Selection(); s.Component != nil { // it is the entity that was copied
				c.Doc.Select(s.Active)
			}
			return c.Doc.Do(edit.Delete())
		},
	})
	Register(Command{
		Name: "paste", Help: "Adds the clipboard's entities to the top level, where they stood in the world.",
		Needs: NeedsScene, Actions: []Action{{"Paste", "", "paste"}}, Useful: clipboardHasEntities,
		Run: func(c *Call) error { return c.create(edit.Paste(c.getClipboard())) },
	})
	Register(Command{
		Name: "copycomponent", Usage: "COMPONENT", Help: "Copies a component of the active entity to the clipboard.",
		Needs: NeedsScene, Complete: first(componentNames),
		Run: func(c *Call) error {
			t, err := c.component(0)
			if err != nil {
				return err
			}
			return c.keep(c.Doc.CopyComponent(t))
		},
	})
	Register(Command{
		Name: "pastecomponent", Help: "Gives the selection the clipboard's component.",
		Needs: NeedsScene, Actions: []Action{{"Paste component", "", "paste"}}, Useful: clipboardHasComponent,
		Run: func(c *Call) error { return c.Doc.Do(edit.PasteComponent(c.getClipboard())) },
	})
}

func (c *Call) keep(text string, err error) error {
	if err == nil {
		c.setClipboard(text)
	}
	return err
}

// clipboardHasEntities and clipboardHasComponent do not parse the text, as an open menu asks in every frame.
func clipboardHasEntities(s *Session) error {
	if !strings.Contains(s.getClipboard(), `"entities"`) {
		return errors.New("copy some entities first")
	}
	return nil
}

var firstKey = regexp.MustCompile(`^\s*\{\s*"([^"]*)"`)

func clipboardHasComponent(s *Session) error {
	key := firstKey.FindStringSubmatch(s.getClipboard())
	if key == nil || s.Types().Find(key[1]) == nil {
		return errors.New("copy a component from its menu in the inspector first")
	}
	if !s.Types().Find(key[1]).Setting && len(s.Document().Selection().Slots) == 0 {
		return edit.ErrNoSelection
	}
	return nil
}
