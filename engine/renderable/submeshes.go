package renderable

import (
	"cmp"
	"iter"

	"plinth/engine/asset"
	"plinth/engine/scene"
)

// Submeshes yields an entity's render objects in order, each with the submesh that it shows, at rest. The submesh's matrix is in
// the entity's space, and its material is not the one to go by: that is in the object's batch. A submesh never changes, and may be kept.
func (s *Set) Submeshes(slot scene.Slot) iter.Seq2[*asset.Submesh, *Object] {
	return func(yield func(*asset.Submesh, *Object) bool) {
		for i, n := s.entities[slot].object, 0; i != 0; i, n = s.objects.all.At(i).next, n+1 {
			if object := s.objects.all.At(i); !yield(&object.submesh.prototype.atRest()[n].Submesh, object) {
				return
			}
		}
	}
}

// Submeshes returns a copy of the prototype's, at rest.
func (l *Prototype) Submeshes() (all []asset.Submesh) {
	for _, sub := range l.atRest() {
		all = append(all, sub.Submesh)
	}
	return all
}

func (l *Prototype) atRest() []submesh { return cmp.Or(l.resting, l).submeshes }
