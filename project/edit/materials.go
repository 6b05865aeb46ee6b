package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// A material's unsaved text is kept, journalled and saved with the definitions'.

// draft is what an edit makes of a shared material.
type draft struct {
	id       asset.ID
	material *asset.SharedMaterial
}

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
	w := e.doc.workspace
	if e.doc.running {
		return errors.New("a shared material cannot be changed during play; stop first")
	}
	if e.draft.id == "" {
		_, file, _, err := w.materialFile(id)
		if err != nil {
			return err
		}
		e.draft = draft{id, file.Material}
	}
	return change(e.draft.material)
}

// materialFile reads a material as it will be once it is saved.
func (w *Workspace) materialFile(id asset.ID) (path string, file *content.MaterialFile, text string, err error) {
	f, ok := w.Project.Assets.File(id)
	if !ok || f.Kind != asset.MaterialKind {
		return "", nil, "", fmt.Errorf("the project has no material %s", w.Project.Assets.Path(id))
	}
	if r, unsaved := w.defined.unsaved[f.Path]; unsaved {
		text = r.text
	} else if text, err = w.folder.ReadText(f.Path); err != nil {
		return "", nil, "", err
	}
	file, err = content.DecodeMaterial(f.Path, []byte(text))
	return f.Path, file, text, err
}

// showMaterials gives the library the unsaved materials, and one that is being dragged unless its ID is empty.
func (w *Workspace) showMaterials(dragged draft) {
	all, drafts := &w.defined, map[asset.ID]*asset.SharedMaterial{}
	decoded := map[string]*asset.SharedMaterial{}
	for path, r := range all.unsaved {
		e := w.Project.Catalog().At(path)
		if e == nil || e.Kind() != asset.MaterialKind {
			continue
		}
		if decoded[r.text] = all.materials[r.text]; decoded[r.text] == nil {
			if file, err := content.DecodeMaterial(path, []byte(r.text)); err == nil { // a journal's may be damaged
				decoded[r.text] = file.Material
			}
		}
		drafts[e.Meta.ID] = decoded[r.text]
	}
	if all.materials = decoded; dragged.id != "" {
		f, _ := w.Project.Assets.File(dragged.id)
		drafts[f.ID] = dragged.material
	}
	maps.DeleteFunc(drafts, func(_ asset.ID, m *asset.SharedMaterial) bool { return m == nil })
	w.Project.Assets.SetDrafts(drafts)
	w.FollowAssets()
}

// keepMaterial makes a draft an undo step, unless it changes nothing.
func (w *Workspace) keepMaterial(label string, d draft) error {
	defer w.showMaterials(draft{})
	path, file, before, err := w.materialFile(d.id)
	if err != nil || component.SharedMaterialType.Equal(file.Material, d.material) {
		return err
	}
	file.Material = d.material
	where := func() string { return w.Project.Assets.Path(d.id) } // it may be moved before this is undone
	return w.rewrite(label+" · "+asset.Stem(path), where, before, string(file.Encode(w.Project.Assets.Path)))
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
	return w.createAsset(typed, func(name string) error { return w.folder.NewFile(name, file.Encode(w.Project.Assets.Path)) })
}
