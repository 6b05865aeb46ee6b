package shell

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/renderable"
	"plinth/project/edit"
)

// menuBar is the window's menus.
type menuBar struct{ part }

func (m *menuBar) draw() {
	m.menu("File", func() {
		m.Items("newproject", "open")
		m.Submenu("Open recent", m.recentItems)
		m.Items("opensample", "-", "save", "saveas", "-", "recover")
		m.Submenu("Restore earlier version", m.versionItems)
		m.Submenu("Restore deleted scene", m.trashItems)
		m.Items("setup-git --init", "-", "browse file", "browse folder")
		m.Submenu("Model converters", func() { m.Items("askconverter blender", "askconverter assimp") })
		m.Items("-", "export", "export --all", "export --tiled", "export --godot")
		m.ItemAs("exportonsave", ui.Item{Checked: m.shell.Session.Workspace != nil && m.shell.Session.Workspace.Mirror.Folder() != ""})
		m.Items("-", "build", "build --other", "-", "closeproject", "exit")
	})
	m.menu("Edit", func() {
		m.Items("undo", "redo", "-", "cut", "copy", "paste", "duplicate", "delete", "rename", "-",
			"selectall", "select")
		m.Submenu("Select", m.selectItems)
		m.Items("find", "-", "group", "ungroup", "unparent", "unpack")
		m.PrefabItems()
		m.Items("-", "hide", "unhide")
	})
	m.menu("Add", func() { m.AddItems("") })
	m.menu("Arrange", m.arrangeItems)
	m.menu("Blockout", nil)
	m.menu("Scene", func() {
		m.Items("ask newscene", "ask renamescene", "ask duplicatescene", "deletescene", "-")
		m.ItemAs("2d", ui.Item{Checked: m.Doc() != nil && m.Doc().World.Is2D()})
		m.Items("settings", "startscene", "reloadscene")
		if m.shell.project != nil {
			m.Separator()
			m.sceneItems()
		}
	})
	m.menu("Play", m.playItems)
	m.menu("View", m.viewItems)
	m.menu("Help", func() { m.Items("palette", "keys", "listcommands", "-", "about") })
}

// menu ends with the items that plugins have added to it. It may have none of its own.
func (m *menuBar) menu(title string, items func()) {
	m.Menu(title, func() {
		if items != nil {
			items()
		}
		parted := items == nil
		for _, item := range command.MenuItems() {
			if item.Menu != title {
				continue
			}
			if !parted || item.Line == "-" {
				m.Separator()
			}
			parted = true
			if item.Line != "-" {
				m.ItemAs(item.Line, ui.Item{Title: item.Title, Checked: item.Checked != nil && item.Checked(m.Session)})
			}
		}
	})
}

func (m *menuBar) recentItems() {
	for i, dir := range m.shell.Settings.Recent {
		if m.MenuItem(ui.Item{Title: filepath.Base(dir), Key: shortPath(filepath.Dir(dir)), Icon: "folder", ID: i}) {
			m.Run("open " + command.Quote(dir))
		}
	}
	if len(m.shell.Settings.Recent) == 0 {
		m.MenuItem(ui.Item{Title: "None yet", Disabled: errors.New("projects that you open will be listed here")})
	}
}

func (m *menuBar) sceneItems() {
	w := m.Session.Workspace
	start := w.Scenes.Start()
	for _, name := range w.Scenes.Names() {
		item := ui.Item{Title: name, Checked: name == w.Current.Name}
		if name == start {
			item.Key = "start"
		}
		if m.MenuItem(item) {
			m.Run("setscene " + command.Quote(name))
		}
	}
	m.prefabItems()
}

func (m *menuBar) viewItems() {
	doc := m.Doc()
	m.Item("frame")
	m.navigationItems()
	if doc != nil && doc.World.Is2D() {
		m.Submenu("Zoom", func() { m.Items("zoom 100", "zoom 200", "zoom 400") })
	} else {
		m.Submenu("Look from", func() { m.Items("look front", "look back", "look right", "look left", "look top", "look bottom") })
		m.ItemAs("ortho", ui.Item{Checked: doc != nil && m.shell.Viewport().Camera.Ortho})
		m.ItemAs("plan", ui.Item{Checked: doc != nil && m.shell.Viewport().ShowsPlan()})
		m.Submenu("Cut away", func() { m.Items("cutaway up", "cutaway down", "cutaway off") })
	}
	m.Submenu("Views", func() {
		for _, count := range []int{1, 2, 4} {
			m.ItemAs(fmt.Sprint("views ", count), ui.Item{Checked: m.shell.Panes.count == count})
		}
	})
	m.Submenu("Shading", m.shadingItems)
	m.Submenu("Preview", func() {
		modes, actions := command.Previews()
		for i, mode := range modes {
			m.ItemAs("preview "+actions[i].Args, ui.Item{Checked: doc != nil && m.Session.Settings.Editing.Preview == mode})
		}
	})
	m.Separator()
	m.ItemAs("shortcuts", ui.Item{Checked: !m.Session.Settings.FullDetail})
	m.ItemAs("overlay", ui.Item{Checked: doc != nil && m.Session.Settings.Overlay.Shown})
	m.Submenu("Overlay shows", func() {
		for _, layer := range command.Layers() {
			m.ItemAs("debug "+layer.Name, ui.Item{Checked: doc != nil && *layer.Switch(&m.Session.Settings.Overlay)})
		}
	})
	m.ItemAs("compare", ui.Item{Checked: doc != nil && doc.Changes() != nil})
	m.Separator()
	for _, title := range m.shell.dock.panelTitles() {
		name := panelName(title)
		m.ItemAs("panel "+name, ui.Item{Checked: m.shell.dock.shows(name)})
	}
	m.Items("resetlayout", "-")
	m.ItemAs("smooth", ui.Item{Checked: m.shell.Smooth()})
	m.Submenu("Display scale", func() {
		m.ItemAs("uiscale 0", ui.Item{Title: "As the system has it", Checked: m.shell.Settings.Scale == 0})
		for _, scale := range []float64{1, 1.25, 1.5, 2, 3} {
			m.ItemAs(fmt.Sprint("uiscale ", scale), ui.Item{Title: fmt.Sprint(100*scale, "%"), Checked: m.shell.Settings.Scale == scale})
		}
	})
}

func (m *menuBar) shadingItems() {
	for i, mode := range renderable.Shadings() {
		if i > 0 && renderable.Shadings()[i-1] == renderable.WireShading {
			if m.Doc() != nil && m.Doc().World.Is2D() { // which has no channels
				return
			}
			m.Separator()
		}
		m.ItemAs("shading "+string(mode), ui.Item{Title: shadingTitle(mode), Checked: m.Doc() != nil && *m.shell.Viewport().Shading() == mode})
	}
}

func shadingTitle(mode renderable.Shading) string {
	return strings.TrimSuffix(ui.Sentence(string(mode)), ".")
}

func panelName(title string) string { return strings.ToLower(title[strings.LastIndex(title, " ")+1:]) }

// navigationItems is the View menu's part about finding one's way.
func (m *menuBar) navigationItems() {
	doc := m.Doc()
	m.ItemAs("isolate", ui.Item{Checked: doc != nil && doc.World.Isolated()})
	m.Submenu("Bookmarks", func() {
		m.Item("bookmark")
		if doc == nil {
			return
		}
		names := edit.BookmarkNames(doc)
		for _, name := range names[:min(len(names), 20)] {
			m.ItemAs("goto "+command.Quote(name), ui.Item{Title: name, ID: 1})
		}
	})
}

func (m *menuBar) playItems() {
	m.Items("toggleplay", "playhere", "togglepause", "step", "-")
	m.ItemAs("gameview", ui.Item{Title: "Game's camera", Checked: m.shell.game.showing()})
	m.ItemAs("gamewindow", ui.Item{Checked: m.shell.GameWindow()})
	m.Submenu("Time scale", func() {
		for _, scale := range []float64{0.1, 0.25, 0.5, 1, 2, 4} {
			m.ItemAs(fmt.Sprint("timescale ", scale), ui.Item{Title: fmt.Sprint(scale, "×"), Checked: m.shell.project != nil && m.Session.Workspace.TimeScale() == scale})
		}
	})
	m.Items("-", "keep", "keep --pose", "-", "controls")
}

func (m *menuBar) prefabItems() {
	if names := m.Session.Workspace.Prefabs.Names(); len(names) > 0 {
		m.Submenu("Edit prefab", func() {
			for _, name := range names {
				m.ItemAs("editprefab "+command.Quote(name), ui.Item{Title: name, Icon: "prefab"})
			}
		})
	}
}
