package workspace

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
	"plinth/project/edit"
	"plinth/project/internal/store"
)

// alterAsset is [edit.Owner.AlterAsset], on the document itself or during play on its running copy.
func alterAsset(w *Workspace, e *edit.Edit, id asset.ID, change func(schema.Data) error) error {
	f, ok := e.Assets.File(id)
	if !ok || !f.Document {
		return fmt.Errorf("the project has no document %s", e.Assets.Path(id))
	}
	d, err := w.store.Open(f.Path)
	if err != nil {
		return err
	}
	if e.Document().Running() {
		d = w.play.copyOf(d)
	}
	file, err := decodeAsset(d)
	if err != nil {
		return err
	}
	if err := change(file.Data); err != nil {
		return err
	}
	e.NameSubject(asset.Stem(f.Path))
	return e.Batch().Rewrite(d, file.Encode(e.Assets.Path))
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

// showDrafts gives the library the unsaved documents that are assets, and those of a running level.
func (a *AssetFiles) showDrafts() {
	documents := a.w.store.Documents()
	if a.w.play != nil {
		for _, s := range a.w.play.copies {
			s.running.FollowSource(s.source)
		}
		documents = slices.Concat(documents, a.w.play.store.Documents())
	}
	shown, drafts := map[*store.Document]draft{}, map[asset.ID]schema.Data{}
	for _, d := range documents {
		if d.Kind.Asset == nil || !d.Unsaved() {
			continue
		}
		entry := a.w.Project.Catalog().At(d.Path())
		if entry == nil {
			continue
		}
		m, known := a.drafts[d]
		if !known || m.edits != d.Edits() || m.id != entry.Meta.ID {
			file, err := decodeAsset(d)
			if err != nil { // no step leaves one that is not valid
				continue
			}
			m = draft{entry.Meta.ID, file.Data, d.Edits()}
		}
		shown[d], drafts[m.id] = m, m.data
	}
	if !maps.Equal(shown, a.drafts) {
		a.drafts = shown
		a.w.Project.Assets.SetDrafts(drafts)
		a.Follow()
	}
}

// NewDocument writes a document under assets/ at once, as an undo step, and returns its path.
// A material looks like the active entity's own Material, if there is one.
func (a *AssetFiles) NewDocument(kind *content.DocumentKind, typed string) (string, error) {
	if content.KindOf(typed) != kind.Kind {
		typed += kind.Suffix()
	}
	file := kind.New()
	if d := a.w.Current; kind == content.Materials && d != nil && len(d.Tops()) > 0 {
		if own := scene.Get[component.Material](d.Scene.At(d.Selection().Active)); own != nil {
			shared, _ := a.w.Project.Assets.Material(own.Shared) // without it, the entity's own fields will do
			file.Data = cmp.Or(shared, own.Share())
		}
	}
	return a.NewFile("New "+string(kind.Kind), typed, file.Encode(a.w.Project.Assets.Path), nil)
}
