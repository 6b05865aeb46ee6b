package shell

import (
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/panel"
	"plinth/editor/internal/ui"
	"plinth/engine/scene"
)

func (s *Shell) addArrangeCommand() {
	var names []string
	var actions []command.Action
	for _, f := range panel.ArrangeForms {
		names, actions = append(names, f.Name), append(actions, command.Action{Title: "Arrange: " + f.Title + "…", Args: f.Name, Icon: f.Icon})
	}
	s.add(command.Command{
		Name: "arrange", Usage: strings.Join(names, "|"), Needs: command.NeedsSelection, Actions: actions,
		Help: "Opens the dialog of one of those commands, which shows its result until you keep or cancel it.",
		Run: func(c *command.Call) error {
			i, err := c.Choice(0, names...)
			if err == nil {
				s.Viewport().ClearTool()
				s.arrange.Open(s.Host, panel.ArrangeForms[i])
			}
			return err
		},
	})
}

func (s *Shell) arrangeItems() {
	s.placingItems()
	s.Separator()
	for _, f := range panel.ArrangeForms {
		s.Item("arrange " + f.Name)
	}
	s.Items("-", "tool scatter", "-")
	s.Submenu("Layer", s.LayerItems)
}

func (s *Shell) selectItems() {
	s.Items("selectsimilar", "selectchildren", "selectparent", "selectinverse")
	s.Submenu("By component", func() {
		for _, t := range s.Session.Types().Types() {
			if !t.Setting && t != scene.TransformType {
				s.ItemAs("selectwith "+command.Quote(t.Name), ui.Item{Title: t.Name, Icon: t.Icon})
			}
		}
	})
}

// wayItems is the View menu's part about finding one's way.
func (s *Shell) wayItems() {
	doc := s.Doc()
	s.ItemAs("isolate", ui.Item{Checked: doc != nil && doc.World.Isolated()})
	s.Submenu("Bookmarks", func() {
		if s.Item("bookmark"); doc == nil {
			return
		}
		names := doc.BookmarkNames()
		for _, name := range names[:min(len(names), 20)] {
			s.ItemAs("goto "+command.Quote(name), ui.Item{Title: name, ID: 1})
		}
	})
}

// isolationBadge tells, over the viewport's bottom left, why most of the level is gone.
func (s *Shell) isolationBadge(r ui.Rect) {
	if !s.Doc().World.Isolated() || s.Viewport().ShowsGame() {
		return
	}
	look := ui.Button{Label: "Isolated", Icon: "isolate", Raised: true, Color: ui.WarningColor, Tip: "All else is hidden from you. Click to see it again."}
	r = r.Inset(ui.Gap, ui.Gap)
	r = new(r.Bottom(ui.RowHeight + 4)).Left(s.ButtonWidth(look) + ui.Gap)
	s.Pane("Isolated", r, func() { s.Command("isolate", r, look) })
}
