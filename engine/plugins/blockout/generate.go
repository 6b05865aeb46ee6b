package blockout

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// grid is one metre: a dark line round it, and faint ones at its quarters.
var grid = sync.OnceValue(func() *asset.Texture {
	const size = 256
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	level := func(i int) uint8 {
		switch {
		case (i+2)%size < 4:
			return 140
		case (i+1)%(size/4) < 2:
			return 225
		}
		return 255
	}
	for y := range size {
		for x := range size {
			grey := min(level(x), level(y))
			picture.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
	return &asset.Texture{Image: asset.NewImage(picture)}
})

// meshKey has no colour and no material, so shapes that differ only in those share their meshes.
type meshKey struct {
	kind         Kind
	size, scale  geom.Vec3
	steps, sides int
	thickness    float64
	openings     string
	faces        string
}

// FollowsScale makes it [component.Scaled], so that its grid keeps to metres.
func (*Shape) FollowsScale() {}

// Generate makes one submesh for the faces that show the grid, and one for each material.
func (s *Shape) Generate(g component.Builder) {
	own, faces := s.material(), map[asset.ID][]string{}
	for _, face := range s.FaceNames() {
		faces[s.Faces[face]] = append(faces[s.Faces[face]], face)
	}
	facets := sync.OnceValue(func() []facet { return s.facets(g.Scale()) })
	for _, id := range slices.Sorted(maps.Keys(faces)) {
		key := meshKey{s.Kind, s.Size, g.Scale(), s.Steps, s.Sides, s.Thickness, fmt.Sprint(s.openings()), strings.Join(faces[id], " ")}
		m := g.Mesh(key, func() *mesh.Mesh {
			m := meshOf(facets(), faces[id])
			m.Creased = true
			if len(faces) > 1 {
				m.Hull = meshOf(facets(), s.FaceNames())
			}
			return m
		})
		g.Add(component.GeneratedMesh{Submesh: asset.Submesh{Surface: asset.Surface{Mesh: m, Material: own}, Name: string(s.Kind)}, Shared: id})
	}
	if s.Kind == Wall && len(s.Openings) > MaxOpenings {
		g.Fail(fmt.Errorf("a wall has %d openings, and only the first %d are cut; make it of several walls", len(s.Openings), MaxOpenings))
	}
}

func meshOf(facets []facet, faces []string) *mesh.Mesh {
	var b mesh.Builder
	for _, f := range facets {
		b.Smooth = 0
		if f.smooth {
			b.Smooth = 1
		}
		for i := 2; i < len(f.corners) && slices.Contains(faces, f.face); i++ {
			b.Triangle(f.corners[0], f.corners[i-1], f.corners[i])
		}
	}
	return b.Mesh()
}

// PaintFace makes it [component.Faced].
func (s *Shape) PaintFace(face string, material asset.ID) {
	delete(s.Faces, face)
	if material == "" {
		return
	}
	if s.Faces == nil {
		s.Faces = map[string]asset.ID{}
	}
	s.Faces[face] = material
}
