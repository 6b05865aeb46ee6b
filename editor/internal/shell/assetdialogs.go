package shell

import (
	"fmt"
	"path"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/native"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/workspace"
)

// assetDialogs asks what there is to ask in importing, making, renaming and deleting assets.
type assetDialogs struct{ part }

func (a *assetDialogs) addCommands() {
	a.shell.add(command.Command{
		Name: "selectassets", Usage: "ASSET...", Needs: command.NeedsScene, Help: "Chooses files in the Assets panel, and shows their import settings in the inspector.",
		Run: func(c *command.Call) error {
			names, err := c.AssetPaths(c.Args)
			if err == nil {
				a.inspect(names...)
			}
			return err
		},
	})
	a.shell.add(command.Command{
		Name: "askconverter", Usage: "blender|assimp", Help: "Asks where that program is, and runs `converter` with it.",
		Actions: []command.Action{{Title: "Find Blender…", Args: "blender"}, {Title: "Find assimp…", Args: "assimp"}},
		Run: func(c *command.Call) error {
			i, err := c.Choice(0, workspace.Converters()...)
			if err != nil {
				return err
			}
			program := workspace.Converters()[i]
			return a.shell.files.withPath("", native.Request{Kind: native.Program, Title: "Where is " + program + "?"}, func(file string) error {
				return a.Session.Press("converter " + program + " " + command.Quote(file))
			})
		},
	})
	a.Session.Commands.Add(command.Command{
		Name: "askasset", Usage: "rename|delete|uses|settings|reimport|folder|shader|lightshader|material|share [ASSET...]", Needs: command.NeedsScene, Run: a.askAsset,
		Help: "Opens a dialog for a file or a folder under assets/; delete and uses take several. The last five make something new in that folder; share also paints the selection with it.",
		Actions: []command.Action{
			{Title: "New asset folder…", Args: "folder", Icon: "folder-new"},
			{Title: "New material…", Args: "material", Icon: "material"},
			{Title: "New shader…", Args: "shader", Icon: "shader"}, {Title: "New light shader…", Args: "lightshader", Icon: "shader"},
		},
	})
}

func (a *assetDialogs) askAsset(c *command.Call) error {
	choices := []string{"rename", "delete", "uses", "settings", "reimport", "folder", "shader", "lightshader", "material", "share"}
	for _, k := range content.DocumentKinds()[1:] {
		choices = append(choices, string(k.Kind))
	}
	i, err := c.Choice(0, choices...)
	if err != nil {
		return err
	}
	w, names := c.Workspace, []string{content.AssetFolder}
	if len(c.Args) > 1 {
		if names, err = c.AssetPaths(c.Args[1:]); err != nil {
			return err
		}
	}
	name := names[0]
	switch what, file := choices[i], w.Project.Catalog().At(name); what {
	case "rename":
		old := path.Base(name)
		if file != nil {
			old = strings.TrimSuffix(old, path.Ext(old))
		}
		a.askName("Rename "+path.Base(name), "Rename", old, func(typed string) (string, error) { return w.Assets.Rename(name, typed) })
	case "delete", "uses":
		return a.askUses(names, what == "delete")
	case "settings":
		if file == nil || content.SettingsOf(file.Kind()) == nil {
			return fmt.Errorf("%s has no import settings", name)
		}
		a.inspect(name)
	case "reimport":
		if file == nil || file.Kind() == "" {
			return fmt.Errorf("%s is no asset, so no file can replace it", name)
		}
		return a.askReimport(file)
	case "folder":
		a.askName("New folder in "+name, "Create", "folder", func(typed string) (string, error) { return w.Assets.NewFolder(name + "/" + typed) })
	case "shader", "lightshader":
		a.askName("New shader in "+name, "Create", "shader", func(typed string) (string, error) { return w.Assets.NewShader(name+"/"+typed, what == "lightshader") })
	case "share":
		a.askDocument(content.Materials, name, "paint")
	default:
		a.askDocument(content.DocumentKindOf(asset.Kind(what)), name, "editdocument")
	}
	return nil
}

// askDocument makes one in a folder, and runs a command on it.
func (a *assetDialogs) askDocument(kind *content.DocumentKind, folder, then string) {
	a.askName("New "+string(kind.Kind)+" in "+folder, "Create", string(kind.Kind), func(typed string) (string, error) {
		made, err := a.Session.Workspace.Assets.NewDocument(kind, folder+"/"+typed)
		if err == nil {
			a.Run(then + " " + command.Quote(made))
		}
		return made, err
	})
}

// askName shows the file or the folder that accept makes.
func (a *assetDialogs) askName(title, verb, name string, accept func(typed string) (string, error)) {
	a.shell.dialog = &nameDialog{title: title, verb: verb, name: name, accept: func(typed string) error {
		made, err := accept(typed)
		if err == nil {
			a.shell.dock.show("assets")
			a.shell.assets.Reveal(a.Host, made)
		}
		return err
	}}
}

// inspect chooses files in the Assets panel, and shows them in the inspector.
func (a *assetDialogs) inspect(names ...string) {
	a.shell.dock.show("assets")
	a.shell.dock.show("inspector")
	a.shell.assets.Reveal(a.Host, names[0])
	a.Chosen.Choose(names...)
	a.Chosen.Inspect(a.Doc())
}

func (a *assetDialogs) askUses(names []string, deleting bool) error {
	d := &usesDialog{paths: names, deleting: deleting}
	for _, name := range names {
		uses, err := a.Session.Workspace.Assets.Uses(name)
		if err != nil {
			return err
		}
		d.uses = append(d.uses, uses...)
	}
	a.shell.dialog = d
	return nil
}
