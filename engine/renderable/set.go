// Package renderable is what a World shows: its render objects, their batches and the bounding-volume
// trees that find them, its poses and its particles. It touches no GPU, so picking needs no display.
package renderable

import (
	"maps"
	"slices"
	"sync"
	"unsafe"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Reach is the largest size or distance that is drawn, in metres; float32 must hold it.
const Reach = 1e30

// Set is the render objects of one world's visible entities. It belongs to the world's goroutine, and tasks may read it.
type Set struct {
	Poses *Poses

	world    *world.World
	entities []entity // by slot
	objects  objects
	markers  bvh.Tree  // the origins of visible entities, where they have no geometry or more than geometry
	faces    *sync.Map // a mesh's tree of faces, which a task may ask for
	motion   int
	dimmed   scene.Set
	shadows  Shadows // nil until they are asked for

	substitutes map[scene.Slot]Substitute
}

type entity struct {
	object int32 // the first of its render objects, or 0
	marked bool  // is in markers
}

func init() {
	world.Register(func(w *world.World) world.Follower { return newSet(w, new(sync.Map)) })
	world.Register(func(w *world.World) world.Follower { return &Particles{world: w} })
}

func newSet(w *world.World, faces *sync.Map) *Set {
	s := &Set{world: w, faces: faces}
	s.Poses = &Poses{set: s, buffers: map[scene.Slot]*poseBuffers{}}
	return s
}

// Of returns the set of a world.
func Of(w *world.World) *Set {
	s, _ := world.Find[*Set](w) // every world has one
	return s
}

// Reset implements [world.Follower].
func (s *Set) Reset() {
	fresh := newMeshCache(s.world.Assets)
	if old := s.objects.meshCache; old != nil {
		fresh.inherit(&old.generatedCache)
	}
	s.entities, s.objects, s.markers, s.shadows = nil, objects{meshCache: fresh}, bvh.Tree{}, nil
	s.substitutes = map[scene.Slot]Substitute{}
}

// Begin implements [world.Batcher].
func (s *Set) Begin(changes int) {
	s.entities = append(s.entities, make([]entity, s.world.Scene.Slots()-len(s.entities))...)
	s.objects.tree.Expect(changes)
}

// Commit implements [world.Batcher].
func (s *Set) Commit() {
	s.objects.tree.Commit()
	s.markers.Commit()
	s.objects.batches.sweep()
	s.objects.sweep(func(m *mesh.Mesh) { s.faces.Delete(m) })
}

// Update implements [world.Updater].
func (s *Set) Update(slot scene.Slot, change world.Change) {
	e, state, flags := s.world.Scene.At(slot), &s.entities[slot], s.world.Flags(slot)
	restyle := change&world.Restyled != 0 || change&world.Renamed != 0 && findsPartByName(e)
	if e == nil {
		delete(s.Poses.buffers, slot)
	} else if restyle {
		s.Poses.update(slot)
	}
	if e == nil || flags&world.Hidden != 0 {
		s.objects.drop(state)
		s.mark(slot, false)
		return
	}
	place := change&world.Moved != 0
	if restyle || s.staleForScale(slot) {
		place = s.objects.assign(slot, state, s.prototypeOf(e, slot), scene.Get[component.Material](e), scene.Get[component.Appearance](e)) || place
		place = s.Poses.attach(slot) || place
	}
	if place {
		s.objects.placeAll(state, s.world.Matrix(slot), flags)
	}
	if marked := needsMarker(e, state.object != 0); marked || state.marked {
		s.mark(slot, marked)
	}
}

func needsMarker(e *scene.Entity, hasGeometry bool) bool {
	marked := !hasGeometry
	for _, c := range e.Components {
		if c.Type == component.ModelType || c.Type == component.MaterialType {
			continue
		}
		if c.Type == component.TextType || c.Type == component.ImageType { // its place is on the screen
			return false
		}
		_, sketches := c.Data.(component.Sketcher)
		_, aids := c.Data.(component.Aid)
		marked = marked || sketches || aids || c.Type.HasLinks()
	}
	return marked
}

func (s *Set) mark(slot scene.Slot, marked bool) {
	m := s.world.Matrix(slot)
	marked = marked && m.Within(Reach)
	if marked {
		s.markers.Set(int32(slot), &geom.Box{Min: m.Origin, Max: m.Origin})
	} else if s.entities[slot].marked {
		s.markers.Remove(int32(slot))
	}
	s.entities[slot].marked = marked
}

// Move implements [world.Mover].
func (s *Set) Move(slot scene.Slot, m *geom.Affine) bool {
	state, placed := s.entities[slot], true
	for i := state.object; i != 0; i = s.objects.all.At(i).next {
		var bounds geom.Box
		placed = s.objects.all.At(i).place(m, &bounds) && s.objects.tree.Nudge(i, &bounds) && placed
	}
	if state.marked || state.object == 0 && s.world.Flags(slot)&world.Hidden == 0 {
		placed = m.Within(Reach) && s.markers.Nudge(int32(slot), &geom.Box{Min: m.Origin, Max: m.Origin}) && placed
	}
	return placed
}

// RefitBranch implements [world.Mover].
func (s *Set) RefitBranch(branch int) {
	s.objects.tree.RefitBranch(branch)
	s.markers.RefitBranch(branch)
}

// RefitTop implements [world.Mover].
func (s *Set) RefitTop() {
	s.objects.tree.RefitTop()
	s.markers.RefitTop()
}

// Fork implements [world.Forker]. It copies arrays. Poses begin again from their start.
func (s *Set) Fork(into *world.World) (world.Follower, []scene.Slot) {
	f := newSet(into, s.faces)
	f.entities, f.markers, f.objects = slices.Clone(s.entities), s.markers.Clone(), s.objects.clone()
	f.substitutes = maps.Clone(s.substitutes)
	if p := ProxiesOf(s.world); p != nil { // which the fork lacks
		for _, shown := range p.shown {
			f.objects.release(&p.objects, shown)
		}
	}
	return f, slices.Sorted(maps.Keys(s.Poses.buffers))
}

// Bytes implements [world.Sizer].
func (s *Set) Bytes() int {
	return len(s.entities)*int(unsafe.Sizeof(entity{})) + s.objects.all.Bytes() + s.objects.tree.Bytes() + s.markers.Bytes()
}

// FillContext implements [world.ContextFiller].
func (s *Set) FillContext(slot scene.Slot, c scene.Context) scene.Context {
	c.Pose = s.Poses.Current(slot)
	return c
}
