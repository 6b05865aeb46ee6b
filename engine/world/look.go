package world

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Batch is what render objects must share to be one draw call.
type Batch struct {
	Mesh         *mesh.Mesh
	Material     asset.Material // without its colour, which is the object's
	VertexColors bool
	Shader       asset.ID // the project's own, or empty
}

// look is a Model component's geometry, shared by all entities that show it.
type look struct {
	asset  asset.ID
	pieces []piece
	bounds geom.Box
	err    error
}

type piece struct {
	asset.Piece
	inPlace bool     // Matrix changes nothing
	batches [5]int32 // one more than the index: of its own material, and of each kind that only colours it

	styled      *component.Material // the last of any other kind
	styledBatch int32
}

func (w *World) lookOf(e *scene.Entity) *look {
	model := scene.Get[component.Model](e)
	if model == nil || model.Asset == "" {
		return &w.objects.nothing
	}
	found := w.objects.looks[*model]
	if found == nil {
		found = newLook(w.Assets, model)
		w.objects.looks[*model] = found
	}
	return found
}

// previewOf returns nil unless the entity shows a preview. A primitive is painted in its definition's colour.
func (w *World) previewOf(e *scene.Entity) (l *look, paint *component.Material) {
	if w.previews == nil {
		return nil, nil
	}
	for _, c := range e.Components {
		if d, ok := c.Data.(*component.Defined); ok && d.Definition.Model != "" && w.lookOf(e) == &w.objects.nothing {
			if color := d.Definition.Color; color != (geom.Color{}) && asset.ID(d.Definition.Model).Builtin() {
				paint = component.MaterialType.New().(*component.Material)
				paint.Color = color
			}
			return w.lookNamed(d.Definition.Model), paint
		}
	}
	return nil, nil
}

func (w *World) lookNamed(path string) *look {
	key := component.Model{Part: path} // no Model's look is kept without an asset
	found := w.objects.looks[key]
	if found == nil {
		if id, err := w.Assets.Locate(path, asset.ModelKind); err != nil {
			found = &look{bounds: geom.EmptyBox(), err: err}
		} else {
			found = newLook(w.Assets, &component.Model{Asset: id})
		}
		w.objects.looks[key] = found
	}
	return found
}

// PreviewTrouble says why a definition's model does not show, or is nil.
func (w *World) PreviewTrouble(model string) error { return w.lookNamed(model).err }

func newLook(assets *asset.Library, m *component.Model) *look {
	l := &look{asset: m.Asset, bounds: geom.EmptyBox()}
	model, err := assets.Model(m.Asset)
	if err != nil {
		l.err = err
		return l
	}
	pieces, err := model.Pieces(m.Part)
	if err != nil {
		l.err = fmt.Errorf("%s: %w", assets.Path(m.Asset), err)
	}
	l.pieces = make([]piece, len(pieces))
	for i, p := range pieces {
		l.pieces[i] = piece{Piece: p, inPlace: p.Matrix == geom.Identity()}
		l.bounds.Join(p.Mesh.Bounds.Mapped(&p.Matrix))
	}
	return l
}

// BoundsOf returns the box round an entity's own geometry, or its preview, in its space. It need not be in the scene.
func (w *World) BoundsOf(e *scene.Entity) geom.Box {
	if preview, _ := w.previewOf(e); preview != nil {
		return preview.bounds
	}
	return w.lookOf(e).bounds
}

// Trouble says why an entity's model does not show, or is nil.
func (w *World) Trouble(slot scene.Slot) error { return w.lookOf(w.Scene.At(slot)).err }

// Troubles returns why models that were asked for do not show.
func (w *World) Troubles() (all []error) {
	for _, l := range w.objects.looks {
		if l.err != nil {
			all = append(all, l.err)
		}
	}
	return all
}

// style returns the batch and colour of a piece under an entity's Material, which may be nil.
func (o *wardrobe) style(p *piece, override *component.Material) (int32, geom.Color) {
	if override == nil {
		if p.batches[0] == 0 {
			p.batches[0] = o.number(Batch{Mesh: p.Mesh, Material: *p.Material, VertexColors: p.Mesh.Colors != nil})
		}
		return p.batches[0] - 1, p.Material.Color
	}
	if !override.OnlyColored() {
		if p.styled != override {
			o.images[override.Texture], o.images[override.NormalMap] = true, true
			p.styled, p.styledBatch = override, o.number(Batch{Mesh: p.Mesh, Material: override.Over(p.Material, o.assets), Shader: override.Shader})
		}
		return p.styledBatch - 1, override.Color
	}
	kind := 1
	if override.Unlit {
		kind++
	}
	if override.Color[3] < 255 {
		kind += 2
	}
	if p.batches[kind] == 0 {
		p.batches[kind] = o.number(Batch{Mesh: p.Mesh, Material: override.Over(p.Material, o.assets)})
	}
	return p.batches[kind] - 1, override.Color
}

// number returns one more than a batch's index.
func (o *wardrobe) number(b Batch) int32 {
	if b.Material.Color = (geom.Color{}); o.batchNumbers[b] == 0 {
		o.batches = append(o.batches, b)
		o.batchNumbers[b] = int32(len(o.batches))
	}
	return o.batchNumbers[b]
}
