package shell

import (
	"fmt"
	"path"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/content"
)

// assetDialogs asks what there is to ask in importing, making, renaming and deleting assets.
type assetDialogs struct{ part }

func (a *assetDialogs) addCommands() {
	a.Session.Commands.Add(command.Command{
		Name: "askasset", Usage: "rename|delete|uses|settings|reimport|folder|shader|lightshader|material|share [ASSET]", Needs: command.NeedsScene, Run: a.askAsset,
		Help: "Opens a dialog for a file or a folder under assets/. The last five make something new in that folder; share also paints the selection with it.",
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
	w, name := c.Workspace, content.AssetFolder
	if len(c.Args) == 2 {
		if name, err = w.Assets.Find(c.Args[1]); err != nil {
			return err
		}
	}
	switch what, file := choices[i], w.Project.Catalog().At(name); what {
	case "rename":
		old := path.Base(name)
		if file != nil {
			old = strings.TrimSuffix(old, path.Ext(old))
		}
		a.askName("Rename "+path.Base(name), "Rename", old, func(typed string) (string, error) { return w.Assets.Rename(name, typed) })
	case "delete", "uses":
		uses, err := w.Assets.Uses(name)
		if err != nil {
			return err
		}
		a.shell.dialog = &usesDialog{path: name, uses: uses, deleting: what == "delete"}
	case "settings":
		if file == nil || content.SettingsOf(file.Kind()) == nil {
			return fmt.Errorf("%s has no import settings", name)
		}
		a.shell.dialog = settingsDialog{file.Meta.ID}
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

// settingsDialog edits an asset's import settings. Each change shows at once.
type settingsDialog struct{ id asset.ID }

func (d settingsDialog) draw(s *Shell) {
	e := s.Session.Workspace.Project.Catalog().WithID(d.id)
	if e == nil {
		s.dialog = nil
		return
	}
	const rowHeight = ui.RowHeight + ui.Gap
	settings := content.SettingsOf(e.Kind())
	s.Modal("Import settings", 440, 124+rowHeight*float64(len(settings)), func(r ui.Rect) {
		title(s, &r, "Import settings of "+path.Base(e.Path))
		typing := s.Typing()
		for _, setting := range settings {
			d.row(s, r.Top(rowHeight).Inset(0, ui.Gap/2), e, setting)
		}
		if buttons(s, &r, "Close") != "" && !typing {
			s.dialog = nil
		}
		s.Label(r.Bottom(ui.LineHeight), "A change is written to the asset's .meta at once.", ui.Text{Color: ui.DimColor})
	})
}

func (settingsDialog) row(s *Shell, r ui.Rect, e *content.Entry, setting content.ImportSetting) {
	now, capital := e.Meta.Settings.Get(e.Kind(), setting.Name), func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
	set := func(value string) {
		s.Run("importsetting " + command.Quote(e.Path) + " " + setting.Name + " " + command.Quote(value))
	}
	s.Tip(r, setting.Help)
	s.Label(r.Left(120), capital(setting.Name), ui.Text{Color: ui.DimColor})
	if setting.Choices == nil {
		if typed, done := s.Value(setting.Name, r, now, ui.Field{}); done {
			set(typed)
		}
	}
	width := (r.W + 4) / float64(len(setting.Choices))
	for _, choice := range setting.Choices {
		if s.Button(setting.Name+"/"+choice, r.Left(width-4), ui.Button{Label: capital(choice), Tip: setting.Help, On: choice == now, Raised: true}) {
			set(choice)
		}
		r.Left(4)
	}
}
