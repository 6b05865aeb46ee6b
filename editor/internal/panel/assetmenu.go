package panel

import (
	"fmt"
	"path"
	"slices"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/input"
)

// assetMenu is the context menu of a file or a folder.
type assetMenu struct {
	path    string
	kind    *assetKind // nil for a folder
	opening string     // the popup that is to open
	pressed bool       // the right button has gone down in the panel
}

func (m *assetMenu) open(name string, kind *assetKind) {
	if name == prefabFolder {
		name = content.AssetFolder
	}
	*m = assetMenu{path: name, kind: kind, opening: "menu"}
}

// openOnRest opens a folder's menu on a right click in r that no widget has taken.
func (m *assetMenu) openOnRest(h *Host, r ui.Rect, folder string) {
	if h.Over(r) && m.pressed && !h.Down[input.Right] && m.opening == "" {
		m.open(folder, nil)
	}
}

func (m *assetMenu) draw(h *Host, r ui.Rect) {
	m.pressed = h.Down[input.Right] && (m.pressed || h.Pressed[input.Right] && r.Holds(h.Mouse))
	if m.opening != "" {
		h.Open(m.opening)
		m.opening = ""
	}
	h.ContextMenu("menu", func() { m.items(h) })
	var folders []string
	chosen := h.Search("move", ui.Rect{X: r.X + r.W/2 - 170, Y: r.Y + r.H}, 340, 260, "Move to the folder", func(search string) (options []ui.Option) {
		for _, folder := range slices.Concat([]string{content.AssetFolder}, h.Session.Workspace.Project.Catalog().Folders) {
			if mayMove(m.path, folder) && holds(folder, search) {
				folders, options = append(folders, folder), append(options, ui.Option{Label: folder, Icon: "folder"})
			}
		}
		return options
	})
	if chosen >= 0 {
		moveAsset(h, m.path, folders[chosen])
	}
}

func (m *assetMenu) items(h *Host) {
	ask := func(what, name, title, icon string) {
		h.ItemAs("askasset "+what+" "+command.Quote(name), ui.Item{Title: title, Icon: icon})
	}
	if all := h.Chosen.with(m.path); len(all) > 1 {
		h.ItemAs("selectassets "+quoted(all), ui.Item{Title: "Import settings", Icon: "settings"})
		h.ItemAs("askasset uses "+quoted(all), ui.Item{Title: "Where are these used?", Icon: "search"})
		m.moveItem(h)
		h.ItemAs("askasset delete "+quoted(all), ui.Item{Title: fmt.Sprintf("Delete %d assets…", len(all)), Icon: "delete"})
		return
	}
	folder := m.path
	if m.kind != nil {
		folder = path.Dir(m.path)
		if m.kind.isPiece(h) {
			h.ItemAs("spawn "+command.Quote(m.path), ui.Item{Title: "Place in view", Icon: "model"})
			h.ItemAs("place "+command.Quote(m.path), ui.Item{Title: "Place at the origin", Icon: "empty"})
			h.ItemAs("tool stamp "+command.Quote(m.path), ui.Item{Title: "Stamp", Icon: "stamp"})
			h.ItemAs("tool scatter "+command.Quote(m.path), ui.Item{Title: "Scatter", Icon: "brush"})
			h.Separator()
		}
		if m.kind == prefabKind {
			m.prefabItems(h)
			return
		}
		if m.kind.kind == asset.SoundKind {
			m.soundItems(h)
		}
		if content.DocumentKindOf(m.kind.kind) != nil {
			h.ItemAs("editdocument "+command.Quote(m.path), ui.Item{Title: "Edit", Icon: m.kind.icon()})
		}
		if m.kind.kind == asset.MaterialKind {
			h.ItemAs("paint "+command.Quote(m.path), ui.Item{Title: "Paint the selection", Icon: "brush"})
		}
		if content.SettingsOf(m.kind.kind) != nil {
			ask("settings", m.path, "Import settings", "settings")
		}
		ask("reimport", m.path, "Replace with a file…", "import")
	}
	if m.path != content.AssetFolder {
		ask("uses", m.path, "Where is this used?", "search")
		if h.MenuItem(ui.Item{Title: "Copy path", Icon: "copy"}) {
			h.Session.Window.SetClipboard(m.path)
		}
		h.Separator()
		ask("rename", m.path, "Rename…", "rename")
		m.moveItem(h)
		ask("delete", m.path, "Delete…", "delete")
		h.Separator()
	}
	ask("folder", folder, "New folder…", "folder-new")
	for _, k := range content.DocumentKinds() {
		ask(string(k.Kind), folder, "New "+string(k.Kind)+"…", k.Icon)
	}
	ask("shader", folder, "New shader…", "shader")
	ask("lightshader", folder, "New light shader…", "pointlight")
}

func (m *assetMenu) moveItem(h *Host) {
	if h.MenuItem(ui.Item{Title: "Move to…", Icon: "folder-open"}) {
		m.opening = "move"
		h.Again()
	}
}
