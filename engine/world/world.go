// Package world is what runs and is drawn. A World is derived from a Scene and
// follows its patches, at a cost in proportion to the patch: world transforms,
// inherited flags, render objects and the trees that find them. Its arrays are
// indexed by the scene's slots. It touches no GPU, so picking needs no display.
package world

import (
	"slices"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Flags are an entity's states, each of which its descendants inherit.
type Flags uint8

// The flags.
const (
	Hidden    Flags = 1 << iota // not visible, as saved in the scene
	Locked                      // clicks go through it
	Concealed                   // hidden for this user only

	inherited       = Hidden | Locked | Concealed
	veiled    Flags = 1 << 3 // it is Concealed in a way that its descendants are too
	moved     Flags = 1 << 6 // its matrix or flags are out of date
	turned    Flags = 1 << 5 // so are its axes, and not only its origin
	restyled  Flags = 1 << 7 // its render objects are out of date
)

// reach is the largest size or distance that is drawn; float32 must hold it.
const reach = 1e30

// World belongs to one goroutine.
type World struct {
	Scene  *scene.Scene
	Assets *asset.Library
	System System
	Debug  debugdraw.Buffer // the scene's own debug buffer

	matrices  paged[geom.Affine]
	entities  []entity
	concealed scene.Set
	layers    layers
	objects   objects
	previews  *previews // nil unless they are shown
	markers   bvh.Tree  // the origins of visible entities, where they have no geometry or more than geometry
	faces     *sync.Map // a mesh's tree of faces, which a task may ask for
	members   map[*schema.Type][]Member
	used      []*schema.Type // what any entity has had since the last Reload
	figures   map[scene.Slot]*figure
	swarms    []*Swarm // by slot
	motion    int
	ranks     []int32 // empty until they are asked for
	shadows   Shadows // nil until they are
	live      *live   // nil unless it runs
	feeds     []*Feed
	version   int
}

type entity struct {
	object int32 // the first of its render objects, or 0
	flags  Flags
	marked bool // is in markers
}

// New builds the world of a scene, and loads the models that it shows.
func New(s *scene.Scene, assets *asset.Library) *World {
	w := &World{Scene: s, Assets: assets, System: newSystem(), faces: new(sync.Map), figures: map[scene.Slot]*figure{}, layers: layers{states: map[string]Flags{}}}
	w.Reload()
	return w
}

// Reload builds everything again, for when the assets have changed.
func (w *World) Reload() {
	n := w.Scene.Slots()
	w.entities, w.members, w.used = make([]entity, n), map[*schema.Type][]Member{}, nil
	if w.live != nil {
		w.live.grow(n)
	}
	w.matrices.grow(n)
	w.ranks, w.shadows = nil, nil
	for _, f := range w.feeds {
		f.fill(w)
	}
	fresh := newWardrobe(w.Assets)
	if old := w.objects.wardrobe; old != nil {
		fresh.succeed(&old.workshop)
	}
	*w.Matrix(scene.Root), w.markers, w.objects = geom.Identity(), bvh.Tree{}, objects{wardrobe: fresh}
	if w.previews != nil {
		w.previews = newPreviews(w.objects.wardrobe)
	}
	w.layers.members = map[string]int{}
	for slot, e := range w.Scene.All() {
		w.entities[slot].flags = restyled | turned
		w.layers.count(nil, e)
		w.noteUse(e)
	}
	w.objects.tree.Expect(n)
	for slot := range w.Scene.Children(scene.Root) {
		w.update(slot, true)
	}
	w.commit()
}

// Version changes whenever the world does.
func (w *World) Version() int { return w.version }

// Matrix maps an entity's space into the world. It is valid until the next change.
func (w *World) Matrix(slot scene.Slot) *geom.Affine { return w.matrices.at(int32(slot)) }

// Flags returns an entity's own and inherited states.
func (w *World) Flags(slot scene.Slot) Flags { return w.entities[slot].flags & inherited }

// Context returns what the components of an entity need to be read.
func (w *World) Context(slot scene.Slot) scene.Context {
	return scene.Context{Scene: w.Scene, Entity: w.Entity(slot), Assets: w.Assets, Figure: w.Figure(slot)}
}

// Concealed returns the entities that this user has hidden, without their descendants.
func (w *World) Concealed() *scene.Set { return &w.concealed }

// Conceal hides entities from this user, or shows them again. It changes no record.
func (w *World) Conceal(slots []scene.Slot, hide bool) {
	for _, slot := range slots {
		if w.concealed.Put(slot, hide) && w.Scene.At(slot) != nil {
			w.entities[slot].flags |= moved
		}
	}
	for _, slot := range slots {
		w.refresh(slot)
	}
	w.commit()
}

// Follow catches up with a patch that the scene has taken.
func (w *World) Follow(p scene.Patch) {
	if more := w.Scene.Slots() - len(w.entities); more > 0 {
		w.matrices.grow(w.Scene.Slots())
		w.entities = slices.Grow(w.entities, more)[:w.Scene.Slots()]
	}
	if w.live != nil {
		w.live.grow(w.Scene.Slots())
		w.live.grip.follow(w.Scene.Open(), p)
		for _, c := range p {
			w.live.follow(c)
		}
	}
	w.followMembers(p)
	w.objects.tree.Expect(len(p))
	for _, c := range p {
		state, a, b := &w.entities[c.Slot], c.Before, c.After
		if a == nil || b != nil && (a.Parent != b.Parent || a.Order != b.Order) {
			w.ranks = w.ranks[:0]
		}
		if c.Slot != scene.Root && (a == nil || b == nil || !a.SharesComponents(b)) {
			w.noteUse(b)
			if w.layers.count(a, b) {
				state.flags |= moved
			}
		}
		switch {
		case c.Slot == scene.Root:
		case b == nil:
			w.objects.drop(state)
			w.previews.drop(c.Slot)
			w.mark(c.Slot, false)
			w.tell(c.Slot)
			delete(w.figures, c.Slot)
			state.flags = 0
		case a == nil:
			state.flags |= moved | turned | restyled
		default:
			if x, y := &a.Transform, &b.Transform; x.Rotation != y.Rotation || x.Scale != y.Scale || a.Parent != b.Parent {
				state.flags |= moved | turned
			} else if x.Position != y.Position || a.Hidden != b.Hidden || a.Locked != b.Locked {
				state.flags |= moved
			}
			if !a.SharesComponents(b) || mayChangePart(a, b) {
				state.flags |= restyled
			}
		}
	}
	for _, c := range p {
		w.refresh(c.Slot)
	}
	w.commit()
}

func (w *World) commit() {
	w.objects.tree.Commit()
	w.markers.Commit()
	if w.previews != nil {
		w.previews.tree.Commit()
	}
	w.objects.batches.sweep()
	w.objects.sweep(func(m *mesh.Mesh) { w.faces.Delete(m) })
	w.version++
}

// refresh brings one entity up to date, unless an ancestor is still to do so.
func (w *World) refresh(slot scene.Slot) {
	flags := w.entities[slot].flags
	if flags&(moved|restyled) == 0 {
		return
	}
	for above := w.Scene.Parent(slot); above != scene.Root; above = w.Scene.Parent(above) {
		if w.entities[above].flags&moved != 0 {
			return
		}
	}
	if flags&moved != 0 {
		w.update(slot, false)
	} else {
		w.entities[slot].flags &= inherited | veiled
		w.present(slot, true, false)
	}
}

// update recomputes an entity and its descendants, parents first.
func (w *World) update(slot scene.Slot, parentTurned bool) {
	e, parent, state := w.Scene.At(slot), w.Scene.Parent(slot), &w.entities[slot]
	old := state.flags
	turn := parentTurned || old&turned != 0
	if turn {
		local := w.Local(slot).Matrix()
		*w.Matrix(slot) = w.Matrix(parent).Mul(&local)
	} else {
		w.Matrix(slot).Origin = w.Matrix(parent).Point(w.Local(slot).Position)
	}
	state.flags = w.userFlags(slot, e, w.entities[parent].flags)
	if e.Hidden {
		state.flags |= Hidden
	}
	if e.Locked {
		state.flags |= Locked
	}
	w.present(slot, old&restyled != 0 || (old^state.flags)&Hidden != 0, true)
	for child := range w.Scene.Children(slot) {
		w.update(child, turn)
	}
}

func (w *World) mark(slot scene.Slot, marked bool) {
	origin := w.Matrix(slot).Origin
	switch marked = marked && w.Matrix(slot).Within(reach); {
	case marked:
		w.markers.Set(int32(slot), &geom.Box{Min: origin, Max: origin})
	case w.entities[slot].marked:
		w.markers.Remove(int32(slot))
	}
	w.entities[slot].marked = marked
}
