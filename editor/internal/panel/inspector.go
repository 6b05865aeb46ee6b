package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/inspector"
	"plinth/project/edit"
)

// maxKeptNotes is the most kept values that one component tells of. Problems lists them all.
const maxKeptNotes = 8

// Inspector shows the components of the selection.
type Inspector struct {
	doc       *edit.Document
	version   [2]int
	assets    int // the versions of its library and its variables
	sheet     inspector.Sheet
	active    scene.Slot   // when that was made
	added     *schema.Type // a component that has just come, and is yet to be scrolled to; or nil
	prefab    prefabSheet
	imports   importSheet
	scroll    ui.Scroll
	height    float64         // of its content in the frame before
	folded    map[string]bool // by component
	links     linkSearch
	ramps     map[string]*rampState // by field
	declaring declaration
	gesture   *edit.Gesture
	grabbed   inspector.Cell // as it was when its drag began
	dragged   bool           // some field is being dragged in this frame
	began     bool           // and was in the frame before
}

// Draw draws the panel.
func (p *Inspector) Draw(h *Host, r ui.Rect) {
	if entries := inspectedAssets(h); entries != nil {
		p.imports.draw(h, r, entries)
		return
	}
	doc := h.Doc()
	assets := doc.World.Assets.Version() + doc.World.Variables.Version()
	if doc != p.doc || doc.Version() != p.version || assets != p.assets || p.sheet.Outdated() {
		before, sameSelection := p.sheet.Sections, doc == p.doc && doc.Selection().Active == p.active
		p.doc, p.version, p.assets, p.sheet, p.active = doc, doc.Version(), assets, inspector.Inspect(doc), doc.Selection().Active
		for _, s := range p.sheet.Sections {
			if sameSelection && !slices.ContainsFunc(before, func(old inspector.Section) bool { return old.Type.Name == s.Type.Name }) {
				p.added = s.Type
			}
		}
		p.prefab.read(doc)
	}
	p.dragged = false
	if p.sheet.Count == 0 {
		top := r.Top(2*ui.RowHeight+20).Inset(ui.Gap, 7)
		line, icon, title, hint := top.Top(ui.RowHeight), "scene", ui.Text{Font: ui.Bold}, "Select something to see its components."
		name := "Scene settings"
		if f := p.sheet.Asset; f.ID != "" {
			icon, name, title, hint = p.sheet.Sections[0].Type.Icon, asset.Stem(f.Path), ui.Text{}, "All that uses this "+string(f.Kind)+" follows it."
		}
		h.Icon(line.Left(ui.IconSize+2), icon, ui.DimColor)
		line.Left(6)
		h.Label(line, name, title)
		h.Label(top.Bottom(ui.RowHeight), hint, ui.Text{Color: ui.DimColor})
	} else {
		p.header(h, r.Top(2*ui.RowHeight+20).Inset(ui.Gap, 7))
	}
	h.Scrolled("components", r, &p.scroll, p.height, func(content ui.Rect) {
		top := content.Y
		if added := p.body(h, &content); added.H > 0 {
			p.scroll.Reveal(added.Y-top, added.H, r.H)
			h.Again()
		}
		p.added = nil
		p.followTab(h, r, top)
		if height := content.Y - top; height != p.height {
			p.height = height
			h.Again()
		}
	})
	if p.began && !p.dragged {
		h.Soon(func() { p.gesture.End() })
	}
	p.began = p.dragged
}

// followTab brings the rows beside the field that Tab went to into view, so that it can reach them next.
func (p *Inspector) followTab(h *Host, pane ui.Rect, top float64) {
	field, ok := h.TabbedTo()
	if !ok {
		return
	}
	const margin = 4 * ui.RowHeight // reaches over a section's heading
	before := p.scroll.Offset
	p.scroll.Reveal(field.Y-top-margin, field.H+2*margin, pane.H)
	p.scroll.Offset = min(max(p.scroll.Offset, 0), max(p.height-pane.H, 0))
	if p.scroll.Offset != before {
		h.Again()
	}
}

// drag makes op the present state of the drag that is going on.
func (p *Inspector) drag(h *Host, op edit.Op, changed bool) {
	first := !p.began
	p.dragged = true
	if !first && !changed {
		return
	}
	h.Later(func() error {
		if first {
			p.gesture = p.doc.Begin()
		}
		if !p.gesture.Open() { // cancelled, while the button is still down
			return nil
		}
		return p.gesture.Update(op)
	})
}

func (p *Inspector) header(h *Host, r ui.Rect) {
	s, line := &p.sheet, r.Top(ui.RowHeight)
	p.prefab.mark(h, ui.Rect{X: line.X, Y: line.Y, W: ui.IconSize, H: line.H}, r.X-ui.Gap, "name", "name")
	h.Icon(line.Left(ui.IconSize+2), s.Icon, cmp.Or(s.Color, iconColor(s.Icon)))
	line.Left(6)
	name := s.Name.Value
	if s.Name.Mixed {
		name = ""
	}
	if typed, done := h.Value("name", line, name, ui.Field{Hint: "—"}); done {
		h.Do(edit.Rename(typed))
	}
	line = r.Bottom(ui.RowHeight)
	for _, flag := range [...]string{"visible", "locked"} {
		p.prefab.mark(h, ui.Rect{X: line.X - ui.Gap, Y: line.Y, W: ui.Gap, H: line.H}, r.X-ui.Gap, flag, flag)
	}
	box := line.Left(80)
	h.Tip(box, "Saved in the scene: what is not visible shows to nobody.")
	if h.Checkbox("visible", box, "Visible", s.Visible.Value, s.Visible.Mixed) {
		h.Do(edit.SetVisible(!s.Visible.Value || s.Visible.Mixed))
	}
	box = line.Left(80)
	h.Tip(box, "Clicks in the viewport go through what is locked.")
	if h.Checkbox("locked", box, "Locked", s.Locked.Value, s.Locked.Mixed) {
		h.Do(edit.SetLocked(p.doc.Selection().Slots, !s.Locked.Value || s.Locked.Mixed))
	}
	if s.Count > 1 {
		h.Label(line, fmt.Sprintf("%d selected", s.Count), ui.Text{Color: ui.DimColor, Align: 1})
	}
}

// body returns where the component that has just been added lies.
func (p *Inspector) body(h *Host, r *ui.Rect) (added ui.Rect) {
	h.Scope("prefab", func() { p.prefab.draw(h, r) })
	for _, section := range p.sheet.Sections {
		top := r.Y
		h.Scope(section.Type.Name, func() { p.section(h, r, section) })
		if section.Type == p.added {
			added = ui.Rect{Y: top, H: r.Y - top}
		}
	}
	p.prefab.removed(h, r)
	var partial []string
	for _, t := range p.sheet.Partial {
		partial = append(partial, t.Path().Label())
	}
	if partial != nil {
		note(h, r, "Only some of the selection have "+strings.Join(partial, ", ")+".", ui.Text{Color: ui.DimColor})
	}
	if p.sheet.Unknown != nil {
		note(h, r, "Kept as they are, since they are neither built in nor defined: "+strings.Join(p.sheet.Unknown, ", ")+".", ui.Text{Color: ui.WarningColor})
	}
	if p.sheet.Count > 0 {
		p.addComponent(h, r.Top(ui.RowHeight+22).Inset(ui.Gap, 9))
	} else if v, _ := h.Session.Window.Viewport(); *v.Shading() != renderable.LitShading && showsWhenLit(h.Doc()) {
		h.Command("shading lit", r.Top(ui.RowHeight+22).Inset(ui.Gap, 9), ui.Button{Label: "See these in lit mode", Icon: "sun", Raised: true})
	}
	return added
}

func note(h *Host, r *ui.Rect, text string, style ui.Text) {
	inner := r.Inset(ui.Gap, 0)
	h.Paragraph(&inner, text, style)
	r.Top(inner.Y - r.Y + 4)
}

func (p *Inspector) section(h *Host, r *ui.Rect, s inspector.Section) {
	t, bar := s.Type, r.Top(ui.RowHeight+2)
	h.Fill(bar, ui.RaisedColor)
	if p.prefab.marks(t.Name) {
		h.Fill(ui.Rect{X: bar.X, Y: bar.Y, W: 3, H: bar.H}, prefabColor)
	}
	bar.Right(4)
	title, hasMenu := t.Path().Label(), content.DocumentKindWith(t) == nil
	if t == component.SharedMaterialType {
		title = "Shared material"
	}
	menu := hasMenu && h.Button("menu", bar.Right(ui.RowHeight).Inset(0, 2), ui.Button{Icon: "more", Tip: "Reset, copy, paste or remove", Color: ui.DimColor})
	touch := h.Touch("header", bar)
	h.Tip(bar, t.Help)
	if touch.Clicked {
		if p.folded == nil {
			p.folded = map[string]bool{}
		}
		p.folded[t.Name] = !p.folded[t.Name]
	}
	if menu || hasMenu && touch.Menu {
		h.Open("menu")
	}
	arrow := "open"
	if p.folded[t.Name] {
		arrow = "closed"
	}
	h.Icon(bar.Left(ui.RowHeight), arrow, ui.DimColor)
	h.Icon(bar.Left(ui.IconSize), t.Icon, cmp.Or(s.Color, iconColor(t.Icon)))
	bar.Left(6)
	font := ui.Bold
	if strings.ContainsFunc(t.Name, func(r rune) bool { return r > unicode.MaxLatin1 }) { // only Regular has every script
		font = ui.Regular
	}
	if p.prefab.isWhole(t.Name) {
		h.Label(bar.Right(76), "added here", ui.Text{Color: prefabColor, Align: 1})
	}
	h.Label(bar, title, ui.Text{Font: font})
	h.ContextMenu("menu", func() {
		if p.prefab.marks(t.Name) {
			p.prefab.items(h, t.Name)
			h.Separator()
		}
		componentItems(h, t)
	})
	r.Top(1)
	if p.folded[t.Name] {
		return
	}
	r.Top(4)
	labelShare := 0.42
	if slices.ContainsFunc(s.Rows, func(row inspector.Row) bool { return len(row.Cells) > 2 }) {
		labelShare = 0.28
	}
	for _, row := range s.Rows {
		if row.Words != nil {
			p.sentence(h, r, row)
		} else if line := r.Top(ui.RowHeight + 3); h.Shows(line) {
			p.row(h, line.Inset(ui.Gap, 1.5), row, labelShare)
		}
		if row.Ramp != nil {
			p.ramp(h, r.Top(rampHeight(row.Ramp)).Inset(ui.Gap, 2), row)
		}
	}
	componentButtons(h, r, t)
	if len(s.Rows) == 0 {
		note(h, r, t.Help, ui.Text{Color: ui.DimColor})
	}
	for _, kept := range s.Kept[:min(len(s.Kept), maxKeptNotes)] {
		note(h, r, ui.Sentence(t.Explain(kept)), ui.Text{Color: ui.WarningColor})
	}
	if s.Problem != nil {
		note(h, r, ui.Sentence(s.Problem.Error()), ui.Text{Color: ui.ErrorColor})
	}
	r.Top(5)
}

func componentItems(h *Host, t *schema.Type) {
	h.ItemAs("reset "+t.Name, ui.Item{Title: "Reset", Icon: "reset"})
	h.ItemAs("copycomponent "+t.Name, ui.Item{Title: "Copy component", Icon: "copy"})
	h.Items("pastecomponent", "-")
	if t.Defined() {
		h.ItemAs("editdefinition "+t.Name, ui.Item{Title: "Edit definition…", Icon: "rename"})
	}
	if !t.Setting {
		h.ItemAs("detach "+t.Name, ui.Item{Title: "Remove", Icon: "delete", Disabled: edit.CanDetach(t)})
	}
}

func (p *Inspector) addComponent(h *Host, r ui.Rect) {
	if h.Button("add", r, ui.Button{Label: "Add component", Icon: "add", Raised: true, Tip: "Give the selection another component"}) {
		h.Open("add")
	}
	var lines []string
	chosen := h.Search("add", r, r.W, 220, "Search components", func(search string) (options []ui.Option) {
		for _, t := range p.sheet.Addable {
			if title := t.Path().Label(); holds(title+" "+t.Name, search) {
				lines, options = append(lines, "attach "+t.Name), append(options, ui.Option{Label: title, Icon: t.Icon})
			}
		}
		if _, err := h.Action("pastecomponent"); err == nil && holds("Paste component", search) {
			lines, options = append(lines, "pastecomponent"), append(options, ui.Option{Label: "Paste component", Icon: "paste"})
		}
		if holds("New component", search) {
			lines, options = append(lines, "newdefinition --attach"), append(options, ui.Option{Label: "New component…", Icon: "add"})
		}
		return options
	})
	if chosen >= 0 {
		h.Run(lines[chosen])
	}
}

// holds reports whether text has each word of a search in it, in any letter case.
func holds(text, search string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(strings.ToLower(text), word) {
			return false
		}
	}
	return true
}

// showsWhenLit reports whether the inspector, with nothing selected, has the scene's settings or a material.
func showsWhenLit(d *edit.Document) bool {
	f, isAsset := d.World.Assets.File(d.EditedAsset())
	return !isAsset || f.Kind == asset.MaterialKind
}
