package edit

import (
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/folder"
)

// definitions is the components that the project's designers define.
type definitions struct {
	inForce   *content.Definitions
	onDisk    folder.DefinitionFiles
	unsaved   map[string]redefinition          // by path, shared materials too
	materials map[string]*asset.SharedMaterial // the unsaved ones, by their text
	note      string                           // unsaved, for the journal
	in        *Document                        // whose journal holds that
}

// Definitions returns the project's definitions, as they will be once it is saved.
func (w *Workspace) Definitions() *content.Definitions { return w.defined.inForce }

// followDefinitions reads the files again, unless there is a running level or a drag, whose types must stay.
func (w *Workspace) followDefinitions() {
	if w.play != nil || slices.ContainsFunc(w.open, (*Document).Dragging) {
		return
	}
	w.defined.onDisk = w.folder.ReadDefinitions()
	if w.applyDefinitions() {
		w.log.Info("Reloaded the project's own components, which have changed on disk")
	}
	w.noteAll()
}

// applyDefinitions puts the files in force, with the unsaved changes, and reports whether any type has changed.
func (w *Workspace) applyDefinitions() (changed bool) {
	all, before := &w.defined, w.defined.inForce
	texts := maps.Clone(all.onDisk.Texts)
	defer w.showMaterials(draft{})
	for path, r := range all.unsaved {
		switch {
		case r.text == r.base || r.text != "" && w.textOnDisk(path) == r.text:
			delete(all.unsaved, path)
		case content.KindOf(path) == asset.MaterialKind:
		case texts[path] == content.DefinitionText{Text: r.text}:
			delete(all.unsaved, path)
		case r.text == "":
			delete(texts, path)
		default:
			texts[path] = content.DefinitionText{Text: r.text}
		}
	}
	next := w.folder.NextDefinitions(before, texts)
	all.inForce, all.note = next, encodeRedefinitions(all.unsaved)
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
	for _, d := range slices.Concat(w.open, w.deleted) {
		d.retype(r)
	}
	w.prefabs.SetTypes(next.Types)
	for _, d := range slices.Concat(w.open, w.deleted) {
		d.refreshInstances(true) // overrides may have come to fit, or ceased to
		d.epoch += len(w.prefabs.origins)
	}
	return true
}

// retype moves all the records that the document holds to other types. That is no edit: their files would read the same.
func (d *Document) retype(r *scene.Retyper) {
	d.Scene.Retype(r)
	d.saved = r.Snapshot(d.saved)
	for i := range d.history.steps {
		s := &d.history.steps[i]
		s.patch, s.before, s.after = r.Patch(s.patch), d.retyped(s.before), d.retyped(s.after)
	}
	d.selection.replace(d.retyped(d.Selection()))
	d.World.Follow(d.Scene.Changes())
	d.selection.follow(d, false)
	if d.countUnsaved(); d.changes != nil {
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

// textOnDisk returns a definition's file as it was last read, or a material's as it is; "" if there is none.
func (w *Workspace) textOnDisk(path string) string {
	if content.KindOf(path) == asset.MaterialKind {
		text, _ := w.folder.ReadText(path) // saving reports what is wrong
		return text
	}
	return w.defined.onDisk.Texts[path].Text
}
