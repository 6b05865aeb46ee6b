package panel

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/thumbnail"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/input"
)

// The sizes of a tile and of a row, in points.
const (
	tileWidth, tileHeight = 96, 92
	pictureSide           = 64
	listWidth, listHeight = 250, ui.RowHeight + 2
)

func init() {
	registerTab[Assets](10, "Assets", "folder", "The project's models, images, sounds and shaders")
}

// Assets shows the project's folders, and the assets in and below the one that is chosen.
type Assets struct {
	Thumbnails *thumbnail.Cache
	List       *bool // rows in place of tiles

	search  string
	scroll  ui.Scroll
	folders assetFolders
	shown   []assetItem
	shownIn assetView
	reveal  bool // the first that is chosen is to be scrolled into view
	grabbed bool
	menu    assetMenu
}

// assetView is all that the list of assets depends on.
type assetView struct {
	catalog        *content.Catalog
	folder, search string
	prefabs        string // their names
}

// Reveal shows a file or a folder, and chooses it.
func (p *Assets) Reveal(h *Host, name string) {
	p.search, p.reveal = "", true
	h.Chosen.Choose(name)
	if h.Session.Workspace.Project.Catalog().At(name) == nil {
		p.folders.choose(name)
	} else if !strings.HasPrefix(name, p.folders.current()+"/") {
		p.folders.choose(path.Dir(name))
	}
}

// Tools draws the panel's part of the tab strip.
func (p *Assets) Tools(h *Host, r ui.Rect) {
	narrow := r.W < 410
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
	toggle := ui.Button{Icon: "list", Tip: "Show a list"}
	if *p.List {
		toggle = ui.Button{Icon: "tiles", Tip: "Show tiles"}
	}
	if r.W > ui.RowHeight {
		if h.Button("view", r.Right(h.ButtonWidth(toggle)), toggle) {
			h.Soon(func() { *p.List, p.reveal = !*p.List, true })
		}
	}
	r.Right(6)
	if r.W < 70 {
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
	project, prefabs, whole := h.Session.Workspace.Project, h.Session.Workspace.Prefabs.Names(), r
	if folders := project.Catalog().Folders; len(folders)+len(prefabs) > 0 {
		p.folders.draw(h, r.Left(min(170, r.W/3)), folders, len(prefabs) > 0, &p.menu)
		h.Fill(r.Left(1), ui.ChromeColor)
	} else {
		p.folders.choose(content.AssetFolder)
	}
	if view := (assetView{project.Catalog(), p.folders.current(), strings.TrimSpace(p.search), strings.Join(prefabs, "/")}); view != p.shownIn {
		if view.folder != p.shownIn.folder || view.search != p.shownIn.search {
			p.scroll = ui.Scroll{}
		}
		wanted := func(name string) bool {
			if view.search != "" {
				return holds(shortPath(name), view.search)
			}
			return view.folder == content.AssetFolder || strings.HasPrefix(name, view.folder+"/")
		}
		p.shownIn, p.shown = view, append(listPrefabs(prefabs, wanted), listAssets(project, wanted)...)
		named := func(a assetItem) bool { return strings.EqualFold(asset.Stem(a.label()), view.search) }
		if i := slices.IndexFunc(p.shown, named); i > 0 { // the one of that very name comes first
			p.shown = slices.Concat(p.shown[i:i+1], p.shown[:i], p.shown[i+1:])
		}
	}
	switch {
	case len(p.shown) > 0:
	case p.shownIn.search != "":
		h.Empty(r, fmt.Sprintf("No asset's path holds “%s”.", p.search))
	case len(project.Assets.Files()) > 0:
		h.Empty(r, "This folder has no assets. Drag some onto its name.")
	default:
		h.Empty(r, "No assets yet. Drop models, images, sounds or a whole folder on the window, or use Import above.")
	}
	p.items(h, r)
	p.menu.draw(h, whole)
}

func shortPath(name string) string { return strings.TrimPrefix(name, content.AssetFolder+"/") }

func (p *Assets) items(h *Host, r ui.Rect) {
	width, height := float64(tileWidth), float64(tileHeight)
	if *p.List {
		width, height = listWidth, listHeight
	}
	columns := max(int((r.W-18)/width), 1)
	rows := (len(p.shown) + columns - 1) / columns
	if p.reveal {
		i := slices.IndexFunc(p.shown, func(a assetItem) bool { return h.Chosen.Has(a.Path) })
		p.scroll.Reveal(float64(max(i, 0)/columns)*height, height+8, r.H)
		p.reveal = false
	}
	p.Thumbnails.Begin()
	h.Scrolled("list", r, &p.scroll, float64(rows)*height+8, func(content ui.Rect) {
		content = content.Inset(4, 4)
		width = content.W / float64(columns)
		h.Rows(content, rows, height, func(row int, line ui.Rect) {
			for i := row * columns; i < min((row+1)*columns, len(p.shown)); i++ {
				p.item(h, line.Left(width).Inset(1, 1), &p.shown[i])
			}
		})
		p.menu.openOnRest(h, r, p.folders.current())
	})
}

func (p *Assets) item(h *Host, r ui.Rect, a *assetItem) {
	touch, whole := h.Touch(shortPath(a.Path), r), r
	switch {
	case touch.Double && a.isPiece(h):
		h.Run("spawn " + command.Quote(a.Path))
	case touch.Double && opener(a.Kind) != "":
		h.Run(opener(a.Kind) + " " + command.Quote(a.Path))
	case touch.Double && a.Document:
		h.Run("editdocument " + command.Quote(a.Path))
	case touch.Pressed:
		p.grabbed = true
		h.Chosen.press(a.Path, h.Mods, p.shown)
		if a.isPiece(h) {
			piece := a.Path
			h.Later(func() error { return h.Session.ChoosePiece(piece) })
		}
	case touch.Dragged && p.grabbed:
		p.grabbed, h.Dragged = false, &DragPayload{Label: a.label(), Icon: a.icon(), Asset: &assetPayload{File: a.File}}
	case touch.Menu:
		h.Chosen.Choose(h.Chosen.with(a.Path)...)
		p.menu.open(a.Path, a.assetKind)
	case touch.Clicked && p.grabbed:
		if h.Mods&(input.Ctrl|input.Shift) == 0 {
			h.Chosen.Choose(a.Path)
		}
		h.Chosen.Inspect(h.Doc())
		h.Again()
	}
	if h.Chosen.Has(a.Path) {
		h.Plate(r, ui.SelectedColor)
	} else if touch.Hovered {
		h.Plate(r, ui.RaisedColor)
	}
	t := a.thumbnail(h.Session.Workspace, p.Thumbnails)
	var picture ui.Rect
	if *p.List {
		picture = r.Left(listHeight+2).Centered(20, 20)
		h.Label(r.Left(h.Width(a.label(), ui.Regular)+ui.Gap), a.label(), ui.Text{})
		if folder := strings.TrimPrefix(path.Dir(a.Path), p.folders.current()); r.W > 40 {
			h.Label(r.Inset(2, 0), strings.TrimPrefix(shortPath(folder), "/"), ui.Text{Color: ui.FaintColor})
		}
	} else {
		picture = r.Top(pictureSide+6).Centered(pictureSide, pictureSide)
		h.Label(r.Inset(2, 0), a.label(), ui.Text{Align: 0.5})
	}
	a.picture(h, picture, t)
	if a.Kind == asset.SoundKind {
		a.soundButton(h, picture, touch)
	}
	if touch.Hovered && t.Err != nil {
		h.Tip(whole, ui.Sentence(t.Err.Error()))
	} else if touch.Hovered {
		h.Tip(whole, a.Path+"\n"+a.hint)
	}
}

func (a *assetItem) picture(h *Host, r ui.Rect, t thumbnail.Thumbnail) {
	if t.Picture != nil {
		h.Image(r, t.Picture)
	} else {
		h.Plate(r, ui.RaisedColor)
		h.SizedIcon(r, a.icon(), max(r.W/2, ui.IconSize), a.tint)
	}
	if t.Err != nil {
		corner := r.Right(ui.IconSize + 4)
		corner = corner.Bottom(ui.IconSize + 4)
		h.Plate(corner, ui.FieldColor)
		h.Icon(corner, "error", ui.ErrorColor)
	}
}
