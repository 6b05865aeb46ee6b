// Package script is the editor's half of the Script: making a file, and opening it in the user's own editor.
package script

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/plugins/script"
	"plinth/engine/scene"
	"plinth/project/check"
	"plinth/project/edit"
)

var (
	//go:embed template.lua
	template []byte
	//go:embed definitions.lua
	definitions []byte
)

// definitionsFile lies in the project's folder, where the Lua language server looks.
const definitionsFile = "plinth.d.lua"

func init() {
	command.Register(command.Command{
		Name: "newscript", Usage: "[NAME]", Needs: command.NeedsScene, Run: newScript, Actions: []command.Action{{Title: "New script", Icon: "script"}},
		Help: "Writes assets/NAME.lua at once, to start from, and gives it to the selection. Without a NAME it is named for the entity, and in the window it opens.",
	})
	command.Register(command.Command{
		Name: "editscript", Usage: "[SCRIPT]", Needs: command.NeedsScene | command.NeedsWindow, Run: editScript, Actions: []command.Action{{Title: "Edit script", Icon: "rename"}},
		Help: "Opens a script, by default the selection's, in the program that your system has for .lua files.",
	})
	command.RegisterButtons(script.Type, func(s *command.Session) []command.Button {
		if selected(s.Document()) == "" {
			return []command.Button{{Line: "newscript", Label: "New script", Tip: "Write one to start from, and open it in your editor"}}
		}
		return []command.Button{{Line: "editscript", Label: "Edit", Tip: "Open it in your editor. Saving there loads it again."}}
	})
	check.RegisterSetter(func(assets *asset.Library, name string) bool {
		return slices.ContainsFunc(assets.Files(), func(f asset.File) bool {
			if f.Kind != script.Kind {
				return false
			}
			p, _ := asset.Get[script.Program](assets, f.ID, f.Kind) // its error is a problem of its own
			return p == nil || p.MaySet(name)
		})
	})
}

func selected(d *edit.Document) asset.ID {
	if s := scene.Get[script.Script](d.Scene.At(d.Selection().Active)); s != nil {
		return s.File
	}
	return ""
}

func newScript(c *command.Call) error {
	name := c.Arg(0)
	if name == "" {
		name = freeName(c.Doc)
	}
	if content.KindOf(name) != script.Kind {
		name += ".lua"
	}
	path, err := c.Workspace.Assets.NewFile("New script", name, template, map[string][]byte{definitionsFile: definitions})
	if err != nil {
		return err
	}
	id, err := c.Doc.World.Assets.Find(path, script.Kind)
	if err == nil && len(c.Doc.Selection().Slots) > 0 {
		err = c.Doc.Do(edit.OnSelection("Attach "+asset.Stem(path), func(e *edit.Edit) error {
			return e.Change(e.Selection.Slots, func(entity *scene.Entity) error {
				entity.Set(script.Type, &script.Script{File: id})
				return nil
			})
		}))
	}
	if err != nil || c.Window == nil || len(c.Args) > 0 {
		return err
	}
	return open(c, path)
}

func freeName(d *edit.Document) string {
	stem := "script"
	if active := d.Selection().Active; active != scene.Root {
		words := strings.FieldsFunc(strings.ToLower(d.Scene.At(active).Name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		stem = cmp.Or(strings.Join(words, "_"), stem)
	}
	for name, n := stem, 2; ; n++ {
		if _, err := d.World.Assets.Find(content.AssetFolder+"/"+name+".lua", script.Kind); err != nil {
			return name
		}
		name = fmt.Sprint(stem, n)
	}
}

func editScript(c *command.Call) (err error) {
	id := selected(c.Doc)
	if len(c.Args) > 0 {
		if id, err = c.Doc.World.Assets.Find(c.Args[0], script.Kind); err != nil {
			return err
		}
	}
	f, ok := c.Doc.World.Assets.File(id)
	if !ok || f.Kind != script.Kind {
		return errors.New("select an entity whose Script has a file, or name one")
	}
	return open(c, f.Path)
}

// open asks for an editor where it can, since a system may be set to run a .lua file that is opened.
func open(c *command.Call, path string) error {
	file, err := filepath.Abs(filepath.Join(c.Workspace.Project.Dir, filepath.FromSlash(path)))
	if err != nil {
		return err
	}
	run := exec.Command("xdg-open", file)
	switch editor := os.Getenv("PLINTH_EDITOR"); {
	case editor != "":
		run = exec.Command(editor, file)
	case runtime.GOOS == "darwin":
		run = exec.Command("open", "-t", file)
	case runtime.GOOS == "windows":
		run = exec.Command("rundll32", "shell32.dll,OpenAs_RunDLL", file)
	}
	if err := run.Start(); err != nil {
		return fmt.Errorf("%s is there, and no editor opens it (%w); set PLINTH_EDITOR to yours", path, err)
	}
	go run.Wait() //nolint:errcheck // the editor is the user's from here on
	return nil
}
