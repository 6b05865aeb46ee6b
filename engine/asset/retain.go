package asset

import (
	"iter"
	"maps"
)

// Loaded visits the models that are in memory, each once.
func (l *Library) Loaded() iter.Seq[*Model] {
	return func(yield func(*Model) bool) {
		seen := map[*Model]bool{nil: true}
		for _, m := range l.models {
			if !seen[m.model] && !yield(m.model) {
				return
			}
			seen[m.model] = true
		}
	}
}

// Retain lets go of all models but these. The others load again when they are asked for.
func (l *Library) Retain(ids []ID) {
	kept := map[ID]bool{}
	for _, id := range ids {
		standIn, _ := l.File(id)
		kept[id], kept[standIn.ID] = true, true
	}
	maps.DeleteFunc(l.models, func(id ID, _ loaded) bool { return !kept[id] })
}

// LoadedTextures visits the images that are in memory as assets of their own.
func (l *Library) LoadedTextures() iter.Seq[*Texture] {
	return func(yield func(*Texture) bool) {
		for _, t := range l.textures {
			if t.value != nil && !yield(t.value) {
				return
			}
		}
	}
}
