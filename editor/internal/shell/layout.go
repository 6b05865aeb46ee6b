package shell

import (
	"plinth/editor/internal/ui"
	"plinth/engine/input"
)

// Sizes, in points.
const (
	menuHeight    = 26
	toolbarHeight = 34
	tabHeight     = 28
	statusHeight  = 24
	splitterWidth = 4
)

func (s *Shell) layout() {
	s.game.steerByKeys()
	r, key, modal := s.Screen, s.Key, s.work != nil || s.dialog != nil
	if modal { // the key is for the dialog alone
		s.Key = input.Event{}
	}
	s.MenuBar(r.Top(menuHeight), s.menus.draw)
	if s.project == nil {
		s.Pane("Start", r, func() { s.start.draw(r) })
		s.Overlay("toasts", func() { s.toasts.Draw(s.Host, r) })
	} else {
		s.dock.draw(r)
	}
	s.palette.Draw(s.Host, s.dock.prompt)
	if modal {
		s.Key = key
	}
	switch {
	case s.work != nil:
		s.work.draw(s)
	case s.dialog != nil:
		s.dialog.draw(s)
	case s.Dragged != nil && !s.Panes.withMouse().Placing(s.Host):
		s.Floating(min(s.Width(s.Dragged.Label, ui.Regular), 300)+40, ui.RowHeight+2, func(r ui.Rect) {
			s.Icon(r.Left(30), s.Dragged.Icon, ui.DimColor)
			s.Label(r, s.Dragged.Label, ui.Text{})
		})
	}
}
