package command

import (
	"errors"
	"fmt"
	"os"

	"plinth/project/workspace"
)

func init() {
	Register(Command{
		Name: "export", Usage: "[FILE] [--tiled]", Needs: NeedsScene, Run: exportScene,
		Help:    "Writes the current scene, with its unsaved edits, as one GLB file; or to a .tmx or .tmj as a Tiled map. The window asks for FILE if it is left out, and with --tiled suggests a .tmx.",
		Actions: []Action{{Title: "Export…", Icon: "export"}, {Title: "Export to Tiled…", Args: "--tiled", Icon: "tilemap"}},
	})
}

func exportScene(c *Call) error {
	switch {
	case c.Arg(0) != "":
		return c.export(c.Arg(0))
	case c.Window == nil:
		return errors.New("without a window, export needs a file to write, such as level.glb")
	}
	suggested := c.Doc.Name + ".glb"
	if c.Flag("--tiled") {
		suggested = c.Doc.Name + ".tmx"
	}
	return c.Window.AskForFile("Export "+c.Doc.Name, suggested, func(chosen string) error {
		if err := c.Ready(c.command); err != nil { // the editor has gone on meanwhile
			return err
		}
		if file, err := workspace.ExportName(chosen); err == nil && file != chosen { // so the dialog has not asked about it
			if _, err := os.Stat(file); err == nil {
				return fmt.Errorf("%s exists; to replace it, choose it with its extension", file)
			}
		}
		return c.export(chosen)
	})
}

func (s *Session) export(name string) error {
	file, err := workspace.ExportName(name)
	if err == nil {
		err = s.Workspace.Export(file)
	}
	if err == nil && s.Window != nil {
		s.Log.Info("Exported " + s.Document().Name + " to " + file)
	}
	return err
}
