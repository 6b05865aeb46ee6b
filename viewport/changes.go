package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// The colours of what has changed since the last commit.
var (
	AddedColor    = geom.RGB(0x5fd38a)
	ModifiedColor = geom.RGB(0x6ea8fe)
	RemovedColor  = problemColor
)

const (
	maxChanges = 400    // that are marked in one frame
	maxLooked  = 20_000 // for those in view
)

// changes boxes what is new or changed, and where things stood that have been moved or deleted.
func (p *painter) changes(b *debugdraw.Buffer) {
	changes, w, drawn := p.doc.Changes(), p.doc.World, 0
	if changes == nil {
		return
	}
	box := func(e *scene.Entity, m *geom.Affine, s debugdraw.Style) bool {
		bounds := renderable.Of(w).BoundsOf(e)
		if bounds.Empty() {
			bounds = geom.Box{Min: geom.Vec3{-0.2, -0.2, -0.2}, Max: geom.Vec3{0.2, 0.2, 0.2}}
		}
		visible := p.seen.MayTouch(bounds.Mapped(m))
		if visible {
			b.Box(bounds, m, s)
			drawn++
		}
		return visible
	}
	list, old := changes.List(), changes.Committed
	for _, id := range list[:min(len(list), maxLooked)] {
		switch kind := changes.Of(id); {
		case drawn >= maxChanges:
			return
		case id == scene.SettingsID:
		case kind == edit.Added:
			box(w.Scene.Get(id), w.Matrix(w.Scene.Slot(id)), Style(AddedColor, 2))
		case kind == edit.Removed:
			box(old.Get(id), new(old.Matrix(old.Slot(id))), Style(RemovedColor, 2))
		default:
			now, was := w.Matrix(w.Scene.Slot(id)), old.Matrix(old.Slot(id))
			if box(w.Scene.Get(id), now, Style(ModifiedColor, 2)) && was.Origin.Sub(now.Origin).Len() > 1e-6 {
				box(old.Get(id), &was, Style(ModifiedColor.Fade(0.45), 1))
				b.Arrow(was.Origin, now.Origin, Style(ModifiedColor, 1.5))
			}
		}
	}
}
