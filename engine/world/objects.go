package world

import (
	"maps"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Object is a render object: one mesh of one entity, where it stands.
type Object struct {
	Rows     [3][4]float32 // of the matrix from the mesh into the world
	Color    geom.Color
	Batch    int32 // into World.Batches
	Slot     scene.Slot
	Mirrored bool

	concealed bool
	frame     uint16 // among a flat piece's regions
	next      int32  // the entity's next object, or 0
	piece     *piece
}

// objects manages the render objects of all visible entities.
type objects struct {
	all       paged[Object] // 0 is none
	highest   int32
	free      []int32
	tree      bvh.Tree
	triangles int
	*wardrobe
}

// wardrobe is what the objects and the previews of a world share.
type wardrobe struct {
	assets  *asset.Library
	looks   map[component.Model]*look
	held    map[asset.ID]bool // the other assets that batches and looks were made from
	shared  map[asset.ID]*component.Material
	nothing look
	byName  map[namedPart]*look // for the parts that their models lack
	batches batches
	workshop
}

func newWardrobe(assets *asset.Library) *wardrobe {
	return &wardrobe{assets, map[component.Model]*look{}, map[asset.ID]bool{}, map[asset.ID]*component.Material{}, look{bounds: geom.EmptyBox()}, map[namedPart]*look{}, newBatches(), newWorkshop()}
}

func (o *wardrobe) clone() *wardrobe {
	return &wardrobe{o.assets, maps.Clone(o.looks), maps.Clone(o.held), maps.Clone(o.shared), o.nothing, maps.Clone(o.byName), o.batches.clone(), o.workshop.clone()}
}

// Triangles counts the triangles of all visible entities.
func (w *World) Triangles() int { return w.objects.triangles }

// present brings an entity's render objects and marker up to date.
func (w *World) present(slot scene.Slot, restyle, place bool) {
	e, state, o := w.Scene.At(slot), &w.entities[slot], &w.objects
	if w.tell(slot); restyle {
		w.pose(slot)
	}
	if state.flags&Hidden != 0 {
		o.drop(state)
		w.previews.drop(slot)
		w.mark(slot, false)
		return
	}
	if restyle || w.outgrown(slot) {
		place = o.dress(slot, state, w.lookOf(e, slot), scene.Get[component.Material](e)) || place
		place = w.attach(slot) || place
	}
	for i := state.object; place && i != 0; i = o.all.at(i).next {
		o.all.at(i).concealed = state.flags&Concealed != 0
		o.place(i, w.Matrix(slot))
	}
	marked := state.object == 0
	for _, c := range e.Components {
		if c.Type != component.ModelType && c.Type != component.MaterialType {
			if c.Type == component.TextType || c.Type == component.ImageType { // its place is on the screen
				marked = false
				break
			}
			_, sketches := c.Data.(component.Sketcher)
			_, aids := c.Data.(component.Aid)
			marked = marked || sketches || aids || c.Type.HasLinks()
		}
	}
	if marked || state.marked {
		w.mark(slot, marked)
		w.preview(slot)
	}
}

// previews is the aids, and the models that definitions give to entities without one. They
// have a tree of their own, so that nothing takes them for a part of the level.
type previews struct {
	objects
	shown map[scene.Slot]*entity
}

func newPreviews(shared *wardrobe) *previews {
	return &previews{objects{wardrobe: shared}, map[scene.Slot]*entity{}}
}

// ShowPreviews makes the world keep them from now on, which its forks do not.
func (w *World) ShowPreviews() {
	w.previews = newPreviews(w.objects.wardrobe)
	for slot, state := range w.entities {
		if state.marked {
			w.preview(scene.Slot(slot))
		}
	}
	w.commit()
}

// preview brings that of a visible entity up to date.
func (w *World) preview(slot scene.Slot) {
	p := w.previews
	l, paint := w.previewOf(w.Scene.At(slot))
	if l == nil {
		p.drop(slot)
		return
	}
	if p.shown[slot] == nil {
		p.shown[slot] = new(entity)
	}
	p.dress(slot, p.shown[slot], l, paint)
	for i := p.shown[slot].object; i != 0; i = p.all.at(i).next {
		p.all.at(i).concealed = w.entities[slot].flags&Concealed != 0
		p.place(i, w.Matrix(slot))
	}
}

func (p *previews) drop(slot scene.Slot) {
	if p != nil && p.shown[slot] != nil {
		p.objects.drop(p.shown[slot])
		delete(p.shown, slot)
	}
}

// Previews is like Visible for the preview models.
func (w *World) Previews(f *geom.Frustum, visit func(*Object) bool) {
	if p := w.previews; p != nil {
		p.tree.Frustum(f, func(i int32, _ bool) bool { return p.all.at(i).concealed || visit(p.all.at(i)) })
	}
}

// TouchingPreviews is like Touching for them.
func (w *World) TouchingPreviews(f *geom.Frustum, visit func(scene.Slot)) {
	w.Previews(f, func(o *Object) bool {
		if w.touches(o, f) {
			visit(o.Slot)
		}
		return true
	})
}

// PickPreview is like Raycast for them. It returns scene.Root if it meets none.
func (w *World) PickPreview(r geom.Ray, limit float64, accept func(scene.Slot) bool) (found scene.Slot) {
	if p := w.previews; p != nil {
		p.tree.Ray(r, limit, func(i int32) float64 {
			if o := p.all.at(i); !o.concealed && o.piece.Mesh.Mode == mesh.Triangles && accept(o.Slot) {
				if distance, _, ok := w.cross(o, r, limit); ok {
					found, limit = o.Slot, distance
				}
			}
			return limit
		})
	}
	return found
}

// dress gives an entity one object for each piece of a look, and reports whether they are new.
func (o *objects) dress(slot scene.Slot, state *entity, l *look, override *component.Material) (fresh bool) {
	old := o.worn(state)
	switch fresh = old != l; {
	case !fresh:
	case old != nil && len(old.pieces) == len(l.pieces): // the objects keep their places in the tree
		o.wear(old, -1)
		o.wear(l, 1)
		for i, n := state.object, 0; i != 0; i, n = o.all.at(i).next, n+1 {
			o.triangles += l.pieces[n].Mesh.TriangleCount() - old.pieces[n].Mesh.TriangleCount()
			o.all.at(i).piece = &l.pieces[n]
		}
	default:
		if o.drop(state); len(l.pieces) > 0 {
			o.wear(l, 1)
		}
		for i := len(l.pieces) - 1; i >= 0; i-- {
			state.object = o.add(Object{Slot: slot, Batch: -1, piece: &l.pieces[i], next: state.object})
		}
	}
	for i := state.object; i != 0; i = o.all.at(i).next {
		object := o.all.at(i)
		before := object.Batch
		object.Batch, object.Color = o.style(object.piece, override)
		if o.batches.objects[object.Batch]++; before >= 0 {
			o.batches.release(before)
		}
	}
	return fresh
}

func (o *objects) add(object Object) int32 {
	o.triangles += object.piece.Mesh.TriangleCount()
	if last := len(o.free) - 1; last >= 0 {
		i := o.free[last]
		*o.all.at(i), o.free = object, o.free[:last]
		return i
	}
	o.highest++
	o.all.grow(int(o.highest) + 1)
	*o.all.at(o.highest) = object
	return o.highest
}

func (o *objects) drop(state *entity) {
	o.forget(o, state)
	for i := state.object; i != 0; i = o.all.at(i).next {
		object := o.all.at(i)
		o.triangles -= object.piece.Mesh.TriangleCount()
		object.piece = nil
		o.tree.Remove(i)
		o.free = append(o.free, i)
	}
	state.object = 0
}

// forget stops counting an entity's objects among the users of their look and batches.
func (o *wardrobe) forget(in *objects, state *entity) {
	if l := in.worn(state); l != nil {
		o.wear(l, -1)
	}
	for i := state.object; i != 0; i = in.all.at(i).next {
		o.batches.release(in.all.at(i).Batch)
	}
}

func (object *Object) matrix(entity *geom.Affine) geom.Affine {
	if object.piece.inPlace {
		return *entity
	}
	return entity.Mul(&object.piece.Matrix)
}

func (o *objects) place(i int32, entity *geom.Affine) {
	var bounds geom.Box
	if o.all.at(i).stand(entity, &bounds) {
		o.tree.Set(i, &bounds)
	} else {
		o.tree.Remove(i)
	}
}

// stand puts an object where its entity is, and gives its bounds there. It reports false if that is out of reach.
func (object *Object) stand(entity *geom.Affine, bounds *geom.Box) bool {
	m := entity
	if !object.piece.inPlace {
		placed := entity.Mul(&object.piece.Matrix)
		m = &placed
	}
	*bounds = object.piece.bounds().Mapped(m)
	if size := bounds.Max[0] - bounds.Min[0] + bounds.Max[1] - bounds.Min[1] + bounds.Max[2] - bounds.Min[2]; !m.Within(reach) || !(size < reach) {
		return false
	}
	for row := range 3 {
		r := &object.Rows[row]
		r[0], r[1], r[2], r[3] = float32(m.Axes[0][row]), float32(m.Axes[1][row]), float32(m.Axes[2][row]), float32(m.Origin[row])
	}
	object.Mirrored = m.Det() < 0
	return true
}
