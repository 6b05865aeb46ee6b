package viewport

import (
	"math"
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/gizmos"
	"plinth/project/edit"
)

// edgeReach is in points.
const edgeReach = 6

// surface is the faces, edges and vertices of one entity.
type surface struct {
	whole    scene.Item
	elements []scene.Element
	matrix   *geom.Affine
}

// surfaceOf is false unless an entity has a component that is [scene.Polygonal], or one stands in.
func surfaceOf(doc *edit.Document, slot scene.Slot, types ...*schema.Type) (surface, bool) {
	for _, t := range types {
		item := scene.Item{Entity: doc.Scene.At(slot).ID, Component: t}
		if polygonal, ok := item.Editable(doc.Scene.At(slot)).(scene.Polygonal); ok && doc.World.Flags(slot) == 0 {
			return surface{item, polygonal.Elements(), doc.World.Matrix(slot)}, true
		}
	}
	return surface{}, false
}

// selectedSurface is false unless some of its elements are selected.
func selectedSurface(doc *edit.Document) (surface, bool) {
	if s := doc.Selection(); s.Component != nil {
		return surfaceOf(doc, s.Active, s.Component)
	}
	return surface{}, false
}

func (s *surface) item(handle int) scene.Item {
	item := s.whole
	item.Object = handle
	return item
}

func (s *surface) point(handle, i int) geom.Vec3 { return s.matrix.Point(s.elements[handle].Points[i]) }

// normal is that of a face, in the world.
func (s *surface) normal(face int) (sum geom.Vec3) {
	for i := 0; i < len(s.elements[face].Points); i += 3 {
		sum = sum.Add(s.point(face, i+1).Sub(s.point(face, i)).Cross(s.point(face, i+2).Sub(s.point(face, i))))
	}
	return geom.Unit(sum.Mul(math.Copysign(1, s.matrix.Det())))
}

// faceOn returns the first face that a ray meets from outside, or -1, and how far along that is.
func (s *surface) faceOn(r geom.Ray) (face int, distance float64) {
	face, distance = -1, math.Inf(1)
	into, _ := s.matrix.Inverse() // a flat one has no face to meet
	r = geom.Ray{Origin: into.Vector(r.Origin.Sub(s.matrix.Origin)), Dir: into.Vector(r.Dir)}
	for handle, element := range s.elements {
		for i := 0; element.Kind == scene.Face && i < len(element.Points); i += 3 {
			if x, hit := r.Triangle(element.Points[i], element.Points[i+1], element.Points[i+2]); hit && x.Front && x.T < distance {
				face, distance = handle, x.T
			}
		}
	}
	return face, distance
}

// elementAt prefers a vertex to an edge, and that to a face. Only the surface itself hides them.
func (p *picker) elementAt(s *surface, pixel geom.Vec2) (scene.Item, bool) {
	sight, _ := p.ray(pixel)
	for _, kind := range [2]scene.ElementKind{scene.Vertex, scene.Edge} {
		found, least := -1, math.Inf(1)
		for handle, element := range s.elements {
			if element.Kind != kind {
				continue
			}
			at := nearestToRay(s.point(handle, 0), s.point(handle, int(kind)-1), sight)
			shown, visible := p.view.Project(at)
			gap := shown.Sub(pixel).Len() / p.view.Scale
			if score := gap + 1e-3*p.view.Depth(at); visible && gap <= [...]float64{scene.Vertex: handleRadius, scene.Edge: edgeReach}[kind] && score < least && !p.covers(s, at) {
				found, least = handle, score
			}
		}
		if found >= 0 {
			return s.item(found), true
		}
	}
	face, _ := s.faceOn(sight)
	return s.item(face), face >= 0
}

func (p *picker) covers(s *surface, at geom.Vec3) bool {
	pixel, _ := p.view.Project(at)
	ray, _ := p.ray(pixel)
	_, distance := s.faceOn(ray)
	return distance < at.Sub(ray.Origin).Dot(ray.Dir)-p.view.PixelAt(p.view.Depth(at))
}

// nearestToRay returns a point of a segment.
func nearestToRay(from, to geom.Vec3, r geom.Ray) geom.Vec3 {
	way := to.Sub(from)
	across := way.Sub(r.Dir.Mul(way.Dot(r.Dir)))
	if across.LenSqr() < 1e-12 {
		return from.Add(way.Mul(0.5))
	}
	return from.Add(way.Mul(min(max(r.Origin.Sub(from).Dot(across)/across.LenSqr(), 0), 1)))
}

// within lists those of a kind that lie wholly in a frustum, covered or not.
func (s *surface) within(f *geom.Frustum, kind scene.ElementKind) (handles []int) {
	for handle, element := range s.elements {
		if element.Kind == kind && !slices.ContainsFunc(element.Points, func(at geom.Vec3) bool { return !f.Touches(s.matrix.Point(at)) }) {
			handles = append(handles, handle)
		}
	}
	return handles
}

// boxed is within for the kind of the active one, or else for the next smaller kind of which it holds any.
func (s *surface) boxed(f *geom.Frustum, active int) (handles []int) {
	for kind := s.elements[active].Kind; kind >= scene.Vertex && handles == nil; kind-- {
		handles = s.within(f, kind)
	}
	return handles
}

// enterSurface selects the element of the active entity that is at a pixel, if it has any.
func (v *Viewport) enterSurface(pixel geom.Vec2) {
	if s, ok := surfaceOf(v.doc, v.doc.Selection().Active, schema.Implementing[scene.Polygonal]()...); ok {
		if item, over := v.picker().elementAt(&s, pixel); over {
			_ = v.doc.SelectHandles(item.Component, item.Object) // it has just been found there
		}
	}
}

func (m manipulator) editsElements() bool {
	_, editing := selectedSurface(m.viewport.doc)
	return editing
}

// drawElements shows all edges and vertices, those that are covered faintly, and marks what is selected or under the mouse.
func (m manipulator) drawElements(b *debugdraw.Buffer, s *surface) {
	const maxCoverTests = 600 // elements
	v, p := m.viewport, m.viewport.picker()
	for handle, element := range s.elements {
		if element.Kind == scene.Face {
			continue
		}
		from, to := s.point(handle, 0), s.point(handle, int(element.Kind)-1)
		switch covered := len(s.elements) <= maxCoverTests && p.covers(s, from.Add(to).Mul(0.5)); {
		case element.Kind == scene.Edge && covered:
			b.Line(from, to, Style(guideColor.Fade(0.3), 1))
		case element.Kind == scene.Edge:
			b.Line(from, to, Style(edgeColor, 1.75))
		case covered:
			b.Point(from, Style(guideColor.Fade(0.45), 5))
		default:
			b.Point(from, Style(badgeColor, 10))
			b.Point(from, Style(plainColor, 6.5))
		}
	}
	color := selectedColor
	if v.tool != nil { // which may be about how a face looks
		color = color.Fade(0.5)
	}
	for _, handle := range v.doc.Selection().Handles {
		s.mark(b, handle, color)
	}
	if v.in.Over && v.drag == nil && v.tool == nil && m.hotHandle() == gizmos.None {
		if item, over := p.elementAt(s, v.in.Mouse); over && !slices.Contains(v.doc.Selection().Handles, item.Object) {
			s.mark(b, item.Object, guideColor)
		}
	}
}

func (s *surface) mark(b *debugdraw.Buffer, handle int, color geom.Color) {
	switch element := s.elements[handle]; element.Kind {
	case scene.Vertex:
		b.Point(s.point(handle, 0), Style(badgeColor, 14))
		b.Point(s.point(handle, 0), Style(color, 10))
	case scene.Edge:
		b.Line(s.point(handle, 0), s.point(handle, 1), Style(color, 4))
	case scene.Face:
		for i := 0; i < len(element.Points); i += 3 {
			b.Triangle(s.point(handle, i), s.point(handle, i+1), s.point(handle, i+2), Style(color.Fade(0.35), 1))
		}
	}
}

// Element is a face, an edge or a vertex under the mouse.
type Element struct {
	scene.Item
	Kind          scene.ElementKind
	Point, Normal geom.Vec3 // in the world; the normal is that of the face there
}

// ElementAt returns the one of a kind that is nearest to a pixel, on whichever unlocked entity shows there.
func (v *Viewport) ElementAt(pixel geom.Vec2, kind scene.ElementKind) (Element, bool) {
	hit, ok := v.Cast(pixel, unlocked(v.doc))
	if !ok {
		return Element{}, false
	}
	s, ok := surfaceOf(v.doc, hit.Slot, schema.Implementing[scene.Polygonal]()...)
	if !ok {
		return Element{}, false
	}
	found, _ := s.faceOn(v.RayTo(hit))
	least := math.Inf(1)
	for handle, element := range s.elements {
		if element.Kind == kind && kind != scene.Face {
			if gap := geom.NearestOn(s.point(handle, 0), s.point(handle, int(kind)-1), hit.Point).Sub(hit.Point).Len(); gap < least {
				found, least = handle, gap
			}
		}
	}
	return Element{s.item(found), kind, hit.Point, hit.Normal}, found >= 0
}

// MarkElement shows one as being under the mouse.
func (v *Viewport) MarkElement(b *debugdraw.Buffer, e Element) {
	if v.doc.Scene.Get(e.Entity) == nil {
		return
	}
	if s, ok := surfaceOf(v.doc, v.doc.Scene.Slot(e.Entity), e.Component); ok && e.Object < len(s.elements) {
		s.mark(b, e.Object, guideColor)
	}
}
