package render

import (
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/internal/occlusion"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

const (
	// occluderPixels is how wide an object must show to be worth hiding others behind.
	occluderPixels = 24
	// occluderTriangles is the most that are drawn on the CPU for one picture, the nearest first. They take about two milliseconds.
	occluderTriangles = 40_000
	// These are the triangles that a level may have, and be drawn sooner than culled: by the CPU, and by a graphics card.
	fewInSoftware, fewInHardware = 5000, 500_000
)

// sight finds the objects that show in a picture, from that picture's own camera and geometry alone.
type sight struct {
	buffer occlusion.Buffer
	budget int // of occluders' triangles
	near   []nearObject
	last   occlusion.Footprint // of the box that was judged last
	far    bool                // all that is near has been visited
	visit  func(*renderable.Object, *geom.Box)
}

type nearObject struct {
	*renderable.Object
	box       geom.Box
	footprint occlusion.Footprint
}

// Near implements [bvh.Culler].
func (s *sight) Near(box *geom.Box) bvh.Verdict {
	if s.budget <= 0 {
		return bvh.Later
	}
	s.last = s.buffer.Project(box)
	switch {
	case s.last.Size() < occluderPixels:
		return bvh.Later
	case s.buffer.Hides(&s.last):
		return bvh.Hidden
	}
	return bvh.Open
}

// Turn implements [bvh.Culler]. Some that were near have been covered since.
func (s *sight) Turn() {
	s.far = true
	for i := range s.near {
		if each := &s.near[i]; !s.buffer.Hides(&each.footprint) {
			s.visit(each.Object, &each.box)
		}
	}
	clear(s.near)
}

// Far implements [bvh.Culler].
func (s *sight) Far(box *geom.Box) bvh.Verdict {
	if s.buffer.Empty() {
		return bvh.Shown
	}
	switch f := s.buffer.Project(box); {
	case s.buffer.Clear(&f):
		return bvh.Shown
	case s.buffer.Hides(&f):
		return bvh.Hidden
	}
	return bvh.Open
}

// visitSeen visits what is in the frustum, less what is hidden behind others.
func (r *Renderer) visitSeen(p *Picture, f *geom.Frustum, shaded bool, visit func(*renderable.Object, *geom.Box)) {
	s, set := &r.sight, renderable.Of(p.World)
	s.buffer.Begin(&p.View)
	s.near, s.budget, s.far, s.visit = s.near[:0], 0, false, visit
	if !p.FullDetail && p.Shading != renderable.WireShading && (r.software && set.Triangles() > fewInSoftware || set.Triangles() > fewInHardware) && !p.World.Is2D() {
		s.budget = occluderTriangles
	}
	displaces := func(b renderable.Batch) bool {
		u := r.surfaceShader(p, &b, shaded)
		return u != nil && u.displaces()
	}
	batches := set.Batches()
	some := s.budget > 0 && shaded && slices.ContainsFunc(batches, displaces) // which may show outside their boxes
	eye := p.View.Pose.Point(geom.Vec3{0, 0, -min(p.View.Near, 0)})
	set.Cull(f, eye, p.Game, s, func(o *renderable.Object, box *geom.Box) {
		switch b := &batches[o.Batch]; {
		case some && displaces(*b):
		case s.far:
			visit(o, box)
		default:
			s.near = append(s.near, nearObject{o, *box, s.last})
			if b.Material.Alpha == asset.Opaque && b.Mesh.Mode == mesh.Triangles && o.Sprite() == nil && len(o.Skinning()) == 0 && r.surfaceShader(p, b, shaded) == nil {
				s.occlude(o, r.seen.groupOf(r, o, box, nil, nil).mesh, b.Material.DoubleSided)
			}
		}
	})
	if some {
		set.Cull(f, eye, p.Game, nil, func(o *renderable.Object, box *geom.Box) {
			if displaces(batches[o.Batch]) {
				visit(o, box)
			}
		})
	}
}

// occlude takes the mesh as it will be drawn. One whose triangles are tiny costs more than it is likely to hide.
func (s *sight) occlude(o *renderable.Object, m *mesh.Mesh, doubleSided bool) {
	const pixelsPerTriangle = 4
	pixels := s.buffer.Pixels(&s.last).Size()
	if n := m.TriangleCount(); n > s.budget || n*pixelsPerTriangle > pixels.X*pixels.Y {
		return
	}
	facing := occlusion.CounterClockwise
	if doubleSided {
		facing = occlusion.BothWays
	} else if o.Mirrored {
		facing = occlusion.Clockwise
	}
	s.buffer.Draw(m, &o.Rows, facing)
	s.budget -= m.TriangleCount() + 16
}
