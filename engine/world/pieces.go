package world

import (
	"iter"

	"plinth/engine/asset"
	"plinth/engine/scene"
)

// Pieces yields an entity's render objects in order, each with the piece that it shows, out of any pose. The piece's matrix is in
// the entity's space, and its material is not the one to go by: that is in the object's batch. A piece never changes, and may be kept.
func (w *World) Pieces(slot scene.Slot) iter.Seq2[*asset.Piece, *Object] {
	return func(yield func(*asset.Piece, *Object) bool) {
		for i, n := w.entities[slot].object, 0; i != 0; i, n = w.objects.all.at(i).next, n+1 {
			if object := w.objects.all.at(i); !yield(&object.piece.look.pieces[n].Piece, object) {
				return
			}
		}
	}
}
