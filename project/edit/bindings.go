package edit

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"plinth/engine/input"
)

// rebinding is the unsaved changes to the project's input bindings, by action. Nil takes one out of the file.
type rebinding struct {
	actions map[string]*[]input.Control
	in      *Document // whose journal holds them
}

// Bindings returns the project's own input bindings, as they will be once it is saved.
func (w *Workspace) Bindings() input.Bindings { return w.rebound.onto(w.Project.Info.Input) }

func (r rebinding) onto(saved input.Bindings) input.Bindings {
	all := input.Bindings{}
	maps.Copy(all, saved)
	for action, controls := range r.actions {
		if delete(all, action); controls != nil {
			all[action] = *controls
		}
	}
	return all
}

func (w *Workspace) bindingsUnsaved() bool {
	return len(w.rebound.actions) > 0 && !maps.EqualFunc(w.Bindings(), w.Project.Info.Input, slices.Equal)
}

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
	var old *[]input.Control
	if had, ok := w.Bindings()[action]; ok {
		old = &had
	}
	if old == controls || old != nil && controls != nil && slices.Equal(*old, *controls) {
		return nil
	}
	d := w.Current
	return w.record(step{label: "Bind " + action, outside: func(undo bool) error {
		if w.rebound.in = d; w.rebound.actions == nil {
			w.rebound.actions = map[string]*[]input.Control{}
		}
		w.rebound.actions[action] = map[bool]*[]input.Control{false: controls, true: old}[undo]
		return nil
	}})
}

func (w *Workspace) saveBindings() error {
	if !w.bindingsUnsaved() {
		w.rebound = rebinding{}
		return nil
	}
	err := w.folder.SetBindings(w.rebound.onto)
	if err == nil {
		w.rebound = rebinding{}
	}
	return err
}

// reboundText is the unsaved bindings for a document's journal, or "".
func (d *Document) reboundText() string {
	if w := d.workspace; w.rebound.in == d && w.bindingsUnsaved() {
		text, _ := json.Marshal(w.rebound.actions, json.Deterministic(true)) // it is all valid text
		return string(text)
	}
	return ""
}

func (w *Workspace) recoverBindings(text string) error {
	var actions map[string]*[]input.Control
	if text == "" {
		return nil
	} else if err := json.Unmarshal([]byte(text), &actions); err != nil {
		return err
	}
	for _, action := range slices.Sorted(maps.Keys(actions)) {
		if err := w.Bind(action, actions[action]); err != nil {
			return err
		}
	}
	return nil
}
