package shell

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/renderable"
)

func (s *Shell) menus() {
	s.menu("File", func() {
		s.Items("newproject", "open")
		s.Submenu("Open recent", s.recentItems)
		s.Items("opensample", "-", "save", "saveas", "-", "recover")
		s.Submenu("Restore earlier version", s.versionItems)
		s.Submenu("Restore deleted scene", s.trashItems)
		s.Items("setup-git --init", "-", "browse file", "browse folder", "export", "-", "closeproject", "exit")
	})
	s.menu("Edit", func() {
		s.Items("undo", "redo", "-", "cut", "copy", "paste", "duplicate", "delete", "rename", "-",
			"selectall", "select")
		s.Submenu("Select", s.selectItems)
		s.Items("find", "-", "group", "ungroup", "unparent", "unpack")
		s.PrefabItems()
		s.Items("-", "hide", "unhide")
	})
	s.menu("Add", func() { s.AddItems("") })
	s.menu("Arrange", s.arrangeItems)
	s.menu("Scene", func() {
		s.Items("ask newscene", "ask renamescene", "ask duplicatescene", "deletescene", "-")
		s.ItemAs("2d", ui.Item{Checked: s.Doc() != nil && s.Doc().World.Is2D()})
		s.Items("settings", "startscene", "reloadscene")
		if s.project != nil {
			s.Separator()
			s.sceneItems()
		}
	})
	s.menu("Play", s.playItems)
	s.menu("View", s.viewItems)
	s.menu("Help", func() { s.Items("palette", "keys", "listcommands", "-", "about") })
}

// menu ends with the items that plugins have added to it.
func (s *Shell) menu(title string, items func()) {
	s.Menu(title, func() {
		items()
		first := true
		for _, item := range command.MenuItems() {
			if item.Menu != title {
				continue
			}
			if first {
				s.Separator()
			}
			first = false
			s.ItemAs(item.Line, ui.Item{Title: item.Title, Checked: item.Checked != nil && item.Checked(s.Session)})
		}
	})
}

func (s *Shell) recentItems() {
	for i, dir := range s.Settings.Recent {
		if s.MenuItem(ui.Item{Title: filepath.Base(dir), Key: shortPath(filepath.Dir(dir)), Icon: "folder", ID: i}) {
			s.Run("open " + command.Quote(dir))
		}
	}
	if len(s.Settings.Recent) == 0 {
		s.MenuItem(ui.Item{Title: "None yet", Disabled: errors.New("projects that you open will be listed here")})
	}
}

func (s *Shell) sceneItems() {
	w := s.Session.Workspace
	start := w.Scenes.Start()
	for _, name := range w.Scenes.Names() {
		item := ui.Item{Title: name, Checked: name == w.Current.Name}
		if name == start {
			item.Key = "start"
		}
		if s.MenuItem(item) {
			s.Run("setscene " + command.Quote(name))
		}
	}
	s.prefabItems()
}

func (s *Shell) viewItems() {
	doc := s.Doc()
	s.Item("frame")
	s.wayItems()
	if doc != nil && doc.World.Is2D() {
		s.Submenu("Zoom", func() { s.Items("zoom 100", "zoom 200", "zoom 400") })
	} else {
		s.Submenu("Look from", func() { s.Items("look front", "look back", "look right", "look left", "look top", "look bottom") })
		s.ItemAs("ortho", ui.Item{Checked: doc != nil && s.Viewport().Camera.Ortho})
	}
	s.Submenu("Views", func() {
		for _, count := range []int{1, 2, 4} {
			s.ItemAs(fmt.Sprint("views ", count), ui.Item{Checked: s.Panes.count == count})
		}
	})
	s.Submenu("Shading", s.shadingItems)
	s.Submenu("Preview", func() {
		modes, actions := command.Previews()
		for i, mode := range modes {
			s.ItemAs("preview "+actions[i].Args, ui.Item{Checked: doc != nil && s.Session.Settings.Editing.Preview == mode})
		}
	})
	s.Separator()
	s.ItemAs("overlay", ui.Item{Checked: doc != nil && s.Session.Settings.Overlay.Shown})
	s.Submenu("Overlay shows", func() {
		for _, layer := range command.Layers() {
			s.ItemAs("debug "+layer.Name, ui.Item{Checked: doc != nil && *layer.Switch(&s.Session.Settings.Overlay)})
		}
	})
	s.ItemAs("compare", ui.Item{Checked: doc != nil && doc.Changes() != nil})
	s.Separator()
	for _, title := range s.panelTitles() {
		name := panelName(title)
		s.ItemAs("panel "+name, ui.Item{Checked: s.shows(name)})
	}
	s.Items("resetlayout", "-")
	s.ItemAs("smooth", ui.Item{Checked: s.Smooth()})
	s.Submenu("Display scale", func() {
		s.ItemAs("uiscale 0", ui.Item{Title: "As the system has it", Checked: s.Settings.Scale == 0})
		for _, scale := range []float64{1, 1.25, 1.5, 2, 3} {
			s.ItemAs(fmt.Sprint("uiscale ", scale), ui.Item{Title: fmt.Sprint(100*scale, "%"), Checked: s.Settings.Scale == scale})
		}
	})
}

func (s *Shell) shadingItems() {
	for i, mode := range renderable.Shadings() {
		if i > 0 && renderable.Shadings()[i-1] == renderable.WireShading {
			if s.Doc() != nil && s.Doc().World.Is2D() { // which has no channels
				return
			}
			s.Separator()
		}
		s.ItemAs("shading "+string(mode), ui.Item{Title: shadingTitle(mode), Checked: s.Doc() != nil && *s.Viewport().Shading() == mode})
	}
}

func shadingTitle(mode renderable.Shading) string {
	return strings.TrimSuffix(ui.Sentence(string(mode)), ".")
}

func (s *Shell) panelTitles() []string {
	titles := []string{"Scene tree", "Inspector"}
	for _, tab := range s.tabs {
		titles = append(titles, tab.Title)
	}
	return titles
}

func panelName(title string) string { return strings.ToLower(title[strings.LastIndex(title, " ")+1:]) }
