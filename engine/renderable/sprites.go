package renderable

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
)

// Sprite returns nil unless the object is drawn as a sprite.
func (object *Object) Sprite() *component.Sprite { return object.submesh.sprite }

// Region returns what a flat object shows now.
func (object *Object) Region() component.Region {
	regions := object.submesh.sprite.Regions
	return regions[min(int(object.frame), len(regions)-1)]
}

// ShowFrame chooses among the regions of an entity's flat submeshes. That is motion, and no new [world.World.Version].
func (s *Set) ShowFrame(slot scene.Slot, frame uint16) {
	for i := s.entities[slot].object; i != 0; i = s.objects.all.At(i).next {
		if object := s.objects.all.At(i); object.frame != frame {
			object.frame = frame
			s.motion++
		}
	}
}

// ShowTime is ShowFrame for the submeshes whose regions have times of their own.
func (s *Set) ShowTime(slot scene.Slot, seconds float64) {
	for i := s.entities[slot].object; i != 0; i = s.objects.all.At(i).next {
		if object := s.objects.all.At(i); object.Sprite() != nil && object.Sprite().Ends != nil {
			ends := object.Sprite().Ends
			if frame, _ := slices.BinarySearch(ends, math.Mod(seconds+1e-9, ends[len(ends)-1])); uint16(frame) != object.frame {
				object.frame = uint16(frame)
				s.motion++
			}
		}
	}
}

// Dim makes an entity's sprites faint for this user, or plain again. That is motion too.
func (s *Set) Dim(slot scene.Slot, on bool) {
	s.dimmed.Put(slot, on)
	s.motion++
}

// Dimmed reports whether they are.
func (s *Set) Dimmed(slot scene.Slot) bool { return s.dimmed.Has(slot) }

// spriteHit is where a ray meets a flat object.
type spriteHit struct {
	Hit
	object int32
}

// topmost returns the one that is drawn last, of those that nothing solid hides; or nil.
func (s *Set) topmost(hits []spriteHit, solid float64) (top *spriteHit) {
	for i := range hits {
		if h := &hits[i]; h.Distance <= solid && (top == nil || s.covers(h, top)) {
			top = h
		}
	}
	return top
}

func (s *Set) covers(a, b *spriteHit) bool {
	const coplanar = 1e-9 // the part by which two distances may differ, and still be those of one plane
	if order := cmp.Compare(s.objects.all.At(a.object).Sprite().Order, s.objects.all.At(b.object).Sprite().Order); order != 0 {
		return order > 0
	} else if gap := a.Distance - b.Distance; max(gap, -gap) > coplanar*(1+a.Distance) {
		return gap < 0
	}
	return scene.Precedes(s.world.Scene, b.Slot, a.Slot)
}

// Material returns what an object is drawn in, with its colour and a sprite's first region.
func (s *Set) Material(object *Object) asset.Material {
	m := s.objects.batches.all[object.Batch].Material
	m.Color = object.Color
	if object.submesh.sprite != nil {
		m.Map = object.submesh.Material.Map
	}
	return m
}

// FirstSprite returns the prototype's first submesh that is drawn as a sprite, and how; or nil.
func (l *Prototype) FirstSprite() (*asset.Submesh, *component.Sprite) {
	for i := range l.submeshes {
		if sub := &l.submeshes[i]; sub.sprite != nil {
			return &sub.Submesh, sub.sprite
		}
	}
	return nil, nil
}
