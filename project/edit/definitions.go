package edit

import (
	"maps"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/document"
)

// Definitions returns the project's definitions, as they will be once it is saved.
func (w *Workspace) Definitions() *content.Definitions { return w.files.definitions }

// followDefinitions puts the files in force, with the unsaved changes, and reports whether any
// type has changed. It waits while there is a running level or a drag, whose types must stay.
func (w *Workspace) followDefinitions() (changed bool) {
	f, before := &w.files, w.files.definitions
	f.definitionsWaiting = w.play != nil || w.dragging()
	if f.definitionsWaiting {
		return false
	}
	if w.folder.DefinitionsTouched(f.definitionsOnDisk) {
		f.definitionsOnDisk = w.folder.ReadDefinitions()
	}
	next := w.folder.NextDefinitions(before, w.definitionTexts())
	f.definitions = next
	told := before.Warnings()
	for _, warning := range next.Warnings() {
		if !slices.Contains(told, warning) {
			w.log.Warn(warning)
		}
	}
	if before.Types.Equal(next.Types) {
		return false
	}
	for _, c := range next.Files {
		for id, path := range c.Assets {
			w.Project.Assets.Remember(id, path)
		}
	}
	r := scene.NewRetyper(next.Types)
	for _, d := range w.all {
		d.retype(r)
	}
	w.prefabs.SetTypes(next.Types)
	for _, d := range w.all {
		d.refreshInstances(true) // overrides may have come to fit, or ceased to
		if len(w.prefabs.origins) > 0 {
			d.stored.Outdate()
		}
	}
	return true
}

func (w *Workspace) definitionTexts() map[string]content.DefinitionText {
	texts := maps.Clone(w.files.definitionsOnDisk.Texts)
	for _, d := range w.store.Documents() {
		if d.Kind == document.Definition && d.Deleted() {
			delete(texts, d.File())
		}
	}
	for _, d := range w.store.Documents() {
		if d.Kind != document.Definition || d.Deleted() || !d.Unsaved() {
			continue
		}
		if text, err := d.Text(); err == nil { // no step leaves one that is not valid
			texts[d.Path()] = content.DefinitionText{Text: string(text)}
		}
	}
	return texts
}

// retype moves all the records that the document holds to other types. That is no edit: their files would read the same.
func (d *Document) retype(r *scene.Retyper) {
	selection := d.Selection()
	d.selection.replace(Selection{Slots: selection.Slots, Active: selection.Active})
	d.stored.Retype(r)
	d.selection.replace(d.retyped(selection))
	d.selection.follow(d, false)
	if d.changes != nil {
		d.compareWith(d.changes.Committed)
	}
}

// retyped keeps the selected handles if their component still has as many.
func (d *Document) retyped(s Selection) Selection {
	if s.Component == nil || !s.Component.Defined() {
		return s
	}
	if s.Component = d.Scene.Types().Find(s.Component.Name); s.Component != nil {
		if handled, ok := s.Component.New().(scene.Handled); ok && slices.Max(s.Handles) < len(handled.Handles(scene.Context{})) {
			return s
		}
	}
	return Selection{Slots: s.Slots, Active: s.Active}
}
