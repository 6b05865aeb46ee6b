package panel

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/input"
)

// assetFolders is the tree at the left of the Assets panel.
type assetFolders struct {
	chosen  string
	open    map[string]bool
	scroll  ui.Scroll
	reveal  bool
	grabbed string // the folder that the mouse went down on
}

func (f *assetFolders) current() string { return cmp.Or(f.chosen, content.AssetFolder) }

func (f *assetFolders) choose(name string) {
	f.chosen, f.reveal = name, true
	if f.open == nil {
		f.open = map[string]bool{}
	}
	for above := path.Dir(name); above != "."; above = path.Dir(above) {
		f.open[above] = true
	}
}

func (f *assetFolders) draw(h *Host, r ui.Rect, folders []string, prefabs bool, menu *assetMenu) {
	rows, parents := []string{content.AssetFolder}, map[string]bool{}
	if prefabs {
		rows = append(rows, prefabFolder)
	}
	for f.open == nil || !slices.Contains(rows, f.chosen) && !slices.Contains(folders, f.chosen) {
		f.choose(path.Dir(content.AssetFolder + "/" + shortPath(f.chosen)))
	}
	shows := map[string]bool{content.AssetFolder: true} // its children
	for _, name := range folders {
		parents[path.Dir(name)] = true
		if shows[path.Dir(name)] {
			rows, shows[name] = append(rows, name), f.open[name]
		}
	}
	if f.reveal {
		f.scroll.Reveal(float64(slices.Index(rows, f.chosen))*treeRowHeight, treeRowHeight+8, r.H)
		f.reveal = false
	}
	h.Scrolled("folders", r, &f.scroll, float64(len(rows))*treeRowHeight+8, func(content ui.Rect) {
		h.Rows(content.Inset(4, 4), len(rows), treeRowHeight, func(i int, row ui.Rect) { f.row(h, row, rows[i], i > 0 && parents[rows[i]], menu) })
		menu.openOnRest(h, r, rows[0])
	})
}

func (f *assetFolders) row(h *Host, whole ui.Rect, name string, hasChildren bool, menu *assetMenu) {
	r, label := whole, path.Base(name)
	if name == f.chosen {
		h.Plate(r, ui.SelectedColor)
	} else if h.Over(r) {
		h.Plate(r, ui.RaisedColor)
	}
	icon := "folder"
	if depth := float64(strings.Count(name, "/")); name == prefabFolder {
		icon, label = "prefab", "Prefabs"
		r.Left(ui.IconSize)
	} else if depth == 0 {
		label = "All assets"
	} else {
		r.Left(min(depth-1, 5) * 12)
		if !hasChildren {
			r.Left(ui.IconSize)
		} else {
			arrow := r.Left(ui.IconSize)
			arrowIcon := "closed"
			if f.open[name] {
				arrowIcon = "open"
			}
			h.Icon(arrow, arrowIcon, ui.DimColor)
			if h.Touch(name+"/arrow", arrow).Clicked {
				f.open[name] = !f.open[name]
				h.Again()
			}
		}
	}
	switch touch := h.Touch(name, r); {
	case touch.Pressed:
		f.grabbed, f.open[name] = name, f.open[name] != touch.Double
	case touch.Dragged && f.grabbed == name && strings.Contains(name, "/"):
		f.grabbed, h.Dragged = "", &DragPayload{Label: label, Icon: "folder", Asset: &assetPayload{File: asset.File{Path: name}}}
	case touch.Clicked && f.grabbed == name:
		f.chosen = name
		h.Again()
	case touch.Menu:
		menu.open(name, nil)
	}
	h.Icon(r.Left(ui.IconSize+ui.Gap), icon, ui.DimColor)
	if h.Label(r, label, ui.Text{}) {
		h.Tip(whole, name)
	}
	if c := h.Dragged; c != nil && c.Asset != nil && h.Over(whole) && mayMove(c.Asset.Path, name) {
		h.Outline(whole, ui.AccentColor)
		if !h.Down[input.Left] {
			moveAsset(h, c.Asset.Path, name)
		}
	}
}

func mayMove(name, into string) bool {
	return into != prefabFolder && path.Dir(name) != prefabFolder && into != path.Dir(name) && !strings.HasPrefix(into+"/", name+"/")
}

// moveAsset takes along the others that are chosen with it.
func moveAsset(h *Host, name, into string) {
	names := slices.DeleteFunc(slices.Clone(h.Chosen.with(name)), func(each string) bool { return !mayMove(each, into) })
	subject := path.Base(name)
	if len(names) > 1 {
		subject = fmt.Sprint(len(names), " assets")
	}
	h.Later(func() error {
		err := h.Session.Press("moveasset " + quoted(names) + " " + command.Quote(into+"/"))
		if err == nil {
			h.Session.Log.Info("Moved " + subject + " to " + into)
		}
		return err
	})
}
