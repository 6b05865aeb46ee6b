package command

import (
	"cmp"
	"strings"
)

func init() {
	Register(Command{
		Name: "scenes", Help: "Lists the project's scenes, sorted.", Needs: NeedsProject,
		Run: func(c *Call) error {
			c.Workspace.Scenes.Refresh()
			return c.printAll(c.Workspace.Scenes.Names())
		},
	})
	Register(Command{
		Name: "newscene", Usage: "NAME", Help: "Makes an empty scene and switches to it.", Needs: NeedsProject,
		Run: func(c *Call) error { return c.Workspace.Scenes.New(c.Args[0]) },
	})
	Register(Command{
		Name: "setscene", Usage: "NAME", Needs: NeedsProject, Complete: first(sceneNames), countsItself: true,
		Help: "Switches to a scene. The one that is left keeps its unsaved edits, history, selection and camera.",
		Run:  func(c *Call) error { return c.Workspace.Switch(strings.Join(c.Args, " ")) },
	})
	Register(Command{
		Name: "renamescene", Usage: "NAME", Help: "Renames the current scene.", Needs: NeedsScene,
		Run: func(c *Call) error { return c.Workspace.Scenes.Rename(c.Args[0]) },
	})
	Register(Command{
		Name: "duplicatescene", Usage: "[NAME]", Help: "Copies the current scene, unsaved edits included, and switches to the copy.", Needs: NeedsScene,
		Run: func(c *Call) error {
			return c.Workspace.Scenes.Duplicate(cmp.Or(c.Arg(0), c.Workspace.Scenes.FreeName(c.Doc.Name)))
		},
	})
	Register(Command{
		Name: "deletescene", Usage: "[NAME]", Needs: NeedsScene, Complete: first(sceneNames),
		Help:    "Deletes a scene, by default the current one. Undo brings it back; saving moves its file to .plinth/trash.",
		Actions: []Action{{"Delete scene", "", "delete"}},
		Run: func(c *Call) error {
			name := cmp.Or(c.Arg(0), c.Doc.Name)
			err := c.Workspace.Scenes.Delete(name)
			if err == nil {
				c.Log.Info("Deleted scene " + name + ". Undo brings it back.")
			}
			return err
		},
	})
	Register(Command{
		Name: "closescene", Usage: "[NAME]", Needs: NeedsScene, Complete: first(sceneNames),
		Help:    "Frees a saved scene and its history from memory, and goes to another.",
		Actions: []Action{{"Unload scene", "", "close"}},
		Run:     func(c *Call) error { return c.Workspace.Scenes.Close(cmp.Or(c.Arg(0), c.Doc.Name)) },
	})
	Register(Command{
		Name: "reloadscene", Help: "Takes the current scene as its file now has it, as one undo step.", Needs: NeedsScene,
		Actions: []Action{{"Reload scene from disk", "", "reset"}},
		Run:     func(c *Call) error { return c.Workspace.Scenes.Reload() },
	})
	Register(Command{
		Name: "startscene", Help: "Makes the project open with the current scene.", Needs: NeedsScene,
		Actions: []Action{{"Make this the start scene", "", "star"}},
		Run:     func(c *Call) error { return c.Workspace.Scenes.SetStart() },
	})
	Register(Command{
		Name: "save", Help: "Writes every changed scene and other file, all or none.", Needs: NeedsScene,
		Actions: []Action{{"Save", "", "save"}},
		Run: func(c *Call) error {
			unsaved := c.Workspace.Unsaved()
			err := c.Workspace.Save()
			left := c.Workspace.Unsaved()
			switch {
			case err == nil && len(left) > 0:
				c.Log.Info("Saved the scenes as they were before play. Kept tweaks can be saved after Stop.")
			case err == nil && len(unsaved) > 0:
				c.Log.Info("Saved " + strings.Join(unsaved, ", "))
			}
			return err
		},
	})
}

func (c *Call) printAll(lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	return c.Print(strings.Join(lines, "\n"))
}
