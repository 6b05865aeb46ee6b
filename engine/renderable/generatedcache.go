package renderable

import (
	"maps"
	"slices"

	"plinth/engine/mesh"
)

// generatedCache keeps the prototypes that are made and not loaded, and their meshes, for as long as an entity shows them.
type generatedCache struct {
	prototypes map[generatorKey]*Prototype
	users      map[*Prototype]int32 // counts the entities that show each
	outdated   map[*Prototype]bool  // those whose assets have changed
	idle       []*Prototype         // some of these have none
	meshes     refCounted[*mesh.Mesh]
	spare      refCounted[*mesh.Mesh] // during a Reload, those from before
	values     refCounted[any]

	watched bool // Retired has been called
	retired []*mesh.Mesh
}

// refCounted holds what prototypes were made of, by key, and counts the prototypes that have each.
type refCounted[T any] map[any]counted[T]

type counted[T any] struct {
	value T
	users int32
}

func (s refCounted[T]) acquire(key any, build func() T) T {
	held, ok := s[key]
	if !ok {
		held.value = build()
	}
	held.users++
	s[key] = held
	return held.value
}

// release reports whether that was the last prototype to have it.
func (s refCounted[T]) release(key any) (value T, last bool) {
	held := s[key]
	held.users--
	if held.users > 0 {
		s[key] = held
	} else {
		delete(s, key)
	}
	return held.value, held.users == 0
}

func newGeneratedCache() generatedCache {
	return generatedCache{prototypes: map[generatorKey]*Prototype{}, users: map[*Prototype]int32{}, outdated: map[*Prototype]bool{}, meshes: refCounted[*mesh.Mesh]{}, values: refCounted[any]{}}
}

func (s *generatedCache) clone() generatedCache {
	return generatedCache{prototypes: maps.Clone(s.prototypes), users: maps.Clone(s.users), outdated: maps.Clone(s.outdated), idle: slices.Clone(s.idle), meshes: maps.Clone(s.meshes), values: maps.Clone(s.values)}
}

// inherit takes the place of old. The next sweep retires those of its meshes that have not been asked for.
func (s *generatedCache) inherit(old *generatedCache) {
	s.spare, s.watched, s.retired = old.meshes, old.watched, old.retired
}

// add takes in a new prototype, which the next sweep frees unless an entity shows it.
func (s *generatedCache) add(l *Prototype) {
	s.prototypes[l.origin.generatorKey], s.users[l], s.idle = l, 0, append(s.idle, l)
}

// countUser counts one entity more or less that shows a prototype.
func (s *generatedCache) countUser(l *Prototype, more int32) {
	if l.origin != nil {
		s.users[l] += more
		if s.users[l] == 0 {
			s.idle = append(s.idle, l)
		}
	}
}

// mesh is [component.Builder.Mesh] for a prototype that is being made.
func (s *generatedCache) mesh(l *Prototype, key any, build func() *mesh.Mesh) *mesh.Mesh {
	l.origin.meshes = append(l.origin.meshes, key)
	return s.meshes.acquire(key, func() *mesh.Mesh {
		if m, ok := s.spare[key]; ok {
			return m.value
		}
		return build()
	})
}

// value is [component.Builder.Value] for a prototype that is being made.
func (s *generatedCache) value(l *Prototype, key any, compute func() any) any {
	l.origin.values = append(l.origin.values, key)
	return s.values.acquire(key, compute)
}

// sweep frees the prototypes that no entity shows, and calls gone for each mesh that goes with them.
func (s *generatedCache) sweep(gone func(*mesh.Mesh)) {
	retire := func(m *mesh.Mesh) {
		gone(m)
		if s.watched {
			s.retired = append(s.retired, m)
		}
	}
	for key, m := range s.spare {
		if s.meshes[key].value == nil {
			retire(m.value)
		}
	}
	for _, l := range s.idle {
		if n, kept := s.users[l]; !kept || n > 0 {
			continue
		}
		delete(s.users, l)
		delete(s.outdated, l)
		if s.prototypes[l.origin.generatorKey] == l {
			delete(s.prototypes, l.origin.generatorKey)
		}
		for _, key := range l.origin.meshes {
			if m, last := s.meshes.release(key); last {
				retire(m)
			}
		}
		for _, key := range l.origin.values {
			s.values.release(key)
		}
	}
	s.idle, s.spare = nil, nil
}

// Retired returns the meshes that components made and that the world has let go of since the last call. It is for the one renderer.
func (s *Set) Retired() (meshes []*mesh.Mesh) {
	cache := &s.objects.generatedCache
	meshes, cache.retired, cache.watched = cache.retired, nil, true
	return meshes
}
