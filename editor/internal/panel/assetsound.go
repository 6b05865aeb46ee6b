package panel

import (
	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
)

// listening returns the line that previews a sound, or ends its preview, and how that looks in a menu.
func listening(h *Host, f asset.File) (line string, look ui.Item) {
	if a := h.Session.Audition; a != nil && a.Asset() == f.ID {
		return "hush", ui.Item{Title: "Stop", Icon: "stop"}
	}
	return "listen " + command.Quote(f.Path), ui.Item{Title: "Listen", Icon: "play"}
}

// soundButton lies on a sound's picture while the mouse is over the asset, or it plays.
func (a *assetItem) soundButton(h *Host, picture ui.Rect, touch ui.Touch) {
	const side = ui.IconSize + 8
	line, look := listening(h, a.File)
	if !touch.Hovered && line != "hush" {
		return
	}
	r, plate := picture.Centered(min(side, picture.W), min(side, picture.H)), ui.FieldColor
	if line == "hush" || r.Holds(h.Mouse) {
		plate = ui.AccentColor
	}
	h.Plate(r, plate)
	h.Icon(r, look.Icon, ui.TextColor)
	if touch.Pressed {
		a.doubled = touch.Double
	}
	if over := r.Holds(h.Mouse); touch.Clicked && over && !a.doubled || touch.Double && !over {
		h.Run(line)
	}
}

// soundItems begins a sound's menu.
func (m *assetMenu) soundItems(h *Host) {
	assets := h.Session.Workspace.Project.Assets
	if id, err := assets.Find(m.path, asset.SoundKind); err == nil {
		h.ItemAs(listening(h, asset.File{ID: id, Path: m.path}))
	}
	h.ItemAs("spawn "+command.Quote(m.path), ui.Item{Title: "Place in view", Icon: "sound"})
	h.ItemAs("place "+command.Quote(m.path), ui.Item{Title: "Place at the origin", Icon: "empty"})
	h.Separator()
}
