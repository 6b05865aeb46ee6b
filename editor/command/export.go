package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"plinth/project/workspace"
)

func init() {
	Register(Command{
		Name: "export", Usage: "[FILE] [--tiled] [--all] [--godot]", Needs: NeedsScene, Run: exportScene,
		Help: "Writes the current scene, with its unsaved edits, as one GLB file; or to a .tmx or .tmj as a Tiled map. With --all, FILE is a folder for all scenes, " +
			"and with --godot that of a Godot 4 project. The window asks for FILE if it is left out. --tiled chooses .tmx where FILE does not say.",
		Actions: []Action{
			{Title: "Export…", Icon: "export"}, {Title: "Export all scenes…", Args: "--all"},
			{Title: "Export to Tiled…", Args: "--tiled", Icon: "tilemap"}, {Title: "Export to Godot…", Args: "--godot"},
		},
	})
	Register(Command{
		Name: "exportonsave", Usage: "[FOLDER|off]", Needs: NeedsScene, Run: exportOnSave,
		Help:    "Exports to the Godot 4 project in FOLDER now, and in the background after each save, for this user. Alone it turns that off, or asks for the folder.",
		Actions: []Action{{Title: "Export to Godot on each save"}},
	})
}

// withFolder uses the first argument, or else asks.
func (c *Call) withFolder(title string, use func(dir string) error) error {
	if c.Arg(0) != "" {
		return use(c.Arg(0))
	} else if c.Window == nil {
		return fmt.Errorf("without a window, %s needs a folder to write into", c.command.Name)
	}
	return c.Window.AskForFolder(title, c.ifStillReady(use))
}

// ifStillReady is for the answer of a dialog, since the editor has gone on meanwhile.
func (c *Call) ifStillReady(use func(string) error) func(string) error {
	return func(answer string) error {
		if err := c.Ready(c.command); err != nil {
			return err
		}
		return use(answer)
	}
}

func exportOnSave(c *Call) error {
	if c.Arg(0) == "off" || c.Arg(0) == "" && c.Workspace.Mirror.Folder() != "" {
		return c.Workspace.Mirror.SetFolder("")
	}
	return c.withFolder("The Godot project's folder", func(dir string) error {
		if err := c.exportToGodot(dir); err != nil {
			return err
		}
		return c.Workspace.Mirror.SetFolder(dir)
	})
}

func (c *Call) exportToGodot(dir string) error {
	c.Workspace.Mirror.Wait()
	report, err := c.Workspace.ExportToGodot(dir)
	if err != nil || c.Window == nil {
		return cmp.Or(err, c.printAll(report))
	}
	c.Log.Info(report[0])
	return c.printAll(report[1:])
}

func exportScene(c *Call) error {
	extension := ".glb"
	if c.Flag("--tiled") {
		extension = ".tmx"
	}
	switch {
	case c.Flag("--godot"):
		return c.withFolder("The Godot project's folder, or an empty one", c.exportToGodot)
	case c.Flag("--all"):
		return c.withFolder("The folder for all scenes", func(dir string) error {
			files, err := c.Workspace.ExportAll(dir, extension)
			if len(files) > 0 && c.Window != nil {
				c.Log.Info("Exported " + strings.Join(files, ", "))
			}
			return err
		})
	case c.Arg(0) != "":
		return c.export(c.Arg(0), extension)
	case c.Window == nil:
		return errors.New("without a window, export needs a file to write, such as level.glb")
	}
	return c.Window.AskForFile("Export "+c.Doc.Name, c.Doc.Name+extension, c.ifStillReady(func(chosen string) error {
		if file, err := workspace.ExportName(chosen, extension); err == nil && file != chosen { // so the dialog has not asked about it
			if _, err := os.Stat(file); err == nil {
				return fmt.Errorf("%s exists; to replace it, choose it with its extension", file)
			}
		}
		return c.export(chosen, extension)
	}))
}

func (s *Session) export(name, extension string) error {
	file, err := workspace.ExportName(name, extension)
	if err == nil {
		err = s.Workspace.Export(file)
	}
	if err == nil && s.Window != nil {
		s.Log.Info("Exported " + s.Document().Name + " to " + file)
	}
	return err
}
