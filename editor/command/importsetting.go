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
		Name: "importsetting", Usage: "ASSET... [NAME VALUE]", Needs: NeedsProject, Run: importSetting, Complete: completeSetting,
		Help: "Prints an asset's import settings as JSON, or changes one, of any number of assets: scale, up, front, filter or compression. The change is an undo step, and is written at once.",
	})
}

// assetFile finds the file that the first argument names.
func (c *Call) assetFile() (asset.File, error) { return c.assetFileNamed(c.Args[0]) }

func (c *Call) assetFileNamed(name string) (asset.File, error) {
	assets := c.Workspace.Project.Assets
	id, err := assets.Find(name, "")
	if err != nil { // another program may have put it there since
		c.Workspace.Refresh()
		if id, err = assets.Find(name, ""); err != nil {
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
	case len(c.Args) >= 3:
		return changeImportSetting(c)
	}
	settings, err := content.ReadSettings(c.Workspace.Project.Files(), f.Path)
	if err != nil {
		return err
	}
	o := newObject()
	for _, s := range content.SettingsOf(f.Kind) {
		if s.Name == "front" && settings.Get(f.Kind, s.Name) == s.Choices[0] { // a model that is not turned has none
			continue
		}
		if s.Choices == nil {
			o = o.number(s.Name, settings.Factor())
		} else {
			o = o.text(s.Name, settings.Get(f.Kind, s.Name))
		}
	}
	return c.Print(o.String())
}

func changeImportSetting(c *Call) error {
	last := len(c.Args) - 1
	name, value := c.Args[last-1], c.Args[last]
	if n, err := c.Numbers(last, 1); err == nil && strings.EqualFold(name, "scale") {
		value = strconv.FormatFloat(n[0], 'g', -1, 64)
	}
	var ids []asset.ID
	for _, each := range c.Args[:last-1] {
		f, err := c.assetFileNamed(each)
		if err != nil {
			return err
		}
		ids = append(ids, f.ID)
	}
	return c.Workspace.Assets.SetImportSetting(name, value, ids...)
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
