package arrange

import (
	"fmt"
	"math"
	"math/rand/v2"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
)

// Limits of a brush.
const (
	maxUnderBrush = 20_000 // pieces
	maxDabs       = 64     // between two points of a stroke
)

// Brush strews a piece within a circle that lies across its Up axis, or erases it there. Each square of a grid
// in that plane has one spot, which follows from the seed alone. So neither the speed of a
// stroke nor going over a place again changes what is there.
type Brush struct {
	Scattering
	Radius  float64
	Density float64 // pieces to a square metre, where the spacing allows
	Erase   bool
	OnGrid  bool // where there is no geometry, pieces land on the plane through the origin
}

// Stroke is one drag of a brush, and one undo step.
type Stroke struct {
	*edit.Gesture
	brush  Brush
	doc    *edit.Document
	like   similarityKey
	bounds geom.Box
	last   *geom.Vec3

	taken  spacingGrid
	met    scene.Set // the pieces that have been near the brush; the eraser's are gone
	ids    []scene.ID
	poses  []scene.Transform
	erased []scene.Slot
}

func newStroke(d *edit.Document, b Brush) (*Stroke, error) {
	if n := math.Pi * b.Radius * b.Radius * b.Density; n > maxUnderBrush && !b.Erase {
		return nil, fmt.Errorf("%.0f pieces would lie under the brush, and the limit is %d; lower its radius or its density", n, maxUnderBrush)
	}
	return &Stroke{brush: b, doc: d, like: similarityKeyOf(b.Piece), bounds: edit.BoundsOf(d, b.Piece), taken: newSpacingGrid(max(b.Spacing, 1e-4))}, nil
}

// BeginStroke starts a stroke, which must be ended or cancelled like any gesture.
func BeginStroke(d *edit.Document, b Brush) (*Stroke, error) {
	s, err := newStroke(d, b)
	if err == nil {
		s.Gesture = d.Begin()
	}
	return s, err
}

// PreviewBrush returns the origins of what a touch of the brush would add or erase.
func PreviewBrush(d *edit.Document, b Brush, center geom.Vec3) (origins []geom.Vec3) {
	s, err := newStroke(d, b)
	if err != nil {
		return nil
	}
	s.dab(center)
	for _, pose := range s.poses {
		origins = append(origins, pose.Position)
	}
	for _, slot := range s.erased {
		origins = append(origins, d.World.Matrix(slot).Origin)
	}
	return origins
}

// To draws the brush on to a point of a surface.
func (s *Stroke) To(center geom.Vec3) error {
	before := len(s.poses) + len(s.erased)
	if s.last != nil {
		way := center.Sub(*s.last)
		for i, dabs := 1.0, min(math.Ceil(3*way.Len()/s.brush.Radius), maxDabs); i < dabs; i++ {
			s.dab(s.last.Add(way.Mul(i / dabs)))
		}
	}
	s.dab(center)
	s.last = &center
	if len(s.poses)+len(s.erased) == before {
		return nil
	}
	ids, poses, erased := s.ids, s.poses, s.erased
	label := "Scatter"
	if s.brush.Erase {
		label = "Erase"
	}
	return s.Update(edit.Op{Label: label, Run: func(e *edit.Edit) error {
		e.NameNoSubject()
		for _, slot := range erased {
			if e.Scene.At(slot) != nil {
				e.Delete(slot)
			}
		}
		_, err := placeCopies(e, s.brush.Piece, ids, poses)
		return err
	}})
}

// Lift makes the next point a fresh start, with no line to it.
func (s *Stroke) Lift() { s.last = nil }

func (s *Stroke) dab(center geom.Vec3) {
	b, w := &s.brush, s.doc.World
	s.near(center, func(slot scene.Slot) {
		switch origin := w.Matrix(slot).Origin; {
		case s.met.Has(slot):
		case !b.Erase:
			s.met.Put(slot, true)
			s.taken.add(origin)
		case b.covers(center, origin) && w.Flags(slot)&world.Locked == 0 && !w.Scene.At(slot).Inner():
			s.met.Put(slot, true)
			s.erased = append(s.erased, slot)
		}
	})
	if b.Erase {
		return
	}
	// Spots are looked for from above, but from below any ceiling.
	up, headroom := geom.Axis(b.Up), b.Radius
	if hit, ok := renderable.Of(w).Raycast(geom.Ray{Origin: center.Add(up.Mul(1e-3)), Dir: up}, headroom, s.isGround); ok {
		headroom = hit.Distance
	}
	u, v, side := (b.Up+1)%3, (b.Up+2)%3, 1/math.Sqrt(b.Density)
	first := func(axis int) int64 { return int64(math.Floor((center[axis] - b.Radius) / side)) }
	across := int64(2*b.Radius/side) + 2
	for n := range across * across {
		i, j := first(u)+n/across, first(v)+n%across
		r, from := rand.New(rand.NewPCG(b.Seed^uint64(i)*0x9e3779b97f4a7c15, uint64(j)*0xbf58476d1ce4e5b9)), center
		from[u], from[v] = (float64(i)+r.Float64())*side, (float64(j)+r.Float64())*side
		if b.covers(center, from) {
			s.plant(r, geom.Ray{Origin: from.Add(up.Mul(headroom)), Dir: up.Mul(-1)}, headroom+b.Radius)
		}
	}
}

func (s *Stroke) plant(r *rand.Rand, ray geom.Ray, depth float64) {
	b := &s.brush
	hit, ok := renderable.Of(s.doc.World).Raycast(ray, depth, s.isGround)
	if height := ray.Origin[b.Up]; !ok && b.OnGrid && height >= 0 && height <= depth {
		hit, ok = renderable.Hit{Point: ray.At(height), Normal: geom.Axis(b.Up)}, true
	}
	if !ok || !b.takes(hit.Normal) {
		return
	}
	if pose := b.pose(r, s.bounds, hit.Point, hit.Normal); s.taken.admit(pose.Position) {
		s.ids, s.poses = append(s.ids, scene.NewID()), append(s.poses, pose)
	}
}

// covers reports whether a point is within the circle, at any height.
func (b *Brush) covers(center, point geom.Vec3) bool {
	point[b.Up] = center[b.Up]
	return point.Sub(center).Len() <= b.Radius
}

// near visits the pieces that show round the brush, some more than once.
func (s *Stroke) near(center geom.Vec3, visit func(scene.Slot)) {
	var box geom.Frustum
	for axis := range 3 {
		reach := s.brush.Radius + s.brush.Spacing
		if axis == s.brush.Up && s.brush.Erase {
			reach = s.brush.Radius
		}
		box[2*axis] = geom.Plane{Normal: geom.Axis(axis), Offset: reach - center[axis]}
		box[2*axis+1] = geom.Plane{Normal: geom.Axis(axis).Mul(-1), Offset: reach + center[axis]}
	}
	offer := func(slot scene.Slot) bool {
		if piece := pieceOf(s.doc, slot, s.like); piece != scene.Root {
			visit(piece)
		}
		return true
	}
	renderable.Of(s.doc.World).Visible(&box, func(o *renderable.Object) bool { return offer(o.Slot) })
	renderable.Of(s.doc.World).Markers(&box, offer)
}

func (s *Stroke) isGround(slot scene.Slot) bool { return pieceOf(s.doc, slot, s.like) == scene.Root }

// Unlike accepts all but what is, or is a part of, something like a piece.
func Unlike(d *edit.Document, piece *scene.Entity) func(scene.Slot) bool {
	like := similarityKeyOf(piece)
	return func(slot scene.Slot) bool { return pieceOf(d, slot, like) == scene.Root }
}

// pieceOf returns the entity of that likeness which slot is, or is a part of; or Root.
func pieceOf(d *edit.Document, slot scene.Slot, like similarityKey) scene.Slot {
	for ; similarityKeyOf(d.Scene.At(slot)) != like; slot = d.Scene.Parent(slot) {
		if !d.Scene.At(slot).Inner() {
			return scene.Root
		}
	}
	return slot
}
