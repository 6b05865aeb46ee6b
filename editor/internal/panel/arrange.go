package panel

import (
	"plinth/editor/internal/keymap"
	"plinth/editor/internal/ui"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/schema"
	"plinth/project/edit"
)

// Sizes of the arranging dialog, in points.
const (
	arrangeWidth = 290
	arrangeRow   = ui.RowHeight + 4
)

// Arrange is the dialog of the commands that work on many entities. It blocks nothing, and keeps
// what it would do in the scene as an open gesture, which it takes back whenever something else runs.
type Arrange struct {
	form   *ArrangeForm // or nil
	doc    *edit.Document
	in     formIn
	values map[formIn]schema.Data // as they were left
	fields Tools
	scroll ui.Scroll

	preview *edit.Gesture
	tried   attempt
	err     error // why there is no preview
	accept  bool
}

// attempt is what a preview that has failed depends on.
type attempt struct {
	line    string
	version [2]int
}

// formIn is a form in 2D scenes, or in the others.
type formIn struct {
	form *ArrangeForm
	is2D bool
}

func (p *Arrange) current() schema.Data { return p.values[p.in] }

// Open shows a form, for the current scene.
func (p *Arrange) Open(h *Host, form *ArrangeForm) {
	p.Close()
	if p.values == nil {
		p.values = map[formIn]schema.Data{}
	}
	p.form, p.doc, p.in = form, h.Doc(), (formIn{form, h.Doc().World.Is2D()})
	if p.current() == nil {
		values := form.fields.New()
		if f, ok := values.(formWith2DDefaults); ok && p.doc.World.Is2D() {
			f.flatten()
		}
		p.values[p.in] = values
	}
}

// Shown reports whether the dialog is open.
func (p *Arrange) Shown() bool { return p.form != nil }

// Close leaves the scene as it was.
func (p *Arrange) Close() {
	p.preview.Cancel()
	p.form, p.doc, p.preview, p.tried, p.err, p.accept = nil, nil, nil, attempt{}, nil, false
}

// Yield takes the preview back if an action is waiting, or a click in the viewport, so that those meet the scene as it is.
func (p *Arrange) Yield(h *Host, view *View) {
	if len(h.queue) > 0 || view.in.Pressed[input.Left] && h.Mods&input.Alt == 0 {
		p.preview.Cancel()
	}
}

// Follow brings the preview up to date, and keeps it if that has been asked for. Call it after a frame's actions.
func (p *Arrange) Follow(h *Host, view *View) {
	if p.form != nil && p.doc != h.Doc() {
		p.Close()
	}
	if p.form == nil || !p.preview.Open() && (p.doc.Dragging() || h.Down[input.Left] && view.in.Over) {
		return
	}
	line, err := p.current().(commandForm).line()
	if line != p.tried.line || !p.preview.Open() && (p.err == nil || p.doc.Version() != p.tried.version) {
		p.preview.Cancel()
		if err == nil {
			p.preview, err = h.Session.Preview(line)
		}
		p.tried, p.err = attempt{line, p.doc.Version()}, err
		h.Again()
	}
	p.accept = p.accept && p.preview.Open()
	if p.accept {
		p.preview.End()
		p.Close()
		h.Again()
	}
}

// Draw takes the viewport's rectangle. Call it outside the viewport's pane, which it covers.
func (p *Arrange) Draw(h *Host, within ui.Rect) {
	if p.form == nil || p.doc != h.Doc() {
		return
	}
	all := p.form.fields.Value(p.current())
	var shown []*schema.Field
	for _, f := range p.form.fields.Fields() {
		if all.Uses(f) {
			shown = append(shown, f)
		}
	}
	remark, color := p.remark()
	lines := h.Wrap(remark, arrangeWidth-24)
	lines = lines[:min(len(lines), 4)]
	height := arrangeRow*float64(len(shown)) + ui.LineHeight*float64(len(lines))
	// Its top stays where it is as rows come and go, and clear of the axis cube if there is room.
	within = within.Inset(stripMargin, stripMargin)
	within.Top(min(cubeWidth, max(within.H-380, 0)))
	r := new(within.Right(arrangeWidth)).Top(min(height+84, within.H))
	strip(h, "Arrange", r, func(r ui.Rect) {
		r = r.Inset(ui.Gap, stripRim)
		title := r.Top(ui.RowHeight)
		h.Icon(title.Left(ui.IconSize), p.form.Icon, ui.AccentColor)
		h.Label(title.Inset(ui.Gap, 0), p.form.Title, ui.Text{Font: ui.Bold})
		r.Top(ui.Gap)
		buttons := r.Bottom(arrangeRow)
		h.Scrolled("fields", r, &p.scroll, height, func(r ui.Rect) {
			for _, f := range shown {
				p.row(h, r.Top(arrangeRow).Inset(0, 2), all.Member(f))
			}
			for _, line := range lines {
				h.Label(r.Top(ui.LineHeight), line, ui.Text{Color: color})
			}
		})
		p.buttons(h, buttons)
	})
}

func (p *Arrange) remark() (text string, color geom.Color) {
	if p.err != nil {
		return ui.Sentence(p.err.Error()), ui.WarningColor
	} else if p.preview != nil && len(p.preview.Warnings()) > 0 {
		return ui.Sentence(p.preview.Warnings()[0]), ui.WarningColor
	}
	return p.tried.line, ui.FaintColor
}

func (p *Arrange) buttons(h *Host, r ui.Rect) {
	keys := !h.Typing() && !h.PopupWasOpen() && h.Down == [input.Buttons]bool{}
	if h.Button("OK", r.Right(76), ui.Button{Label: "OK", Raised: true, Primary: true, Tip: "Keep this, as one undo step", Key: "Enter", Disabled: p.err}) || keys && h.TakeKey("Enter") {
		p.accept = true
	}
	r.Right(ui.Gap)
	cancel := h.Button("Cancel", r.Right(76), ui.Button{Label: "Cancel", Raised: true, Tip: "Leave the scene as it was", Key: "Esc"})
	if line := h.Keys.Find(keymap.ChordOf(h.Key.Key, h.Key.Mods)); keys && h.Key.Key != "" && (line == "cancel" || line == "undo") {
		h.Key, cancel = input.Event{}, true
	}
	if cancel {
		h.Soon(p.Close)
	}
}

func (p *Arrange) row(h *Host, r ui.Rect, v schema.Value) {
	f, label := v.Field, r.Left(66)
	h.Tip(label, f.Help)
	if f.Kind != schema.Bool {
		h.Label(label, f.Label, ui.Text{Color: ui.DimColor})
	}
	switch f.Kind {
	case schema.Bool:
		h.Tip(r, f.Help)
	case schema.Choice:
		for i, choice := range f.Choices {
			box := r.Left(r.W/float64(len(f.Choices)-i)).Inset(1, 0)
			if h.Button(f.Name+"/"+choice, box, ui.Button{Label: choiceTitle(choice), Raised: true, On: choice == v.Text(), Tip: f.Help}) {
				p.set(h, f.Name, choice)
			}
		}
		return
	case schema.Entity:
		p.pathField(h, r, v)
		return
	default:
	}
	if f.Name == "seed" && h.Button("reseed", r.Right(arrangeRow), ui.Button{Icon: "dice", Tip: "The next seed"}) {
		p.set(h, f.Name, string(schema.AppendNumber(nil, v.Number()+1)))
	}
	p.fields.option(h, r, f.Name, v, func(name, text string) { p.set(h, name, text) })
}

// pathField offers the entities that have a Path.
func (p *Arrange) pathField(h *Host, r ui.Rect, v schema.Value) {
	s, name, shown := p.doc.Scene, v.Field.Name, ui.Option{Label: "None"}
	if e := s.Get(v.Entity()); e != nil {
		shown = ui.Option{Label: e.Name, Icon: "path"}
	}
	h.Select(name, r, shown)
	var targets []string
	chosen := h.Search(name, r, 300, 240, "Search paths", func(search string) (options []ui.Option) {
		for _, m := range p.doc.World.Members(component.PathType) {
			if e := s.At(m.Slot); holds(e.Name, search) && len(options) < maxMatches {
				targets, options = append(targets, "@"+e.ID.String()), append(options, ui.Option{Label: e.Name, Icon: "path", Detail: s.Path(s.Parent(m.Slot))})
			}
		}
		return options
	})
	if chosen >= 0 {
		p.set(h, name, targets[chosen])
	}
}

// set gives a field of the form what was typed, later.
func (p *Arrange) set(h *Host, name, text string) {
	fields, values, names := p.form.fields, p.current(), p.doc.Names()
	h.Later(func() error {
		path, err := schema.NewSet(fields).ParsePath(fields.Name + "." + name)
		if err != nil {
			return err
		}
		if kind := path.Field.Kind; kind == schema.Text || kind == schema.Entity {
			text = string(schema.AppendText(nil, text))
		}
		v, err := path.Parse(text, names)
		if err != nil {
			return err
		}
		return path.Set(values, v)
	})
}
