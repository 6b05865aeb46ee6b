package world

import (
	"maps"
	"slices"

	"plinth/engine/mesh"
)

// workshop keeps the looks that are made and not loaded, and their meshes, for as long as an entity shows them.
type workshop struct {
	made    map[recipe]*look
	wearers map[*look]int32 // counts the entities that show each
	idle    []*look         // some of these have none
	meshes  stock[*mesh.Mesh]
	spare   stock[*mesh.Mesh] // during a Reload, those from before
	values  stock[any]

	watched bool // Retired has been called
	retired []*mesh.Mesh
}

// stock holds what looks were made of, by key, and counts the looks that have each.
type stock[T any] map[any]stocked[T]

type stocked[T any] struct {
	value T
	looks int32
}

func (s stock[T]) take(key any, build func() T) T {
	held, ok := s[key]
	if !ok {
		held.value = build()
	}
	held.looks++
	s[key] = held
	return held.value
}

// release reports whether that was the last look to have it.
func (s stock[T]) release(key any) (value T, last bool) {
	held := s[key]
	if held.looks--; held.looks > 0 {
		s[key] = held
	} else {
		delete(s, key)
	}
	return held.value, held.looks == 0
}

func newWorkshop() workshop {
	return workshop{made: map[recipe]*look{}, wearers: map[*look]int32{}, meshes: stock[*mesh.Mesh]{}, values: stock[any]{}}
}

func (s *workshop) clone() workshop {
	return workshop{made: maps.Clone(s.made), wearers: maps.Clone(s.wearers), idle: slices.Clone(s.idle), meshes: maps.Clone(s.meshes), values: maps.Clone(s.values)}
}

// succeed takes the place of old. The next sweep retires those of its meshes that have not been asked for.
func (s *workshop) succeed(old *workshop) {
	s.spare, s.watched, s.retired = old.meshes, old.watched, old.retired
}

// keep takes in a new look, which the next sweep frees unless an entity shows it.
func (s *workshop) keep(l *look) {
	s.made[l.made.recipe], s.wearers[l], s.idle = l, 0, append(s.idle, l)
}

// wear counts one entity more or less that shows a look.
func (s *workshop) wear(l *look, more int32) {
	if l.made != nil {
		if s.wearers[l] += more; s.wearers[l] == 0 {
			s.idle = append(s.idle, l)
		}
	}
}

// mesh is [component.Geometry.Mesh] for a look that is being made.
func (s *workshop) mesh(l *look, key any, build func() *mesh.Mesh) *mesh.Mesh {
	l.made.meshes = append(l.made.meshes, key)
	return s.meshes.take(key, func() *mesh.Mesh {
		if m, ok := s.spare[key]; ok {
			return m.value
		}
		return build()
	})
}

// value is [component.Geometry.Value] for a look that is being made.
func (s *workshop) value(l *look, key any, compute func() any) any {
	l.made.values = append(l.made.values, key)
	return s.values.take(key, compute)
}

// sweep frees the looks that no entity shows, and calls gone for each mesh that goes with them.
func (s *workshop) sweep(gone func(*mesh.Mesh)) {
	retire := func(m *mesh.Mesh) {
		if gone(m); s.watched {
			s.retired = append(s.retired, m)
		}
	}
	for key, m := range s.spare {
		if s.meshes[key].value == nil {
			retire(m.value)
		}
	}
	for _, l := range s.idle {
		if n, kept := s.wearers[l]; !kept || n > 0 {
			continue
		}
		if delete(s.wearers, l); s.made[l.made.recipe] == l {
			delete(s.made, l.made.recipe)
		}
		for _, key := range l.made.meshes {
			if m, last := s.meshes.release(key); last {
				retire(m)
			}
		}
		for _, key := range l.made.values {
			s.values.release(key)
		}
	}
	s.idle, s.spare = nil, nil
}

// Retired returns the meshes that components made and that the world has let go of since the last call. It is for the one renderer.
func (w *World) Retired() (meshes []*mesh.Mesh) {
	s := &w.objects.workshop
	meshes, s.retired, s.watched = s.retired, nil, true
	return meshes
}
