package command

import (
	"errors"

	"plinth/editor/command/internal/arrange"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	for _, each := range []struct {
		name, title, help string
		needs             Needs
		find              func(*edit.Document) []scene.Slot
		none              string // the error if it finds nothing
	}{
		{"selectsimilar", "Similar", "Selects all of the selection's prefabs and models; for an entity with neither, all with the same components.", NeedsSelection, arrange.Similar, ""},
		{"selectchildren", "Children", "Selects the children of the selection.", NeedsSelection, arrange.Children, "the selection has no children"},
		{"selectparent", "Parent", "Selects the parents of the selection.", NeedsSelection, arrange.Parents, "the selection is at the top level, so it has no parent"},
		{"selectinverse", "Inverse", "Selects all that is neither selected nor above or below what is.", NeedsScene, arrange.Inverse, ""},
	} {
		Register(Command{
			Name: each.name, Help: each.help, Needs: each.needs, Actions: []Action{{Title: "Select: " + each.title}},
			Run: func(c *Call) error {
				c.Doc.CancelGesture()
				slots := each.find(c.Doc)
				if len(slots) == 0 && each.none != "" {
					return errors.New(each.none)
				}
				c.Doc.Select(slots...)
				return nil
			},
		})
	}
	Register(Command{
		Name: "selectwith", Usage: "COMPONENT", Help: "Selects all that has a component, but for what you have hidden.", Needs: NeedsScene, Complete: first(componentNames),
		Run: func(c *Call) error {
			t, err := c.component(0)
			if err != nil {
				return err
			}
			c.Doc.CancelGesture()
			slots := arrange.Having(c.Doc, t)
			if len(slots) == 0 {
				return errors.New("nothing that shows has a " + t.Name)
			}
			c.Doc.Select(slots...)
			return nil
		},
	})
}
