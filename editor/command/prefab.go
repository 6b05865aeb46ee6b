package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/internal/prefab"
	"plinth/project/edit"
)

func init() {
	Register(Command{
		Name: "prefab", Usage: "NAME", Needs: NeedsSelection,
		Help: "Makes prefabs/NAME.prefab.json from the selected entity, which becomes an instance. Several entities first get a root of that name.",
		Run:  func(c *Call) error { return c.Workspace.Prefabs.Make(c.Args[0]) },
	})
	Register(Command{
		Name: "prefabs", Help: "Lists the project's prefabs, sorted.", Needs: NeedsProject,
		Run: func(c *Call) error {
			c.Workspace.Scenes.Refresh()
			return c.printAll(c.Workspace.Prefabs.Names())
		},
	})
	Register(Command{
		Name: "editprefab", Usage: "[NAME]", Needs: NeedsScene, Complete: first(prefabNames), countsItself: true, Run: editPrefab,
		Help:    "Opens a prefab like a scene; by default that of the selected instance. Every instance follows each edit.",
		Actions: []Action{{"Edit prefab", "", "prefab"}},
	})
	Register(Command{
		Name: "apply", Usage: "[FIELD]", Needs: NeedsSelection, Complete: completeFields, Useful: overridden,
		Help:    "Writes overrides to the prefab: those of one field or component, or all of the selection and of what is below it.",
		Actions: []Action{{"Apply overrides to prefab", "", "apply"}},
		Run: func(c *Call) error {
			field, err := c.overrideField()
			if err != nil {
				return err
			}
			return c.Workspace.Prefabs.Apply(edit.SelectedChanges(field))
		},
	})
	Register(Command{
		Name: "revert", Usage: "[FIELD]", Needs: NeedsSelection, Complete: completeFields, Useful: overridden,
		Help:    "Drops overrides: those of one field or component, or all of the selection and of what is below it, added children too.",
		Actions: []Action{{"Revert to prefab", "", "reset"}},
		Run: func(c *Call) error {
			field, err := c.overrideField()
			if err != nil {
				return err
			}
			return c.Doc.Do(edit.Revert(edit.SelectedChanges(field)))
		},
	})
	Register(Command{
		Name: "overrides", Help: "Lists how the selection, and what is below it, differs from its prefab.", Needs: NeedsSelection,
		Run: func(c *Call) error {
			var lines []string
			for _, slot := range c.Doc.Tops() {
				changes, err := c.Doc.Instances().Changes(c.Doc.Scene, slot, "")
				if err != nil {
					return err
				}
				for _, change := range changes {
					lines = append(lines, change.Entity+": "+c.Doc.DescribeChange(change))
				}
			}
			return c.printAll(lines)
		},
	})
	Register(Command{
		Name: "replace", Usage: "ASSET", Needs: NeedsSelection, Complete: first(pieceNames),
		Help: "Swaps the selection's model or prefab for another. Transforms, names, links and children stay.",
		Run: func(c *Call) error {
			with, err := c.newPiece(c.Args[0], "")
			if err != nil {
				return err
			}
			return c.do(edit.Replace(with))
		},
	})
}

func prefabNames(s *Session) []string { return s.Workspace.Prefabs.Names() }

// pieceNames lists what can be placed.
func pieceNames(s *Session) []string { return slices.Concat(prefabNames(s), assetPaths(s)) }

func editPrefab(c *Call) error {
	name := strings.Join(c.Args, " ")
	if name == "" {
		if len(c.Doc.Tops()) == 0 || c.Doc.PrefabOf(c.Doc.Selection().Active) == nil {
			return errors.New("select a prefab instance, or name a prefab")
		}
		name = c.Doc.PrefabOf(c.Doc.Selection().Active).Name
	}
	name, err := c.Workspace.Prefabs.Find(name)
	if err != nil {
		return err
	}
	return c.Workspace.Switch(content.PrefabPrefix + name)
}

func overridden(s *Session) error {
	d := s.Document()
	if len(d.Tops()) > 1 && prefab.Holder(d.Scene, d.Scene.At(d.Tops()[0])) != nil { // too many to look through in every frame
		return nil
	}
	changes, err := d.Instances().Changes(d.Scene, d.Tops()[0], "")
	if err == nil && len(changes) == 0 {
		return fmt.Errorf("%s is just as its prefab has it", d.Scene.At(d.Tops()[0]).Name)
	}
	return err
}

// overrideField returns the first argument as overrides spell it.
func (c *Call) overrideField() (string, error) {
	text := c.Arg(0)
	if lower := strings.ToLower(text); slices.Contains([]string{"", "name", "visible", "locked", "order"}, lower) {
		return lower, nil
	}
	p, err := c.Types().ParsePath(text)
	if err != nil {
		return "", err
	}
	return p.String(), nil
}
