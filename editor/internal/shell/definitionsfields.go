package shell

import (
	"errors"
	"strconv"

	"plinth/editor/internal/ui"
	"plinth/engine/schema"
	"plinth/inspector"
)

// fieldColumns is the places of one field's widgets.
type fieldColumns struct{ name, kind, list, required, initial, limits, help, up, remove ui.Rect }

func columnsOf(r ui.Rect) (c fieldColumns) {
	cut := func(width float64) ui.Rect {
		column := r.Left(width)
		r.Left(6)
		return column
	}
	c.remove, c.up = r.Right(ui.RowHeight), r.Right(ui.RowHeight)
	share := (r.W - 86 - 30 - 62 - 7*6) / 100
	c.name, c.kind, c.list, c.required = cut(21*share), cut(86), cut(30), cut(62)
	c.initial, c.limits, c.help = cut(21*share), cut(28*share), cut(30*share)
	return c
}

var defaultHints = map[string]string{
	"bool": "false", "int": "0", "number": "0", "text": "Empty", "choice": "The first", "color": "#ffffff", "vec2": "0 0", "vec3": "0 0 0", "asset": "None",
}

func (d *definitionDialog) fields(s *Shell, r ui.Rect) {
	s.Plate(r, ui.PanelColor)
	r = r.Inset(4, 4)
	head, count := r.Top(ui.RowHeight), len(d.form.Rows)
	add := ui.Button{Label: "Add field", Icon: "add", Raised: true, Tip: "Add a field"}
	bottom := r.Bottom(formRow).Inset(4, 3)
	if s.Button("add", bottom.Left(s.ButtonWidth(add)+ui.Gap), add) {
		d.form.Rows, d.focus = append(d.form.Rows, inspector.FieldForm{Type: "number"}), "fields/"+strconv.Itoa(count)+"/name"
		d.scroll.Reveal(formRow*float64(count), formRow, r.H)
		s.Again()
	}
	if count == 0 {
		s.Empty(r, "Add a field for each value that an entity should have. Without any, the component is a tag.")
		return
	}
	s.Scrolled("fields", r, &d.scroll, formRow*float64(len(d.form.Rows)), func(content ui.Rect) {
		head.W = content.W
		s.Rows(content, count, formRow, func(i int, row ui.Rect) {
			s.Scope(strconv.Itoa(i), func() { d.field(s, columnsOf(row.Inset(4, 3)), i) })
		})
	})
	c := columnsOf(head.Inset(4, 0))
	for i, column := range []ui.Rect{c.name, c.kind, c.list, c.required, c.initial, c.limits, c.help} {
		s.Label(column, []string{"Field", "Type", "List", "Required", "Default", "Range or choices", "Help"}[i], ui.Text{Color: ui.DimColor})
	}
}

func (d *definitionDialog) field(s *Shell, c fieldColumns, i int) {
	row, types := &d.form.Rows[i], schema.FieldTypes()
	if name, done := s.Value("name", c.name, row.Name, ui.Field{Hint: "Name"}); done {
		d.form.Rename(i, name)
		d.refusal = ""
	}
	s.Select("type", c.kind, ui.Option{Label: row.Type})
	if chosen := s.Choices("type", c.kind, len(types), func(n int) string { return types[n] }); chosen >= 0 {
		d.form.SetType(i, types[chosen])
	}
	s.Tip(c.list, "Any number of values of that type.")
	if s.Checkbox("list", c.list, "", row.List, false) {
		row.List, row.Default = !row.List, ""
	}
	if row.Required || row.List || row.Type == "text" || row.Type == "entity" || row.Type == "asset" { // no other can be empty
		s.Tip(c.required, "An empty value is an error in Problems.")
		if s.Checkbox("required", c.required, "", row.Required, false) {
			row.Required = !row.Required
		}
	}
	if hint := defaultHints[row.Type]; hint != "" && row.List {
		d.text(s, "default", c.initial, &row.Default, "[ ]")
	} else if hint != "" {
		d.text(s, "default", c.initial, &row.Default, hint)
	}
	if row.Type == "choice" {
		d.text(s, "choices", c.limits, &row.Choices, "wood, iron, …")
	} else if (&schema.FieldSpec{Type: row.Type}).Ranged() {
		d.text(s, "min", c.limits.Left(c.limits.W/2-2), &row.Min, "Min")
		c.limits.Left(4)
		d.text(s, "max", c.limits, &row.Max, "Max")
	}
	d.text(s, "help", c.help, &row.Help, "")
	up := ui.Button{Label: "↑", Tip: "Move up", Color: ui.DimColor}
	if i == 0 {
		up.Disabled = errors.New("it is the first")
	}
	if s.Button("up", c.up, up) {
		s.Soon(func() { d.form.Rows[i-1], d.form.Rows[i] = d.form.Rows[i], d.form.Rows[i-1] })
	}
	if s.Button("remove", c.remove, ui.Button{Icon: "close", Tip: "Remove the field", Color: ui.DimColor}) {
		s.Soon(func() { d.form.Remove(i) })
	}
}
