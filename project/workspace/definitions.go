package workspace

import (
	"maps"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
)

// Definitions is the components that the project defines.
type Definitions struct {
	w       *Workspace
	all     *content.Definitions
	onDisk  folder.DefinitionFiles
	waiting bool // for a running level to stop, whose types must stay
}

// All returns the project's definitions, as they will be once it is saved.
func (defs *Definitions) All() *content.Definitions { return defs.all }

// follow puts the files in force, with the unsaved changes, and reports whether any
// type has changed. It waits while there is a running level or a drag, whose types must stay.
func (defs *Definitions) follow() (changed bool) {
	before := defs.all
	defs.waiting = defs.w.play != nil || defs.w.dragging()
	if defs.waiting {
		return false
	}
	if defs.w.folder.DefinitionsTouched(defs.onDisk) {
		defs.onDisk = defs.w.folder.ReadDefinitions()
	}
	next := defs.w.folder.NextDefinitions(before, defs.texts())
	defs.all = next
	told := before.Warnings()
	for _, warning := range next.Warnings() {
		if !slices.Contains(told, warning) {
			defs.w.log.Warn(warning)
		}
	}
	if before.Types.Equal(next.Types) {
		return false
	}
	for _, c := range next.Files {
		for id, path := range c.Assets {
			defs.w.Project.Assets.Remember(id, path)
		}
	}
	r := scene.NewRetyper(next.Types)
	for _, d := range defs.w.all {
		edit.Managed{Document: d}.Retype(r)
	}
	defs.w.Prefabs.library.SetTypes(next.Types)
	for _, d := range defs.w.all {
		edit.Managed{Document: d}.RefreshInstances(true) // overrides may have come to fit, or ceased to
		if len(defs.w.Prefabs.origins) > 0 {
			storedOf(d).Outdate()
		}
	}
	return true
}

func (defs *Definitions) texts() map[string]content.DefinitionText {
	texts := maps.Clone(defs.onDisk.Texts)
	for _, d := range defs.w.store.Documents() {
		if d.Kind == document.Definition && d.Deleted() {
			delete(texts, d.File())
		}
	}
	for _, d := range defs.w.store.Documents() {
		if d.Kind != document.Definition || d.Deleted() || !d.Unsaved() {
			continue
		}
		if text, err := d.Text(); err == nil { // no step leaves one that is not valid
			texts[d.Path()] = content.DefinitionText{Text: string(text)}
		}
	}
	return texts
}
