package shell

import (
	"fmt"
	"path"

	"plinth/editor/internal/ui"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/workspace"
)

// usesDialog lists what uses a file or a folder, and may ask whether to delete that.
type usesDialog struct {
	paths    []string
	uses     []workspace.Use
	deleting bool
	scroll   ui.Scroll
}

func (d *usesDialog) draw(s *Shell) {
	s.Blur()
	subject := path.Base(d.paths[0])
	if len(d.paths) > 1 {
		subject = fmt.Sprint("this set of ", len(d.paths), " assets")
	}
	heading, labels := "Uses of "+subject, []string{"Close"}
	text := ui.Text{}
	said := "Nothing in this project uses it."
	if len(d.uses) > 0 {
		said = "It is used in " + counted(len(d.uses), "place", "places") + ". Click one to go there."
	}
	if d.deleting {
		heading, labels = "Delete "+subject+"?", []string{"Delete", cancelled}
		if len(d.uses) > 0 {
			labels, text.Color = []string{cancelled, "Delete anyway"}, ui.WarningColor
			said = "It is used in " + counted(len(d.uses), "place", "places") + ", where it will be missing."
		}
		said += " It goes to .plinth/trash, and Undo brings it back."
	}
	listed := float64(min(len(d.uses), 9)) * ui.RowHeight
	s.Modal("Uses", 520, 110+listed+ui.LineHeight*float64(len(s.Wrap(said, 488))), func(r ui.Rect) {
		title(s, &r, heading)
		chosen := buttons(s, &r, labels...)
		s.Paragraph(&r, said, text)
		r.Top(ui.Gap)
		s.Scrolled("list", r.Top(listed), &d.scroll, float64(len(d.uses))*ui.RowHeight, func(rows ui.Rect) {
			s.Rows(rows, len(d.uses), ui.RowHeight, func(i int, row ui.Rect) { d.row(s, row, i) })
		})
		if chosen != "" {
			s.dialog = nil
		}
		if d.deleting && chosen != "" && chosen != cancelled {
			s.Later(func() error {
				place, err := s.Session.Workspace.Assets.Delete(d.paths...)
				if err == nil {
					s.Session.Log.Info("Moved to " + place)
				}
				return err
			})
		}
	})
}

func (d *usesDialog) row(s *Shell, r ui.Rect, i int) {
	use := d.uses[i]
	touch, icon, label, place := s.TouchAs(use.String(), i, r), "cube", use.Title, use.File
	if use.Scene != "" {
		place = use.Scene
	} else if use.Title == "" {
		icon, label, place = string(content.KindOf(use.File)), path.Base(use.File), path.Dir(use.File)
	}
	if touch.Hovered {
		s.Plate(r, ui.HoverColor)
	}
	if touch.Clicked {
		s.dialog = nil
		s.Later(func() error { return s.goTo(use) })
	}
	s.Icon(r.Left(ui.RowHeight+4), icon, ui.DimColor)
	s.Label(r.Right(min(s.Width(place, ui.Regular)+2*ui.Gap, r.W/2)).Inset(ui.Gap-1, 0), place, ui.Text{Color: ui.DimColor, Align: 1})
	s.Label(r, label, ui.Text{})
}

// goTo selects the entity of a use in its scene, or shows its file.
func (s *Shell) goTo(use workspace.Use) error {
	w := s.Session.Workspace
	switch {
	case w.Project.Catalog().At(use.File) != nil:
		s.dock.show("assets")
		s.assets.Reveal(s.Host, use.File)
		return nil
	case use.Scene == "":
		s.Session.Log.Info("It is used by " + use.String())
		return nil
	case use.Scene != w.Current.Name:
		if err := w.Switch(use.Scene); err != nil {
			return err
		}
	}
	if use.Entity == scene.SettingsID {
		w.Current.Select() // the inspector then shows the settings
		return nil
	} else if w.Current.Scene.Get(use.Entity) == nil {
		return fmt.Errorf("%s is no longer in the scene", use.Title)
	}
	w.Current.Select(w.Current.Scene.Slot(use.Entity))
	return s.Session.Press("frame")
}
