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
	occluderPixels = 96
	// occluderTriangles is the most that are drawn on the CPU for one picture, the nearest first. They take about two milliseconds.
	occluderTriangles = 40_000
	// These are the triangles that a level may have, and be drawn sooner than culled: by the CPU, and by a graphics card.
	fewInSoftware, fewInHardware = 5000, 500_000
)

// drawOccluders fills the occlusion buffer with what is near and solid, from the picture's own camera and geometry alone.
// It takes each mesh as it will be drawn.
func (r *Renderer) drawOccluders(p *Picture, f *geom.Frustum, shaded bool) {
	const pixelsPerTriangle, perObject = 4, 16 // with fewer, a mesh costs more than it is likely to hide
	buffer, set, budget := &r.occluders, renderable.Of(p.World), occluderTriangles
	buffer.Begin(&p.View)
	few := set.Triangles() <= fewInSoftware || !r.software && set.Triangles() <= fewInHardware
	if p.FullDetail || p.Shading == renderable.WireShading || p.World.Is2D() || few {
		return
	}
	var footprint occlusion.Footprint
	worth := func(box *geom.Box) bool {
		footprint = buffer.Project(box)
		return budget > 0 && footprint.Size() >= occluderPixels && !buffer.Hides(&footprint)
	}
	set.Nearest(f, p.View.Pose.Point(geom.Vec3{0, 0, -min(p.View.Near, 0)}), p.Game, worth, func(o *renderable.Object, box *geom.Box) {
		b := &set.Batches()[o.Batch]
		budget -= perObject
		if box.Max[1] > r.cut.level || b.Material.Alpha != asset.Opaque || b.Mesh.Mode != mesh.Triangles || o.Sprite() != nil || len(o.Skinning()) > 0 || r.surfaceShader(p, b, shaded) != nil {
			return
		}
		m, pixels := r.seen.groupOf(r, o, box, nil, nil).mesh, buffer.Pixels(&footprint).Size()
		if n := m.TriangleCount(); n > budget || n*pixelsPerTriangle > pixels.X*pixels.Y {
			return
		}
		facing := occlusion.CounterClockwise
		if b.Material.DoubleSided {
			facing = occlusion.BothWays
		} else if o.Mirrored {
			facing = occlusion.Clockwise
		}
		buffer.Draw(m, &o.Rows, facing)
		budget -= m.TriangleCount()
	})
}

// visitSeen visits what is in the frustum, less what is hidden behind the occluders.
func (r *Renderer) visitSeen(p *Picture, f *geom.Frustum, shaded bool, visit func(*renderable.Object, *geom.Box)) {
	r.drawOccluders(p, f, shaded)
	buffer, set := &r.occluders, renderable.Of(p.World)
	judge := func(box *geom.Box) bvh.Verdict {
		switch footprint := buffer.Project(box); {
		case buffer.Clear(&footprint):
			return bvh.Shown
		case buffer.Hides(&footprint):
			return bvh.Hidden
		}
		return bvh.Open
	}
	displaces := func(b renderable.Batch) bool { // it may show outside its box
		u := r.surfaceShader(p, &b, shaded)
		return u != nil && u.displaces()
	}
	switch {
	case buffer.Empty():
		set.Cull(f, p.Game, nil, visit)
	case shaded && slices.ContainsFunc(set.Batches(), displaces):
		set.Cull(f, p.Game, nil, func(o *renderable.Object, box *geom.Box) {
			if displaces(set.Batches()[o.Batch]) || judge(box) != bvh.Hidden {
				visit(o, box)
			}
		})
	default:
		set.Cull(f, p.Game, judge, visit)
	}
}
