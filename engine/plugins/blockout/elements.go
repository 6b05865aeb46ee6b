package blockout

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/internal/brep"
)

// lastResult keeps one, since the editor asks about the selected entity many times in each frame.
type lastResult[K comparable, V any] struct {
	last atomic.Pointer[keyed[K, V]]
}

type keyed[K, V any] struct {
	key   K
	value V
}

func (r *lastResult[K, V]) of(key K, compute func() V) V {
	last := r.last.Load()
	if last == nil || last.key != key {
		last = &keyed[K, V]{key, compute()}
		r.last.Store(last)
	}
	return last.value
}

// elements is a Solid's handles: its faces, then its edges, then its vertices.
type elements struct {
	boundary
	edges   []brep.Edge
	all     []scene.Element
	motions []scene.Motions
	check   func() error
}

var lastElements lastResult[*Solid, *elements]

func (s *Solid) elements() *elements {
	return lastElements.of(s, func() *elements {
		e := &elements{boundary: s.read()}
		e.edges = e.Edges()
		for i := range e.Faces {
			face := scene.Element{Kind: scene.Face}
			for _, t := range e.Triangles(&e.Faces[i]) {
				face.Points = append(face.Points, e.Points(t[:])...)
			}
			e.all = append(e.all, face)
		}
		for _, edge := range e.edges {
			e.all = append(e.all, scene.Element{Kind: scene.Edge, Points: e.Points([]int{edge.From, edge.To})})
		}
		for i := range e.Vertices {
			e.all = append(e.all, scene.Element{Kind: scene.Vertex, Points: e.Vertices[i : i+1]})
		}
		e.motions = slices.Repeat([]scene.Motions{scene.AnyMotion}, len(e.all))
		e.check = sync.OnceValue(func() error {
			if e.damage != nil {
				return e.damage
			} else if len(e.Faces) == 0 {
				return errors.New("it has no faces")
			}
			return e.Check()
		})
		return e
	})
}

func (e *elements) verticesOf(handle int) []int {
	switch edge := handle - len(e.Faces); {
	case edge < 0:
		return slices.Concat(e.Faces[handle].Loops...)
	case edge < len(e.edges):
		return []int{e.edges[edge].From, e.edges[edge].To}
	default:
		return []int{edge - len(e.edges)}
	}
}

// Elements makes it [scene.Polygonal].
func (s *Solid) Elements() []scene.Element { return s.elements().all }

// Handles has one for each face, edge and vertex, in that order.
func (s *Solid) Handles(scene.Context) []scene.Motions { return s.elements().motions }

// CanEdit is true for every handle.
func (s *Solid) CanEdit(_ scene.Context, handle int) bool {
	return handle >= 0 && handle < len(s.elements().all)
}

// HandleName is a face's key, a vertex's after "vertex-", or an edge's two after "edge-".
func (s *Solid) HandleName(_ scene.Context, handle int) string {
	e := s.elements()
	switch vertices := e.verticesOf(handle); e.all[handle].Kind {
	case scene.Face:
		return e.faceKeys[handle]
	case scene.Edge:
		return "edge-" + e.vertexKeys[vertices[0]] + "-" + e.vertexKeys[vertices[1]]
	default:
		return "vertex-" + e.vertexKeys[vertices[0]]
	}
}

// Transform returns the middle of the box round a face or an edge, or a vertex.
func (s *Solid) Transform(_ scene.Context, handle int) geom.Transform {
	b := geom.EmptyBox()
	for _, at := range s.elements().all[handle].Points {
		b.Add(at)
	}
	if e := s.elements(); handle < len(e.Faces) && min(b.Size()[0], b.Size()[1], b.Size()[2]) > 0 { // that would not lie on it
		return geom.At(e.Middle(&e.Faces[handle]))
	}
	return geom.At(b.Center())
}

// SetTransform carries the vertices of one handle along.
func (s *Solid) SetTransform(c scene.Context, handle int, to geom.Transform) error {
	_, err := s.SetTransforms(c, []int{handle}, []geom.Transform{to})
	return err
}

// SetTransforms joins the vertices that come to lie in one place.
func (s *Solid) SetTransforms(c scene.Context, handles []int, to []geom.Transform) (renumbered bool, err error) {
	e := s.elements()
	defer lastElements.last.Store(nil)
	if e.damage != nil {
		return false, fmt.Errorf("%s is damaged: %w", c.Entity.Name, e.damage)
	}
	moved, next := brep.Polyhedron{Vertices: slices.Clone(e.Vertices), Faces: e.Faces}, *s
	next.Vertices = maps.Clone(s.Vertices)
	for i, handle := range handles {
		from, m := s.Transform(c, handle).Position, to[i].Matrix()
		for _, v := range e.verticesOf(handle) {
			moved.Vertices[v] = geom.RoundChanged(e.Vertices[v], m.Point(e.Vertices[v].Sub(from)))
			next.Vertices[e.vertexKeys[v]] = moved.Vertices[v]
		}
	}
	scale, place := Metric(new(c.Scene.Matrix(c.Scene.Slot(c.Entity.ID))))
	welded := moved.Welded()
	if len(welded.Faces) == 0 {
		return false, Refuse(c.Entity, brep.ErrNothingLeft, &place)
	} else if err := welded.Mapped(scaling(scale)).Check(); err != nil && e.check() == nil { // one that is flawed already may be on its way to being mended
		return false, Refuse(c.Entity, err, &place)
	}
	if len(welded.Vertices) == len(moved.Vertices) {
		*s = next
		return false, nil
	}
	b, _ := next.body(nil, geom.Vec3{1, 1, 1})
	b.Polyhedron = welded
	rebuilt, err := next.Rebuilt(b, geom.Vec3{1, 1, 1}, "weld")
	if err == nil {
		*s = *rebuilt
	}
	return true, err
}

// FacesAmong returns the keys of those of some handles that are faces.
func (s *Solid) FacesAmong(handles []int) (faces []string) {
	for _, handle := range handles {
		if e := s.elements(); handle < len(e.Faces) {
			faces = append(faces, e.faceKeys[handle])
		}
	}
	return faces
}

// FaceHandle returns the number of a face, or -1.
func (s *Solid) FaceHandle(face string) int { return slices.Index(s.elements().faceKeys, face) }

// EdgesAmong returns those of some handles that are edges, and the rim of those that are faces.
func (s *Solid) EdgesAmong(handles []int) (edges []brep.Edge) {
	e := s.elements()
	for i, edge := range e.edges {
		if slices.Contains(handles, len(e.Faces)+i) || slices.Contains(handles, edge.Faces[0]) || slices.Contains(handles, edge.Faces[1]) {
			edges = append(edges, edge)
		}
	}
	return edges
}

// Refuse makes the error of an edit that would leave an entity invalid. Place maps from where a [brep.Flaw] lies into the world.
func Refuse(e *scene.Entity, why error, place *geom.Affine) error {
	return Refusal("that would break "+e.Name, why, place)
}

// Refusal is Refuse with other first words.
func Refusal(what string, why error, place *geom.Affine) error {
	refusal := &scene.Refusal{Text: fmt.Sprintf("%s: %v", what, why)}
	if flaw, ok := errors.AsType[*brep.Flaw](why); ok {
		for _, at := range flaw.At {
			refusal.At = append(refusal.At, place.Point(at))
		}
	}
	return refusal
}
