package command

import (
	"cmp"
	"errors"
	"slices"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "parent", Usage: "TARGET", Help: "Puts the selection under an entity, and keeps its world transform.",
		Needs: NeedsSelection, Complete: completeTargets,
		Run: func(c *Call) error {
			parent, err := c.Doc.MatchOne(c.Args[0])
			if err != nil {
				return err
			}
			return c.Doc.Do(edit.Parent(parent))
		},
	})
	Register(Command{
		Name: "unparent", Help: "Puts the selection at the top level, and keeps its world transform.",
		Needs: NeedsSelection, Actions: []Action{{Title: "Move to top level"}},
		Useful: func(s *Session) error {
			d := s.Document()
			if !slices.ContainsFunc(d.Tops(), func(slot scene.Slot) bool { return d.Scene.Parent(slot) != scene.Root }) {
				return errors.New("the selection is at the top level already")
			}
			return nil
		},
		Run: func(c *Call) error { return c.Doc.Do(edit.Parent(scene.Root)) },
	})
	Register(Command{
		Name: "reorder", Usage: "before|after TARGET", Help: "Puts the selection beside an entity, and keeps its world transform.",
		Needs: NeedsSelection, Run: reorder,
		Complete: func(s *Session, args []string, typed string) []string {
			if len(args) == 0 {
				return []string{"before", "after"}
			}
			return completeTargets(s, nil, typed)
		},
	})
	Register(Command{
		Name: "group", Usage: "[NAME]", Help: "Puts the selection under a new group, which a click selects as one.",
		Needs: NeedsSelection, Actions: []Action{{"Group", "", "group"}},
		Run: func(c *Call) error { return c.create(edit.Group(cmp.Or(c.Arg(0), "Group"))) },
	})
	Register(Command{
		Name: "duplicate", Help: "Copies the selection with its descendants, the selected points of a path, or corners and openings of a room.",
		Needs: NeedsSelection, Actions: []Action{{Title: "Duplicate", Icon: "copy"}},
		Run: func(c *Call) error { return c.create(edit.Duplicate()) },
	})
	for _, each := range []struct {
		name, help string
		action     Action
		op         edit.Op
		ready      func(*Session) error
	}{
		{"ungroup", "Puts the children of each selected group in its place.", Action{Title: "Ungroup"}, edit.Ungroup(), firstHas(component.GroupType, "is not a group")},
		{"delete", "Deletes the selection with its descendants, the selected points of a path, or corners and openings of a room.", Action{Title: "Delete", Icon: "delete"}, edit.Delete(), nil},
	} {
		Register(Command{
			Name: each.name, Help: each.help, Needs: NeedsSelection, Ready: each.ready, Actions: []Action{each.action},
			Run: func(c *Call) error { return c.Doc.Do(each.op) },
		})
	}
}

// firstHas is the Ready of a command that needs a component. It looks only at the first selected entity, so that it costs nothing.
func firstHas(t *schema.Type, otherwise string) func(*Session) error {
	return func(s *Session) error {
		if e := s.Document().Scene.At(s.Document().Selection().Slots[0]); e.Component(t) == nil {
			return errors.New(e.Name + " " + otherwise)
		}
		return nil
	}
}

func reorder(c *Call) error {
	side, err := c.Choice(0, "before", "after")
	if err != nil {
		return err
	}
	target, err := c.Doc.MatchOne(c.Args[1])
	if err != nil {
		return err
	}
	after := target
	if side == 0 {
		after = c.Doc.Scene.Previous(target)
	}
	return c.Doc.Do(edit.Reorder(c.Doc.Scene.Parent(target), after))
}
