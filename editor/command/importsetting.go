package command

import (
	"fmt"
	"strconv"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
)

func init() {
	Register(Command{
		Name: "importsetting", Usage: "ASSET [NAME VALUE]", Needs: NeedsProject, Run: importSetting, Complete: completeSetting,
		Help: "Prints an asset's import settings as JSON, or changes one: scale, up, filter or compression. The change is an undo step, and is written at once.",
	})
}

// assetFile finds the file that the first argument names.
func (c *Call) assetFile() (asset.File, error) {
	assets := c.Workspace.Project.Assets
	id, err := assets.Find(c.Args[0], "")
	if err != nil { // another program may have put it there since
		c.Workspace.Refresh()
		if id, err = assets.Find(c.Args[0], ""); err != nil {
			return asset.File{}, err
		}
	}
	f, ok := assets.File(id)
	if !ok {
		return f, fmt.Errorf("the project has no file for %s", assets.Path(id))
	}
	return f, nil
}

func importSetting(c *Call) error {
	f, err := c.assetFile()
	switch {
	case err != nil:
		return err
	case len(c.Args) == 2:
		return fmt.Errorf("%q needs a value; usage: importsetting ASSET [NAME VALUE]", c.Args[1])
	case len(c.Args) == 3:
		value := c.Args[2]
		if n, err := c.Numbers(2, 1); err == nil && strings.EqualFold(c.Args[1], "scale") {
			value = strconv.FormatFloat(n[0], 'g', -1, 64)
		}
		return c.Workspace.Assets.SetImportSetting(f.ID, c.Args[1], value)
	}
	settings, err := content.ReadSettings(c.Workspace.Project.Files(), f.Path)
	if err != nil {
		return err
	}
	o := newObject()
	for _, s := range content.SettingsOf(f.Kind) {
		if s.Choices == nil {
			o = o.number(s.Name, settings.Factor())
		} else {
			o = o.text(s.Name, settings.Get(f.Kind, s.Name))
		}
	}
	return c.Print(o.String())
}

func completeSetting(s *Session, args []string, _ string) (options []string) {
	assets := s.Workspace.Project.Assets
	if len(args) == 0 {
		return assetPaths(s)
	}
	id, _ := assets.Find(args[0], "") // what is not found has no settings
	f, _ := assets.File(id)
	for _, setting := range content.SettingsOf(f.Kind) {
		if len(args) == 1 {
			options = append(options, setting.Name)
		} else if len(args) == 2 && strings.EqualFold(args[1], setting.Name) {
			return setting.Choices
		}
	}
	return options
}
