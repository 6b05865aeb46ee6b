package workspace

import (
	"errors"
	"maps"
	"strings"
	"unicode/utf8"

	"plinth/engine/content"
	"plinth/engine/input"
	"plinth/project/internal/store"
)

// Bindings returns the project's own input bindings, as they will be once it is saved.
func (w *Workspace) Bindings() input.Bindings { return maps.Clone(w.shown.project.Input) }

// Bind sets the controls of an action, as an undo step. Nil gives it its default again, or removes it if it has none.
func (w *Workspace) Bind(action string, controls *[]input.Control) error {
	if strings.TrimSpace(action) == "" || !utf8.ValidString(action) {
		return errors.New("an action needs a name")
	}
	for _, name := range w.Bindings().WithDefaults().Names() {
		if strings.EqualFold(name, action) {
			action = name
		}
	}
	return w.record("Bind "+action, func(b *store.Batch) error {
		_, err := b.ChangeProject(func(p *content.Project) { p.Bind(action, controls) })
		return err
	})
}
