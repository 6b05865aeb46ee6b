package shell

import (
	"errors"
	"time"

	"plinth/editor/internal/ui"
	"plinth/project"
)

var errNoProject = errors.New("no project is open")

// when writes a moment as briefly as tells it from now.
func when(t, now time.Time) string {
	t = t.In(now.Location())
	if t.Format(time.DateOnly) == now.Format(time.DateOnly) {
		return "today, " + t.Format(time.TimeOnly)
	}
	return t.Format("2 Jan 2006, 15:04")
}

func (m *menuBar) versionItems() {
	if m.shell.project == nil {
		m.MenuItem(ui.Item{Title: "None", Disabled: errNoProject})
		return
	}
	w := m.Session.Workspace
	versions := w.Versions().Of("")
	m.restoreItems(versions)
	if versions == nil {
		m.MenuItem(ui.Item{Title: "None of this scene yet", Disabled: errors.New("each save of this scene keeps the version before")})
	}
	for i, file := range w.Versions().Files() {
		if i == 0 {
			m.Separator()
		}
		m.Submenu(file, func() { m.restoreItems(w.Versions().Of(file)) })
	}
}

func (m *menuBar) restoreItems(versions []project.Version) {
	w := m.Session.Workspace
	for i, v := range versions {
		if m.MenuItem(ui.Item{Title: "Saved " + when(v.Time, m.Now()), Icon: "history", ID: i}) {
			m.Later(func() error { return w.Versions().Restore(v) })
		}
	}
}

func (m *menuBar) trashItems() {
	if m.shell.project == nil {
		m.MenuItem(ui.Item{Title: "None", Disabled: errNoProject})
		return
	}
	w := m.Session.Workspace
	trash := w.Project.Trash()
	for i, v := range trash[:min(len(trash), 20)] {
		if m.MenuItem(ui.Item{Title: v.Scene, Key: when(v.Time, m.Now()), Icon: "scene", ID: i}) {
			m.Later(func() error { return w.Versions().RestoreDeleted(v) })
		}
	}
	if trash == nil {
		m.MenuItem(ui.Item{Title: "None", Disabled: errors.New("a deleted scene is listed here once the project has been saved without it")})
	}
}
