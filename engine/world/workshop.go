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
	meshes  map[any]madeMesh
	spare   map[any]madeMesh // during a Reload, those from before

	watched bool // Retired has been called
	retired []*mesh.Mesh
}

type madeMesh struct {
	*mesh.Mesh
	looks int32
}

func newWorkshop() workshop {
	return workshop{made: map[recipe]*look{}, wearers: map[*look]int32{}, meshes: map[any]madeMesh{}}
}

func (s *workshop) clone() workshop {
	return workshop{made: maps.Clone(s.made), wearers: maps.Clone(s.wearers), idle: slices.Clone(s.idle), meshes: maps.Clone(s.meshes)}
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
	m, ok := s.meshes[key]
	if !ok {
		if m.Mesh = s.spare[key].Mesh; m.Mesh == nil {
			m.Mesh = build()
		}
	}
	m.looks++
	s.meshes[key], l.made.meshes = m, append(l.made.meshes, key)
	return m.Mesh
}

// sweep frees the looks that no entity shows, and calls gone for each mesh that goes with them.
func (s *workshop) sweep(gone func(*mesh.Mesh)) {
	retire := func(m *mesh.Mesh) {
		if gone(m); s.watched {
			s.retired = append(s.retired, m)
		}
	}
	for key, m := range s.spare {
		if s.meshes[key].Mesh == nil {
			retire(m.Mesh)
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
			m := s.meshes[key]
			if m.looks--; m.looks > 0 {
				s.meshes[key] = m
			} else {
				delete(s.meshes, key)
				retire(m.Mesh)
			}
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
