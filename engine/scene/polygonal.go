package scene

import (
	"fmt"

	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Polygonal is a Handled whose handles are the faces, edges and vertices of a surface. They are picked on that.
type Polygonal interface {
	Connected
	// Elements has one for each handle. The caller must not change them.
	Elements() []Element
}

// Element is a face, an edge or a vertex.
type Element struct {
	Kind   ElementKind
	Points []geom.Vec3 // in the entity's space. A face has three for each of its triangles.
}

// ElementKind is the number of points in a vertex, an edge, or one triangle of a face.
type ElementKind int

// The kinds.
const (
	Vertex ElementKind = 1 + iota
	Edge
	Face
)

func (k ElementKind) String() string { return [...]string{"", "vertex", "edge", "face"}[k] }

// Convertible is a component that can take the place of others. Its handles can be selected on an entity that has those, which is converted when they are first edited.
type Convertible interface {
	// StandIn returns the one that an entity would get, as far as its handles go; or nil.
	StandIn(e *Entity) schema.Data
	// Convert gives it to the transaction's own copy of the entity.
	Convert(c Context) error
}

// Refusal is the error of an edit that would leave something invalid, with the place that the editor marks.
type Refusal struct {
	Text string
	At   []geom.Vec3 // in the world: a point, a line or an outline; or nil
}

func (r *Refusal) Error() string {
	if len(r.At) == 0 {
		return r.Text
	}
	b := geom.EmptyBox()
	for _, at := range r.At {
		b.Add(at)
	}
	at := func(axis int) float64 { return geom.Round(geom.Snap(b.Center()[axis], 0.01)) }
	return fmt.Sprintf("%s, near %g %g %g", r.Text, at(0), at(1), at(2))
}
