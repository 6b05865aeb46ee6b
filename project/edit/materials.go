package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/document"
	"plinth/project/internal/store"
)

// EditMaterial selects nothing, and makes a shared material what the inspector shows until something is selected.
func (d *Document) EditMaterial(id asset.ID) {
	d.Select()
	d.selection.material = id
}

// EditedMaterial returns that material, or "".
func (d *Document) EditedMaterial() asset.ID { return d.selection.material }

// SetMaterial gives a field of a shared material a value.
func SetMaterial(id asset.ID, p schema.Path, v schema.Value) Op {
	return Op{"Set " + p.Label(), func(e *Edit) error {
		return e.alterMaterial(id, func(data schema.Data) error { return p.Set(data, v) })
	}}
}

func (e *Edit) alterMaterial(id asset.ID, change func(schema.Data) error) error {
	w := e.doc.Source().workspace
	f, ok := e.Assets.File(id)
	if !ok || f.Kind != asset.MaterialKind {
		return fmt.Errorf("the project has no material %s", e.Assets.Path(id))
	}
	d, err := w.store.Open(f.Path)
	if err != nil {
		return err
	}
	if e.doc.running {
		d = w.play.shadowOf(d)
	}
	file, err := decodeMaterial(d)
	if err != nil {
		return err
	}
	if err := change(file.Material); err != nil {
		return err
	}
	e.subject = asset.Stem(f.Path)
	return e.batch.Rewrite(d, file.Encode(e.Assets.Path))
}

func decodeMaterial(d *store.Document) (*content.MaterialFile, error) {
	text, err := d.Text()
	if err != nil {
		return nil, err
	}
	return content.DecodeMaterial(d.Path(), text)
}

// shownMaterial is a document after some number of edits.
type shownMaterial struct {
	id       asset.ID
	material *asset.SharedMaterial
	edits    int
}

// showMaterials gives the library the unsaved materials, and those of a running level. A nil Workspace is ignored.
func (w *Workspace) showMaterials() {
	if w == nil {
		return
	}
	documents := w.store.Documents()
	if w.play != nil {
		for _, s := range w.play.shadows {
			s.running.FollowSource(s.source)
		}
		documents = slices.Concat(documents, w.play.store.Documents())
	}
	shown, drafts := map[*store.Document]shownMaterial{}, map[asset.ID]*asset.SharedMaterial{}
	for _, d := range documents {
		if d.Kind != document.Material || !d.Unsaved() {
			continue
		}
		entry := w.Project.Catalog().At(d.Path())
		if entry == nil {
			continue
		}
		m, known := w.files.materials[d]
		if !known || m.edits != d.Edits() || m.id != entry.Meta.ID {
			file, err := decodeMaterial(d)
			if err != nil { // no step leaves one that is not valid
				continue
			}
			m = shownMaterial{entry.Meta.ID, file.Material, d.Edits()}
		}
		shown[d], drafts[m.id] = m, m.material
	}
	if !maps.Equal(shown, w.files.materials) {
		w.files.materials = shown
		w.Project.Assets.SetDrafts(drafts)
		w.FollowAssets()
	}
}

// NewMaterial writes a shared material at once, and returns its path. It looks like the active entity's own Material, if there is one.
func (w *Workspace) NewMaterial(typed string) (string, error) {
	if content.KindOf(typed) != asset.MaterialKind {
		typed += content.MaterialSuffix
	}
	file := content.MaterialFile{Material: component.SharedMaterialType.New().(*asset.SharedMaterial)}
	if d := w.Current; d != nil && len(d.Tops()) > 0 {
		if own := scene.Get[component.Material](d.Scene.At(d.Selection().Active)); own != nil {
			shared, _ := w.Project.Assets.Material(own.Shared) // without it, the entity's own fields will do
			file.Material = cmp.Or(shared, own.Share())
		}
	}
	return w.newFile("New material", typed, file.Encode(w.Project.Assets.Path))
}
