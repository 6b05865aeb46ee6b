package shell

import (
	"cmp"
	"path"
	"strings"

	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/icons"
	"plinth/inspector"
)

// definitionDialog makes or changes a component of the project's own.
type definitionDialog struct {
	form    inspector.Form
	opened  string // the text of the definition that it began with; empty for a new one
	attach  bool
	refusal string
	focus   string // the field that is to have the keyboard
	scroll  ui.Scroll
}

const (
	definitionWidth = 940
	formRow         = ui.RowHeight + 6
)

func (d *definitionDialog) draw(s *Shell) {
	heading, labels := "New component", []string{"Create", cancelled}
	note, style := "It is saved in the project's components folder, and gets its own entry in the Add menu.", ui.Text{Color: ui.DimColor}
	if d.opened != "" {
		heading, labels = "Edit component", []string{"Apply", cancelled, "Delete definition"}
		note = "No entity loses a value: that of a field which you remove or rename is kept under its old name, and comes back with it."
	}
	if d.refusal != "" {
		note, style.Color = d.refusal, ui.ErrorColor
	}
	s.Modal("Definition", definitionWidth, 560, func(r ui.Rect) {
		if d.focus != "" {
			s.Focus(d.focus)
			d.focus = ""
		}
		title(s, &r, heading)
		busy, footer := s.Typing() || s.PopupWasOpen(), r.Bottom(ui.RowHeight+16)
		message := r.Bottom(ui.LineHeight * float64(min(len(s.Wrap(note, r.W)), 3)))
		r.Bottom(ui.Gap)
		d.identity(s, &r)
		d.appearance(s, &r)
		r.Top(ui.Gap)
		d.fields(s, r)
		s.Paragraph(&message, note, style)
		if busy { // Enter and Esc are for the field or the list
			s.TakeKey("Enter", "Esc")
		}
		d.choose(s, buttons(s, &footer, labels...))
	})
}

func (d *definitionDialog) choose(s *Shell, button string) {
	act := func() error { return d.submit(s) }
	switch button {
	case "":
		return
	case cancelled:
		d.close(s)
		return
	case "Delete definition":
		act = func() (err error) {
			if err = s.Session.Workspace.Definitions.Undefine(d.form.Name); err == nil {
				d.close(s)
			}
			return err
		}
	}
	s.Soon(func() {
		if err := act(); err != nil {
			d.refusal = ui.Sentence(err.Error())
		}
	})
}

// text is a field for a string of the form.
func (d *definitionDialog) text(s *Shell, name string, r ui.Rect, value *string, hint string) {
	if typed, done := s.Value(name, r, *value, ui.Field{Hint: hint}); done {
		*value, d.refusal = typed, ""
	}
}

// labelled cuts a setting off the left of a row, and returns the place for its widget.
func labelled(s *Shell, row *ui.Rect, width float64, label, tip string) ui.Rect {
	r := row.Left(width)
	row.Left(2 * ui.Gap)
	caption := r.Left(64)
	s.Label(caption, label, ui.Text{Color: ui.DimColor})
	s.Tip(caption, tip)
	return r
}

func third(row ui.Rect) float64 { return (row.W - 4*ui.Gap) / 3 }

func (d *definitionDialog) identity(s *Shell, r *ui.Rect) {
	row := r.Top(formRow).Inset(0, 3)
	if name := labelled(s, &row, third(row), "Name", "As scenes and the console name it."); d.opened == "" {
		d.text(s, "name", name, &d.form.Name, "Such as Door")
	} else {
		s.Label(name, d.form.Name, ui.Text{})
	}
	d.text(s, "help", labelled(s, &row, row.W, "Help", "Shows as the component's tooltip."), &d.form.Help, "What it is for")
}

func (d *definitionDialog) appearance(s *Shell, r *ui.Rect) {
	f, row := &d.form, r.Top(formRow).Inset(0, 3)
	width := third(row)
	d.icon(s, labelled(s, &row, width, "Icon", "In the viewport, the scene tree and the Add menu."))
	color, plain := labelled(s, &row, width, "Colour", "Of its icon and its shapes."), f.Color == geom.Color{}
	if !plain && s.Button("color/reset", color.Right(ui.RowHeight), ui.Button{Icon: "reset", Tip: "No colour of its own", Color: ui.DimColor}) {
		f.Color = geom.Color{}
	}
	if picked, dragging, typed := s.Swatch("color", color, cmp.Or(f.Color, ui.AccentColor), plain); dragging || typed {
		f.Color = picked
	}
	if s.Checkbox("arrow", labelled(s, &row, width, "Arrow", "An arrow along the entity's -Z."), "Show which way it faces", f.Arrow, false) {
		f.Arrow = !f.Arrow
	}
	row = r.Top(formRow).Inset(0, 3)
	d.model(s, labelled(s, &row, width, "Preview", "A model that shows only in the editor, on entities that have none."))
	d.shape(s, "box", labelled(s, &row, width, "Box", "A vec3 field that is the size of a box, to drag in the viewport."), &f.Box, "vec3")
	d.shape(s, "radius", labelled(s, &row, width, "Radius", "A number field that is the radius of a sphere, to drag in the viewport."), &f.Radius, "number")
}

func (d *definitionDialog) icon(s *Shell, r ui.Rect) {
	shown := cmp.Or(d.form.Icon, "component")
	s.Select("icon", r, ui.Option{Label: shown, Icon: shown})
	var offered []ui.Option
	chosen := s.Search("icon", r, r.W, 280, "Search icons", func(search string) []ui.Option {
		for _, name := range icons.Names() {
			if strings.Contains(name, strings.ToLower(strings.TrimSpace(search))) {
				offered = append(offered, ui.Option{Label: name, Icon: name})
			}
		}
		return offered
	})
	if chosen >= 0 {
		d.form.Icon = offered[chosen].Icon
	}
}

func (d *definitionDialog) model(s *Shell, r ui.Rect) {
	s.Select("model", r, ui.Option{Label: path.Base(cmp.Or(d.form.Model, "None")), Detail: d.form.Model})
	var paths []string
	chosen := s.Search("model", r, 300, 280, "Search models", func(search string) (options []ui.Option) {
		offer := func(path string, o ui.Option) {
			if strings.Contains(strings.ToLower(path), strings.ToLower(strings.TrimSpace(search))) {
				paths, options = append(paths, path), append(options, o)
			}
		}
		offer("", ui.Option{Label: "None", Icon: "close"})
		for _, shape := range mesh.Primitives() {
			offer(string(asset.Primitive(shape)), ui.Option{Label: shape, Icon: shape, Detail: "built in"})
		}
		for _, file := range s.Session.Workspace.Project.Assets.Files() {
			if file.Kind == asset.ModelKind {
				offer(file.Path, ui.Option{Label: asset.Stem(file.Path), Icon: "model", Detail: path.Dir(file.Path)})
			}
		}
		return options
	})
	if chosen >= 0 {
		d.form.Model = paths[chosen]
	}
}

// shape chooses among the fields of one type.
func (d *definitionDialog) shape(s *Shell, name string, r ui.Rect, field *string, ofType string) {
	names := []string{""}
	for _, row := range d.form.Rows {
		if row.Type == ofType && !row.List && row.Name != "" {
			names = append(names, row.Name)
		}
	}
	none := "None"
	if len(names) == 1 {
		none = "None (needs a " + ofType + " field)"
	}
	s.Select(name, r, ui.Option{Label: cmp.Or(*field, none)})
	if chosen := s.Choices(name, r, len(names), func(i int) string { return cmp.Or(names[i], "None") }); chosen >= 0 {
		*field = strings.TrimSpace(names[chosen])
	}
}
