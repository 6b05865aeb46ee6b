package shell

import (
	"plinth/editor/command"
	"plinth/editor/internal/panel"
	"plinth/editor/internal/ui"
	"plinth/engine/scene"
)

func (m *menuBar) arrangeItems() {
	m.placingItems()
	m.Separator()
	for _, f := range panel.ArrangeForms {
		m.Item("arrange " + f.Name)
	}
	m.Items("-", "tool scatter", "-")
	m.Submenu("Layer", m.LayerItems)
}

func (m *menuBar) selectItems() {
	m.Items("selectsimilar", "selectchildren", "selectparent", "selectinverse")
	m.Submenu("By component", func() {
		for _, t := range m.Session.Types().Types() {
			if !t.Setting && t != scene.TransformType {
				m.ItemAs("selectwith "+command.Quote(t.Name), ui.Item{Title: t.Name, Icon: t.Icon})
			}
		}
	})
}

// placingItems fills the Edit menu's part for placing.
func (m *menuBar) placingItems() {
	m.Items("tool stamp", "drop", "turn", "turn -90", "repeat")
	m.Submenu("Nudge", func() { m.Items("nudge left", "nudge right", "nudge forward", "nudge back", "nudge up", "nudge down") })
	m.Submenu("Move pivot", func() {
		m.ItemAs("tool pivot", ui.Item{Title: "To a click"})
		m.Items("pivot center", "pivot bottom")
	})
	m.Submenu("Working plane", func() { m.Items("plane up", "plane down", "plane 0") })
}
