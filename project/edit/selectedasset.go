package edit

import (
	"plinth/engine/asset"
	"plinth/engine/schema"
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
	return AlterAsset("Set "+p.Label(), id, func(data schema.Data) error { return p.Set(data, v) })
}

// AlterAsset hands change a copy of such a document.
func AlterAsset(label string, id asset.ID, change func(schema.Data) error) Op {
	return Op{label, func(e *Edit) error { return e.doc.owner.AlterAsset(e, id, change) }}
}
