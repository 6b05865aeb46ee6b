package aim

import (
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Front is 1 if an entity's -Z is its front, and -1 if its +Z is. Flip takes the other.
func Front(w *world.World, slot scene.Slot, flip bool) float64 {
	if facesPlusZ(w, slot) != flip {
		return -1
	}
	return 1
}

// facesPlusZ goes by the entity's figure, since an imported model faces its own +Z.
func facesPlusZ(w *world.World, slot scene.Slot) bool {
	e := w.Scene.At(slot)
	if e.Component(component.CameraType) != nil || e.Component(component.LightType) != nil {
		return false
	}
	figure := Figure(w.Scene, slot)
	if figure == scene.Root || figure == slot {
		return figure == slot
	}
	own, its := w.Matrix(slot).Axes[2], w.Matrix(figure).Axes[2]
	return own.Dot(its) > 0.7*own.Len()*its.Len()
}

// Figure returns what shows the imported model that an entity stands for: itself, or else
// a descendant that is animated or is its only model. With none it is the Root.
func Figure(s *scene.Scene, top scene.Slot) (figure scene.Slot) {
	models := 0
	search(s, top, func(slot scene.Slot, e *scene.Entity) bool {
		m := scene.Get[component.Model](e)
		if m == nil || m.Asset == "" {
			return false
		}
		models++
		figure = scene.Root
		if !m.Asset.Builtin() && m.Part == "" && (models == 1 || scene.Has[component.Poser](e)) {
			figure = slot
		}
		return figure == top || figure != scene.Root && scene.Has[component.Poser](e)
	})
	return figure
}

// Bodiless reports whether there is nothing to see or to stand on in an entity, as in a camera or a light.
func Bodiless(s *scene.Scene, top scene.Slot) bool {
	return !search(s, top, func(_ scene.Slot, e *scene.Entity) bool {
		return e.Component(component.ModelType) != nil || scene.Has[component.Generator](e) || scene.Has[collision.Shaper](e)
	})
}

// search reports whether found takes one of the first few entities of a subtree.
func search(s *scene.Scene, top scene.Slot, found func(scene.Slot, *scene.Entity) bool) bool {
	const most = 64
	for slot, n := top, 0; n < most; n++ {
		if found(slot, s.At(slot)) {
			return true
		}
		next := s.FirstChild(slot)
		for ; next == scene.Root && slot != top; slot = s.Parent(slot) {
			next = s.Next(slot)
		}
		if next == scene.Root {
			break
		}
		slot = next
	}
	return false
}
