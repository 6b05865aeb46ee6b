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
	"plinth/project/internal/store"
)

// EditAsset selects nothing, and makes a document under assets/, such as a shared material, what the inspector shows until something is selected.
func (d *Document) EditAsset(id asset.ID) {
	d.Select()
	d.selection.asset = id
}

// EditedAsset returns that document, or "".
func (d *Document) EditedAsset() asset.ID { return d.selection.asset }

// SetAssetField gives a field of such a document a value.
func SetAssetField(id asset.ID, p schema.Path, v schema.Value) Op {
	return Op{"Set " + p.Label(), func(e *Edit) error {
		return e.alterAsset(id, func(data schema.Data) error { return p.Set(data, v) })
	}}
}

func (e *Edit) alterAsset(id asset.ID, change func(schema.Data) error) error {
	w := e.doc.Source().workspace
	f, ok := e.Assets.File(id)
	if !ok || !f.Document {
		return fmt.Errorf("the project has no document %s", e.Assets.Path(id))
	}
	d, err := w.store.Open(f.Path)
	if err != nil {
		return err
	}
	if e.doc.running {
		d = w.play.shadowOf(d)
	}
	file, err := decodeAsset(d)
	if err != nil {
		return err
	}
	if err := change(file.Data); err != nil {
		return err
	}
	e.subject = asset.Stem(f.Path)
	return e.batch.Rewrite(d, file.Encode(e.Assets.Path))
}

func decodeAsset(d *store.Document) (*content.DocumentFile, error) {
	text, err := d.Text()
	if err != nil {
		return nil, err
	}
	return d.Kind.Asset.Decode(d.Path(), text)
}

// draft is a document after some number of edits.
type draft struct {
	id    asset.ID
	data  schema.Data
	edits int
}

// showDrafts gives the library the unsaved documents that are assets, and those of a running level. A nil Workspace is ignored.
func (w *Workspace) showDrafts() {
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
	shown, drafts := map[*store.Document]draft{}, map[asset.ID]schema.Data{}
	for _, d := range documents {
		if d.Kind.Asset == nil || !d.Unsaved() {
			continue
		}
		entry := w.Project.Catalog().At(d.Path())
		if entry == nil {
			continue
		}
		m, known := w.files.drafts[d]
		if !known || m.edits != d.Edits() || m.id != entry.Meta.ID {
			file, err := decodeAsset(d)
			if err != nil { // no step leaves one that is not valid
				continue
			}
			m = draft{entry.Meta.ID, file.Data, d.Edits()}
		}
		shown[d], drafts[m.id] = m, m.data
	}
	if !maps.Equal(shown, w.files.drafts) {
		w.files.drafts = shown
		w.Project.Assets.SetDrafts(drafts)
		w.FollowAssets()
	}
}

// NewDocument writes a document under assets/ at once, as an undo step, and returns its path.
// A material looks like the active entity's own Material, if there is one.
func (w *Workspace) NewDocument(kind *content.DocumentKind, typed string) (string, error) {
	if content.KindOf(typed) != kind.Kind {
		typed += kind.Suffix()
	}
	file := kind.New()
	if d := w.Current; kind == content.Materials && d != nil && len(d.Tops()) > 0 {
		if own := scene.Get[component.Material](d.Scene.At(d.Selection().Active)); own != nil {
			shared, _ := w.Project.Assets.Material(own.Shared) // without it, the entity's own fields will do
			file.Data = cmp.Or(shared, own.Share())
		}
	}
	return w.newFile("New "+string(kind.Kind), typed, file.Encode(w.Project.Assets.Path))
}
