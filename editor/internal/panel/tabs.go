package panel

import (
	"slices"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
)

// Tab is a panel under the viewport.
type Tab struct {
	Title, Icon, Tip string
	Content

	order int
}

// Content is what a Tab shows. With a method Badge, it has one beside its title.
type Content interface {
	// Tools draws its part of the tab strip.
	Tools(*Host, ui.Rect)
	Draw(*Host, ui.Rect)
}

var tabs []func() Tab

// registerTab adds a tab whose content is a zero P. They show by their order.
func registerTab[P any, C interface {
	*P
	Content
}](order int, title, icon, tip string) {
	tabs = append(tabs, func() Tab { return Tab{title, icon, tip, C(new(P)), order} })
}

// Tabs is one of each registered tab, in their order.
type Tabs []Tab

// NewTabs has the built-in ones, and then those of plugins.
func NewTabs() (all Tabs) {
	for _, tab := range tabs {
		all = append(all, tab())
	}
	slices.SortFunc(all, func(a, b Tab) int { return a.order - b.order })
	for _, p := range command.Panels() {
		all = append(all, Tab{Title: p.Title, Icon: p.Icon, Tip: p.Help, Content: &rowList{Panel: p}})
	}
	return all
}

// Find returns the content of a built-in tab.
func Find[C Content](all Tabs) C {
	return all[slices.IndexFunc(all, func(t Tab) bool {
		_, ok := t.Content.(C)
		return ok
	})].Content.(C)
}

// Badge returns that of a tab, which is zero for most.
func (t Tab) Badge(h *Host) Badge {
	if badged, ok := t.Content.(interface{ Badge(*Host) Badge }); ok {
		return badged.Badge(h)
	}
	return Badge{}
}
