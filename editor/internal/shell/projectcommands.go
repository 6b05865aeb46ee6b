package shell

import (
	"errors"
	"os"
	"path"
	"path/filepath"

	"plinth/editor/command"
	"plinth/editor/internal/native"
	"plinth/engine/content"
	"plinth/project"
	"plinth/project/workspace"
)

func action(title, icon string) []command.Action { return []command.Action{{Title: title, Icon: icon}} }

// add registers a command of the window.
func (s *Shell) add(c command.Command) {
	c.Needs |= command.NeedsWindow
	s.Session.Commands.Add(c)
}

// always is the Run of a command that cannot fail.
func always(run func()) func(*command.Call) error {
	return func(*command.Call) error {
		run()
		return nil
	}
}

func (s *Shell) addProjectCommands() {
	open := func(path string) error { return s.OpenProject(path, "", true) }
	s.add(command.Command{
		Name: "newproject", Usage: "[DIR]", Help: "Makes a project in a new or empty folder, and opens it.", Actions: action("New project…", "folder-new"),
		Run: func(c *command.Call) error {
			return s.files.withPath(c.Arg(0), native.Request{Kind: native.NewFolder, Title: "New project", Name: "My Level"}, func(dir string) error {
				return s.whenSaved(func() error {
					if err := project.Create(dir); err != nil {
						return err
					}
					return open(dir)
				})
			})
		},
	})
	s.add(command.Command{
		Name: "open", Usage: "[PROJECT]", Help: "Opens a project.", Actions: action("Open project…", "folder-open"),
		Run: func(c *command.Call) error {
			return s.files.withPath(c.Arg(0), native.Request{Kind: native.Folder, Title: "Open project"}, func(path string) error {
				return s.whenSaved(func() error { return open(path) })
			})
		},
	})
	s.add(command.Command{
		Name: "opensample", Help: "Opens your copy of the sample, which it first makes as “Plinth Sample” in your home folder.",
		Actions: action("Open the sample", "scene"),
		Run:     func(*command.Call) error { return s.whenSaved(s.openSample) },
	})
	s.add(command.Command{
		Name: "saveas", Usage: "[DIR]", Help: "Copies the project to a new or empty folder, saves there, and goes on there.",
		Needs: command.NeedsScene, Actions: action("Save project as…", ""),
		Run: func(c *command.Call) error {
			return s.files.withPath(c.Arg(0), native.Request{Kind: native.NewFolder, Title: "Save project as", Name: projectName(c.Workspace) + " copy"}, s.saveAs)
		},
	})
	s.add(command.Command{
		Name: "closeproject", Help: "Goes to the start page.", Needs: command.NeedsProject, Actions: action("Close project", ""),
		Run: func(c *command.Call) error { return s.whenSaved(func() error { return always(s.closeProject)(c) }) },
	})
	s.add(command.Command{
		Name: "exit", Help: "Quits as the window's close button does: it asks what to do with unsaved changes.", Actions: action("Quit", ""),
		Run: func(*command.Call) error { return s.whenSaved(func() error { return s.Session.Run("quit --discard") }) },
	})
	s.add(command.Command{
		Name: "browse", Usage: "file|folder", Help: "Imports what you choose in the system's dialog.", Needs: command.NeedsProject,
		Actions: []command.Action{{Title: "Import file…", Args: "file", Icon: "import"}, {Title: "Import folder…", Args: "folder", Icon: "folder"}},
		Run: func(c *command.Call) error {
			i, err := c.Choice(0, "file", "folder")
			if err != nil {
				return err
			}
			return s.files.withPath("", []native.Request{
				{Kind: native.AssetFile, Title: "Import file", Extensions: append(extensionsOf(workspace.Importable), sceneExtensions()...)},
				{Kind: native.Folder, Title: "Import folder"},
			}[i], func(path string) error { return s.assetDialogs.importFiles([]string{path}) })
		},
	})
	s.add(command.Command{
		Name: "ask", Usage: "newscene|renamescene|duplicatescene|prefab", Help: "Asks for a name, and runs that command with it.", Needs: command.NeedsScene,
		Actions: []command.Action{
			{Title: "New scene…", Args: "newscene", Icon: "add"}, {Title: "Rename scene…", Args: "renamescene", Icon: "rename"},
			{Title: "Duplicate scene…", Args: "duplicatescene", Icon: "copy"}, {Title: "Make prefab…", Args: "prefab", Icon: "prefab"},
		},
		Run: func(c *command.Call) error {
			i, err := c.Choice(0, "newscene", "renamescene", "duplicatescene", "prefab")
			if i == 3 && len(c.Doc.Tops()) == 0 {
				return errors.New("select what the prefab should hold first")
			}
			kind := "prefab"
			if c.Doc.Prefab() == "" {
				kind = "scene"
			}
			if w := c.Workspace; err == nil {
				s.dialog = []*nameDialog{
					{title: "New scene", verb: "Create", name: w.Scenes.FreeName("untitled"), accept: w.Scenes.New},
					{title: "Rename " + kind, verb: "Rename", name: c.Doc.Title(), accept: w.Scenes.Rename},
					{title: "Duplicate " + kind, verb: "Duplicate", name: path.Base(w.Scenes.FreeName(c.Doc.Name)), accept: w.Scenes.Duplicate},
					askPrefab(c.Doc, w),
				}[i]
			}
			return err
		},
	})
}

// whenSaved goes on at once, or once the user has said what to do with unsaved changes.
func (s *Shell) whenSaved(then func() error) error {
	if s.Playing() != nil {
		return s.stopAndReview(func() error { return s.whenSaved(then) })
	}
	if w := s.Session.Workspace; w != nil && len(w.Unsaved()) > 0 {
		s.cancelDrag()
		s.dialog = &unsavedDialog{then}
		return nil
	}
	return then()
}

func isProject(path string) bool {
	_, err := os.Stat(filepath.Join(path, content.ProjectPath))
	return err == nil || filepath.Base(path) == content.ProjectPath
}

func (s *Shell) openSample() error {
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	dir := filepath.Join(home, "Plinth Sample")
	if !isProject(dir) {
		if err := project.CreateSample(dir); err != nil {
			return err
		}
		s.Session.Log.Info("Your copy of the sample is in " + dir)
	}
	return s.OpenProject(dir, "", true)
}

func (s *Shell) saveAs(dir string) error {
	w := s.Session.Workspace
	if w == nil {
		return errors.New("no project is open")
	}
	if err := w.SaveAs(dir); err != nil {
		return err
	}
	s.Settings.Opened(w.Project.Dir)
	s.Session.Log.Info("Saved the project as " + w.Project.Dir)
	return nil
}

// dropped opens a project that is dropped on the window, and imports anything else.
func (s *Shell) dropped(paths []string) error {
	if len(paths) == 1 && isProject(paths[0]) {
		return s.whenSaved(func() error { return s.OpenProject(paths[0], "", true) })
	}
	return s.assetDialogs.importFiles(paths)
}
