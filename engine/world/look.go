package world

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// look is the geometry of a Model or a Generator, shared by all entities that show it. Only its rig and its pieces' styles change.
type look struct {
	asset  asset.ID
	pieces []piece
	bounds geom.Box
	err    error
	model  *asset.Model // if it shows one of that model's scenes
	rig    *pose.Rig    // nil until it is posed
	made   *making      // nil for a model as it was loaded
}

type piece struct {
	asset.Piece
	shared  asset.ID        // as in [component.Piece]
	flat    *component.Flat // likewise
	inPlace bool            // Matrix changes nothing
	look    *look
	posed   *pose.Piece // in a figure's own copy
	styles  styles
}

func (l *look) add(p component.Piece) {
	l.pieces = append(l.pieces, piece{Piece: p.Piece, shared: p.Shared, flat: p.Flat, inPlace: p.Matrix == geom.Identity(), look: l})
	l.bounds.Join(p.Mesh.Bounds.Mapped(&p.Matrix))
}

func (l *look) rigged() *pose.Rig {
	if l.rig == nil {
		pieces := make([]asset.Piece, len(l.pieces))
		for i := range pieces {
			pieces[i] = l.pieces[i].Piece
		}
		l.rig = pose.NewRig(l.model, pieces)
	}
	return l.rig
}

// lookOf takes the Root as the slot of an entity that is not in the scene.
func (w *World) lookOf(e *scene.Entity, slot scene.Slot) *look {
	model := scene.Get[component.Model](e)
	if model == nil || model.Asset == "" {
		if c, ok := generatorOf(e, false); ok {
			return w.generated(c, slot)
		}
		return &w.objects.nothing
	}
	return w.modelLook(model, e)
}

// previewOf returns nil unless the entity shows a preview. A primitive is painted in its definition's colour.
func (w *World) previewOf(e *scene.Entity) (l *look, paint *component.Material) {
	if w.previews == nil {
		return nil, nil
	}
	if c, ok := generatorOf(e, true); ok {
		return w.generated(c, scene.Root), scene.Get[component.Material](e)
	}
	for _, c := range e.Components {
		if d, ok := c.Data.(*component.Defined); ok && d.Definition.Model != "" && w.lookOf(e, scene.Root) == &w.objects.nothing {
			if color := d.Definition.Color; color != (geom.Color{}) && asset.ID(d.Definition.Model).Builtin() {
				paint = component.MaterialType.New().(*component.Material)
				paint.Color = color
			}
			return w.lookNamed(d.Definition.Model), paint
		}
	}
	return nil, nil
}

// lookNamed takes a model's ID, path or name.
func (w *World) lookNamed(path string) *look {
	key := component.Model{Part: path} // no Model's look is kept without an asset
	found := w.objects.looks[key]
	if found == nil {
		if id, err := w.Assets.Locate(w.Assets.Path(asset.ID(path)), asset.ModelKind); err != nil {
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
	if _, whole := model.Roots(m.Part); whole {
		l.model = model
	}
	l.pieces = make([]piece, 0, len(pieces))
	for _, p := range pieces {
		l.add(component.Piece{Piece: p})
	}
	return l
}

// BoundsOf returns the box round an entity's own geometry, or its preview, in its space. It need not be in the scene.
func (w *World) BoundsOf(e *scene.Entity) geom.Box {
	if preview, _ := w.previewOf(e); preview != nil {
		return preview.bounds
	}
	slot := w.slotOf(e)
	l := w.lookOf(e, slot)
	if f := w.Figure(slot); f != nil && f.Rig == l.rig {
		return f.Bounds
	}
	return l.bounds
}

// slotOf returns the Root for an entity that the world has not yet followed.
func (w *World) slotOf(e *scene.Entity) scene.Slot {
	if slot := w.Scene.Slot(e.ID); int(slot) < len(w.entities) {
		return slot
	}
	return scene.Root
}

// Trouble says why an entity's geometry does not show, or is nil.
func (w *World) Trouble(slot scene.Slot) error { return w.lookOf(w.Scene.At(slot), slot).err }

// Troubles returns why models that were asked for, and what components make, do not show.
func (w *World) Troubles() (all []error) {
	for _, l := range w.objects.looks {
		if l.err != nil {
			all = append(all, l.err)
		}
	}
	for _, l := range w.objects.made {
		if l.err != nil {
			all = append(all, l.err)
		}
	}
	return all
}

// ImageTroubles says why images that an entity's components name, in fields of their own, do not show.
func (w *World) ImageTroubles(slot scene.Slot) (all []error) {
	for _, c := range w.Scene.At(slot).Components {
		if c.Type == component.ModelType {
			continue
		}
		for _, f := range c.Type.Fields() {
			if f.Kind == schema.Asset && f.Wants == string(asset.ImageKind) {
				if _, err := w.Assets.Texture(c.Type.Value(c.Data).Member(f).Asset()); err != nil {
					all = append(all, err)
				}
			}
		}
	}
	return all
}
