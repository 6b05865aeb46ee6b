package panel

import (
	"fmt"
	"math"
	"path"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

const tileWidth = 176

// Assets lists the project's models and images.
type Assets struct {
	search  string
	scroll  ui.Scroll
	shown   []asset.File
	shownIn searchKey
	library *asset.Library
	chosen  asset.File
	grabbed bool
}

// assetCargo is an asset in the middle of a drag.
type assetCargo struct {
	asset.File
	made *scene.Entity
	err  error
}

// entity returns the one new entity that the drag places.
func (c *assetCargo) entity(w *edit.Workspace) (*scene.Entity, error) {
	if c.made == nil && c.err == nil {
		if c.err = w.LoadModels(c.ID); c.err == nil {
			c.made, c.err = edit.NewModel(w.Project.Assets, c.ID, "")
		}
	}
	return c.made, c.err
}

// Tools draws the panel's part of the tab strip.
func (p *Assets) Tools(h *Host, r ui.Rect) {
	narrow := r.W < 380
	for _, each := range [][2]string{{"browse folder", "Import folder"}, {"browse file", "Import file"}} {
		look := ui.Button{Label: each[1], Icon: "import"}
		if narrow {
			look.Label = ""
		}
		if width := h.ButtonWidth(look); width <= r.W {
			h.Command(each[0], r.Right(width), ui.Button{Label: look.Label})
		}
		r.Right(2)
	}
	if r.Right(6); r.W < 70 {
		return
	}
	box := r.Right(min(r.W, 180))
	if h.TextField("search", box, &p.search, ui.Field{Hint: "Search assets", Icon: "search", SelectAll: true}).Cancelled {
		p.search = ""
	}
	if !h.Focused("search") {
		h.Outline(box, ui.RaisedColor)
	}
}

// Draw draws the panel.
func (p *Assets) Draw(h *Host, r ui.Rect) {
	library := h.Session.Workspace.Project.Assets
	if key := (searchKey{p.search, library.Version()}); key != p.shownIn || library != p.library {
		p.shown, p.shownIn, p.library = nil, key, library
		for _, kind := range []asset.Kind{asset.ModelKind, asset.ImageKind, asset.ShaderKind} {
			for _, f := range library.Files() {
				if f.Kind == kind && holds(strings.TrimPrefix(f.Path, "assets/"), p.search) {
					p.shown = append(p.shown, f)
				}
			}
		}
	}
	if len(library.Files()) == 0 {
		h.Empty(r, "No assets yet. Drop glTF or GLB files or a whole folder on the window, or use Import above.")
	} else if len(p.shown) == 0 {
		h.Empty(r, fmt.Sprintf("No asset's path holds “%s”.", p.search))
	}
	const height = ui.RowHeight + 2
	columns := max(int((r.W-20)/tileWidth), 1)
	rows := int(math.Ceil(float64(len(p.shown)) / float64(columns)))
	h.Scrolled("list", r, &p.scroll, float64(rows)*height+8, func(content ui.Rect) {
		h.Rows(content.Inset(4, 4), rows, height, func(row int, line ui.Rect) {
			width := line.W / float64(columns)
			for _, f := range p.shown[row*columns : min((row+1)*columns, len(p.shown))] {
				p.tile(h, line.Left(width).Inset(1, 1), f)
			}
		})
		h.ContextMenu("menu", func() { p.menu(h) })
	})
}

func (p *Assets) tile(h *Host, r ui.Rect, f asset.File) {
	touch, whole := h.Touch(strings.TrimPrefix(f.Path, "assets/"), r), r
	switch {
	case touch.Double && f.Kind == asset.ModelKind:
		h.Run("spawn " + command.Quote(f.Path))
	case touch.Pressed:
		p.chosen, p.grabbed = f, true
	case touch.Dragged && p.grabbed:
		p.grabbed, h.Carried = false, &Cargo{Label: asset.Stem(f.Path), Icon: string(f.Kind), Asset: &assetCargo{File: f}}
	case touch.Menu:
		p.chosen = f
		h.Open("menu")
	}
	if f == p.chosen {
		h.Plate(r, ui.SelectedColor)
	} else if touch.Hovered {
		h.Plate(r, ui.RaisedColor)
	}
	label, tint := asset.Stem(f.Path), iconColor("model")
	if f.Kind != asset.ModelKind {
		label, tint = path.Base(f.Path), geom.RGB(0x6fd6b8)
	}
	h.Icon(r.Left(ui.RowHeight+2), string(f.Kind), tint)
	if h.Label(r, label, ui.Text{}); touch.Hovered && f.Kind == asset.ModelKind {
		h.Tip(whole, f.Path+"\nDrag it into the viewport, or double-click it.")
	} else if touch.Hovered {
		h.Tip(whole, f.Path)
	}
}

func (p *Assets) menu(h *Host) {
	var notModel error
	if p.chosen.Kind != asset.ModelKind {
		notModel = fmt.Errorf("only a model can be placed")
	}
	quoted := command.Quote(p.chosen.Path)
	h.ItemAs("spawn "+quoted, ui.Item{Title: "Place in view", Icon: "model", Disabled: notModel})
	h.ItemAs("place "+quoted, ui.Item{Title: "Place at the origin", Icon: "empty", Disabled: notModel})
	if h.MenuItem(ui.Item{Title: "Copy path", Icon: "copy"}) {
		h.Session.Window.SetClipboard(p.chosen.Path)
	}
}
