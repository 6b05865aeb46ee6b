package command

import (
	"fmt"
	"slices"

	"plinth/project/workspace"
)

func init() {
	Register(Command{
		Name: "moveasset", Usage: "OLD... NEW", Needs: NeedsProject,
		Help:     "Moves or renames a file or a folder under assets/; every reference keeps working. NEW is a path, a folder, or a bare name; for several it is a folder. It writes at once, and so does undoing it.",
		Complete: func(s *Session, _ []string, _ string) []string { return assetsAndFolders(s) },
		Run: func(c *Call) error {
			last := len(c.Args) - 1
			if last > 1 {
				return c.Workspace.Assets.MoveInto(c.Args[:last], c.Args[last])
			}
			_, err := c.Workspace.Assets.Move(c.Args[0], c.Args[1])
			return err
		},
	})
	Register(Command{
		Name: "deleteasset", Usage: "ASSET...", Needs: NeedsProject, Complete: first(assetsAndFolders), Run: deleteAsset,
		Help: "Moves files or folders to .plinth/trash at once, with a warning if it is used. Undo brings it back.",
	})
	Register(Command{
		Name: "uses", Usage: "ASSET", Needs: NeedsProject, Complete: first(assetsAndFolders), Run: uses,
		Help: "Lists what uses a file, or any in a folder: entities of all scenes and prefabs, models and definitions.",
	})
	Register(Command{
		Name: "newfolder", Usage: "PATH", Help: "Makes a folder under assets/ at once.", Needs: NeedsProject,
		Run: func(c *Call) error {
			_, err := c.Workspace.Assets.NewFolder(c.Args[0])
			return err
		},
	})
	Register(Command{
		Name: "newshader", Usage: "NAME [--light]", Needs: NeedsProject,
		Help: "Writes assets/NAME.frag at once: a shader for surfaces, or for lights, to begin from.",
		Run: func(c *Call) error {
			_, err := c.Workspace.Assets.NewShader(c.Arg(0), c.Flag("--light"))
			return err
		},
	})
	Register(Command{
		Name: "refresh", Help: "Looks for assets and scenes that other programs have added, changed or moved, and converts the models that need it.", Needs: NeedsProject,
		Run: func(c *Call) error {
			c.Workspace.Refresh()
			c.Workspace.Assets.RetryConversions()
			return nil
		},
	})
}

func assetsAndFolders(s *Session) []string {
	return slices.Concat(assetPaths(s), s.Workspace.Project.Catalog().Folders)
}

func uses(c *Call) error {
	name, err := c.Workspace.Assets.Find(c.Args[0])
	if err != nil {
		return err
	}
	found, err := c.Workspace.Assets.Uses(name)
	if err != nil {
		return err
	}
	var lines []string
	for _, use := range found {
		lines = append(lines, use.String())
	}
	return c.printAll(lines)
}

func deleteAsset(c *Call) error {
	names, err := c.AssetPaths(c.Args)
	if err != nil {
		return err
	}
	var found []workspace.Use
	used := ""
	for _, name := range names {
		uses, err := c.Workspace.Assets.Uses(name)
		if err != nil {
			return err
		}
		if found == nil {
			used = name
		}
		found = append(found, uses...)
	}
	place, err := c.Workspace.Assets.Delete(names...)
	if err != nil || len(found) == 0 {
		return err
	}
	by := found[0].String()
	if len(found) > 1 {
		by += fmt.Sprintf(" and %d more", len(found)-1)
	}
	c.Log.Warn(fmt.Sprintf("%s is still used by %s; undo brings it back from %s", used, by, place))
	return nil
}

// AssetPaths finds files or folders under assets/, each once.
func (c *Call) AssetPaths(typed []string) (paths []string, err error) {
	for _, each := range typed {
		path, err := c.Workspace.Assets.Find(each)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths, nil
}
