package asset

import (
	"iter"
	"maps"
	"slices"
)

// Loaded visits the models that are in memory, each once.
func (l *Library) Loaded() iter.Seq[*Model] { return values[Model](l.byKind[ModelKind]) }

// LoadedTextures visits the images that are in memory as assets of their own.
func (l *Library) LoadedTextures() iter.Seq[*Texture] { return values[Texture](l.byKind[ImageKind]) }

func values[T any](shelf map[ID]*entry) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, e := range shelf {
			if value, ok := e.good.Value.(*T); ok && !yield(value) {
				return
			}
		}
	}
}

// Retain lets go of all assets but these, and those that their documents name. The others load again when they are asked for.
func (l *Library) Retain(ids []ID) {
	kept := map[ID]bool{}
	ids = slices.Clone(ids)
	for _, id := range ids {
		if f, _ := l.File(id); f.Document {
			_, _ = l.Value(id, f.Kind) // one that is damaged uses nothing
			ids = slices.AppendSeq(ids, maps.Keys(l.get(id, f.Kind).good.Seen))
		}
	}
	for _, id := range ids {
		standIn, _ := l.File(id)
		kept[id], kept[standIn.ID] = true, true
	}
	for _, shelf := range l.byKind {
		for id, e := range shelf {
			if !kept[id] {
				l.abandon(e)
				delete(shelf, id)
				l.version++
			}
		}
	}
}
