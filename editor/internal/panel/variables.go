package panel

import (
	"fmt"
	"strings"

	"plinth/editor/internal/ui"
	"plinth/engine/schema"
	"plinth/engine/variable"
)

func init() {
	registerTab[Variables](33, "Variables", "variable", "The project's variables, and what has fired in play")
}

// Variables shows the project's variables, beside the log of what has fired.
type Variables struct {
	declaring     declaration
	scroll, fired ui.Scroll
}

// Tools draws nothing.
func (*Variables) Tools(*Host, ui.Rect) {}

// Draw draws the panel.
func (p *Variables) Draw(h *Host, r ui.Rect) {
	const height = ui.RowHeight + 3
	vars, left := h.Session.Workspace.Variables, r.Left(min(r.W*0.4, 320))
	h.Fill(r.Left(1), ui.LineColor)
	set := func(name string, v variable.Value) { h.Later(func() error { return vars.Set(name, v) }) }
	if name, v, ok := p.declaring.draw(h, left.Top(height+8).Inset(ui.Gap, 5.5)); ok {
		if _, taken := vars.Table().Get(name); taken {
			h.Session.Log.Error("there is already a variable " + name)
		} else {
			set(name, v)
		}
	}
	names := vars.Table().Names()
	if names == nil {
		h.Empty(left, "Type a name above. Rules count with variables, and {name} in a Text shows one.")
	}
	h.Scrolled("variables", left, &p.scroll, float64(len(names))*height, func(content ui.Rect) {
		h.Rows(content, len(names), height, func(i int, row ui.Rect) {
			name, row := names[i], row.Inset(ui.Gap, 1.5)
			h.Command("unvar "+name, row.Right(ui.RowHeight), ui.Button{Icon: "close", Tip: "Remove", Color: ui.FaintColor})
			h.Label(row.Left(row.W/2), name, ui.Text{})
			old, _ := vars.Table().Get(name)
			if v, changed := variableWidget(h, row, name, old); changed {
				set(name, v)
			}
		})
	})
	p.log(h, r)
}

func variableWidget(h *Host, r ui.Rect, name string, v variable.Value) (variable.Value, bool) {
	switch v.Kind() {
	case variable.Bool:
		return variable.OfBool(!v.True()), h.Checkbox(name, r, "", v.True(), false)
	case variable.Text:
		text, done := h.Value(name, r, v.String(), ui.Field{})
		return variable.OfText(text), done
	default:
		e := h.Number(name, r, ui.Number{Value: v.Number(), Fixed: true})
		if !e.Typed {
			return v, false
		}
		x, err := schema.ParseNumber(e.Text)
		if err != nil {
			h.Session.Log.Error(err.Error())
		}
		return variable.OfNumber(x), err == nil
	}
}

func (p *Variables) log(h *Host, r ui.Rect) {
	log, doc := h.Session.Workspace.Variables.Log(), h.Doc()
	if log.Len() == 0 {
		h.Empty(r, "During play, each rule that fires is listed here, with why. Click one to select its entity.")
		return
	}
	h.Scrolled("fired", r, &p.fired, float64(log.Len())*treeRowHeight, func(content ui.Rect) {
		h.Rows(content, log.Len(), treeRowHeight, func(i int, row ui.Rect) {
			e, style := log.Latest(i), ui.Text{}
			touch := h.TouchAs(e.Name, i, row)
			if touch.Hovered {
				h.Fill(row, ui.RaisedColor)
			}
			if touch.Clicked {
				h.Soon(func() {
					if doc.Scene.Get(e.Entity) == nil || e.Entity == 0 {
						h.Session.Log.Info(e.Name + " is not in the scene now")
					} else {
						doc.Select(doc.Scene.Slot(e.Entity))
					}
				})
			}
			if e.Skipped {
				style.Color = ui.DimColor
			}
			h.Label(row.Left(64), fmt.Sprintf("%.2f s", e.Seconds), ui.Text{Color: ui.DimColor, Align: 1})
			row.Left(12)
			h.Label(row.Left(110), e.Name, style)
			if h.Label(row, e.Text(), style) {
				h.Tip(row, e.Text())
			}
		})
	})
}

// declaration is the line in which a new variable gets its name and its kind.
type declaration struct{ kind int }

func (d *declaration) draw(h *Host, r ui.Rect) (name string, first variable.Value, ok bool) {
	titles, values := []string{"Number", "On or off", "Text"}, []variable.Value{variable.OfNumber(0), variable.OfBool(false), variable.OfText("")}
	box := r.Right(min(96, r.W/2))
	r.Right(3)
	h.Select("kind", box, ui.Option{Label: titles[d.kind]})
	if i := h.Choices("kind", box, len(titles), func(i int) string { return titles[i] }); i >= 0 {
		d.kind = i
	}
	hint := "New variable"
	if h.Width(hint, ui.Regular)+2*ui.Gap > r.W {
		hint = "New"
	}
	name, ok = h.Value("new", r, "", ui.Field{Hint: hint})
	name = strings.TrimSpace(name)
	if !ok || name == "" {
		return name, first, false
	}
	err := variable.CheckName(name)
	if err != nil {
		h.Session.Log.Error(err.Error())
	}
	return name, values[d.kind], err == nil
}
