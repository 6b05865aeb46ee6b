package panel

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/workspace"
)

// importSheet is the inspector for files that have import settings.
type importSheet struct {
	model  *asset.Model // that was last measured
	metres float64
}

// inspectedAssets returns the chosen files, if the inspector is to show them.
func inspectedAssets(h *Host) (entries []*content.Entry) {
	if !h.Chosen.inspected(h.Doc()) {
		return nil
	}
	for _, name := range h.Chosen.Paths {
		if e := h.Session.Workspace.Project.Catalog().At(name); e != nil && content.SettingsOf(e.Kind()) != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func quoted(paths []string) string {
	words := make([]string, len(paths))
	for i, name := range paths {
		words[i] = command.Quote(name)
	}
	return strings.Join(words, " ")
}

func (s *importSheet) draw(h *Host, r ui.Rect, entries []*content.Entry) {
	first := entries[0]
	name, detail := path.Base(first.Path), path.Dir(first.Path)
	if len(entries) > 1 {
		name, detail = fmt.Sprintf("%d assets", len(entries)), "A change is made to all of them."
	}
	top := r.Top(2*ui.RowHeight+20).Inset(ui.Gap, 7)
	line := top.Top(ui.RowHeight)
	h.Icon(line.Left(ui.IconSize+2), string(first.Kind()), ui.DimColor)
	line.Left(6)
	h.Label(line, name, ui.Text{Font: ui.Bold})
	h.Label(top.Bottom(ui.RowHeight), detail, ui.Text{Color: ui.DimColor})

	bar := r.Top(ui.RowHeight + 4)
	h.Fill(bar, ui.RaisedColor)
	h.Label(bar.Inset(ui.Gap, 0), "Import settings", ui.Text{Font: ui.Bold})
	r.Top(4)
	h.Scope("Import", func() {
		for _, setting := range content.SettingsOf(first.Kind()) {
			lacks := func(e *content.Entry) bool {
				return !slices.ContainsFunc(content.SettingsOf(e.Kind()), func(own content.ImportSetting) bool { return own.Name == setting.Name })
			}
			if !slices.ContainsFunc(entries, lacks) {
				settingRow(h, r.Top(ui.RowHeight+5).Inset(ui.Gap, 2.5), entries, setting)
			}
		}
		r.Top(ui.Gap)
		if len(entries) == 1 && first.Kind() == asset.ModelKind {
			s.modelNotes(h, &r, first)
		}
	})
}

func settingRow(h *Host, r ui.Rect, entries []*content.Entry, setting content.ImportSetting) {
	now, paths := entries[0].Meta.Settings.Get(entries[0].Kind(), setting.Name), []string(nil)
	for _, e := range entries {
		paths = append(paths, e.Path)
		if e.Meta.Settings.Get(e.Kind(), setting.Name) != now {
			now = ""
		}
	}
	set := func(value string) {
		h.Run("importsetting " + quoted(paths) + " " + setting.Name + " " + command.Quote(value))
	}
	capital := func(word string) string { return strings.TrimSuffix(ui.Sentence(word), ".") }
	h.Tip(r, setting.Help)
	h.Label(r.Left(min(98, r.W*0.4)), capital(setting.Name), ui.Text{Color: ui.DimColor})
	if setting.Choices == nil {
		if typed, done := h.Value(setting.Name, r, now, ui.Field{Hint: "—"}); done {
			set(typed)
		}
		return
	}
	width := (r.W + 3) / float64(len(setting.Choices))
	for _, choice := range setting.Choices {
		label := capital(choice)
		if len(choice) <= 2 && choice != "on" { // an axis
			label = strings.ToUpper(choice)
		}
		if h.Button(setting.Name+"/"+choice, r.Left(width-3), ui.Button{Label: label, Tip: setting.Help, On: choice == now, Raised: true}) {
			set(choice)
		}
		r.Left(3)
	}
}

// modelNotes tells of a model's size, and of what it lacks or has that is not drawn.
func (s *importSheet) modelNotes(h *Host, r *ui.Rect, e *content.Entry) {
	model, err := h.Session.Workspace.Project.Assets.Model(e.Meta.ID)
	if err != nil {
		note(h, r, ui.Sentence(err.Error()), ui.Text{Color: ui.ErrorColor})
		return
	}
	if model.Placeholder() {
		return
	}
	if model != s.model {
		s.model, s.metres = model, model.LongestSide()
	}
	if resize, odd := workspace.ResizeFor("It", s.metres, e.Meta.Settings.Factor()); odd {
		note(h, r, ui.Sentence(resize.String()), ui.Text{Color: ui.WarningColor})
		line := fmt.Sprint("importsetting ", command.Quote(e.Path), " scale ", resize.Scale)
		if h.Button("resize", r.Top(ui.RowHeight+12).Inset(ui.Gap, 4), ui.Button{Label: resize.Fix(), Tip: "Sets its scale", Raised: true}) {
			h.Run(line)
		}
	} else {
		note(h, r, fmt.Sprintf("It is %.4g m across.", s.metres), ui.Text{Color: ui.DimColor})
	}
	all := slices.Concat(model.Warnings, model.Notes)
	for _, text := range all[:min(len(all), maxKeptNotes)] {
		note(h, r, text, ui.Text{Color: ui.WarningColor})
	}
}
