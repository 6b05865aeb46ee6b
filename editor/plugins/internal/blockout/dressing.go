package blockout

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/internal/brep"
	"plinth/project/edit"
)

// dressable is an entity whose faces are about to get other surfaces. A Shape or a primitive has become a Solid.
type dressable struct {
	entity *scene.Entity // a copy, with its own copy of the component
	own    blockout.Surfaced
	body   blockout.Body
	place  geom.Affine
}

func dressableOf(s *scene.Scene, slot scene.Slot) (*dressable, error) {
	d := &dressable{entity: s.At(slot).Copy()}
	scale, place := blockout.Metric(new(s.Matrix(slot)))
	if !scene.Has[blockout.Surfaced](d.entity) {
		if _, err := blockout.MakeSolid(d.entity, scale); err != nil {
			return nil, err
		}
	}
	_, t := scene.Find[blockout.Surfaced](d.entity)
	own := t.Clone(d.entity.Component(t))
	d.entity.Set(t, own)
	d.own, d.place = own.(blockout.Surfaced), place
	d.body, _ = blockout.BodyOf(d.entity, scale) // what is wrong with it is among the problems
	return d, nil
}

// face is one polygon of a named face, which may have more.
type face struct {
	*dressable
	*blockout.Side
	polygon *brep.Face
}

func (d *dressable) faceOf(polygon *brep.Face) face {
	return face{d, &d.body.Sides[polygon.Tag], polygon}
}

func (d *dressable) named(name string) (face, error) {
	for i := range d.body.Faces {
		if f := d.faceOf(&d.body.Faces[i]); strings.EqualFold(f.Name, name) {
			return f, nil
		}
	}
	return face{}, fmt.Errorf("%s shows no face %q", d.entity.Name, name)
}

// on returns the first that a ray in the world meets.
func (d *dressable) on(r geom.Ray) (face, bool) {
	into, _ := d.place.Inverse() // a flat one has no face to meet
	polygon, _ := d.body.FaceAt(geom.Ray{Origin: into.Vector(r.Origin.Sub(d.place.Origin)), Dir: into.Vector(r.Dir)})
	if polygon == nil {
		return face{}, false
	}
	return d.faceOf(polygon), true
}

func (f face) normal() geom.Vec3 { return f.body.Normal(f.polygon) }

func (f face) middle() geom.Vec3 { return f.body.Middle(f.polygon) }

// uv returns where a surface would put a point of it.
func (f face) uv(s blockout.Surface, at geom.Vec3) geom.Vec2 {
	return new(s.Over(f.Base(f.normal()))).At(at)
}

// pinned shifts a surface so that a point gets some coordinates.
func (f face) pinned(s blockout.Surface, at geom.Vec3, uv geom.Vec2) blockout.Surface {
	offset := s.Offset.Add(uv.Sub(f.uv(s, at)))
	s.Offset = geom.Vec2{geom.Round(geom.Snap(offset[0], 1e-6)), geom.Round(geom.Snap(offset[1], 1e-6))}
	return s
}

// material is the one that it shows, or "".
func (f face) material() asset.ID {
	if own := scene.Get[component.Material](f.entity); own != nil {
		return cmp.Or(f.Material, own.Shared)
	}
	return f.Material
}

// fitted covers all of the face with its images once, as they are turned.
func (f face) fitted(assets *asset.Library) blockout.Surface {
	tiling := geom.Vec2{1, 1}
	if id := f.material(); id != "" {
		shared, _ := component.LoadShared(assets, id) // what is wrong with it is among the problems
		tiling = shared.Tiling
	} else if own := scene.Get[component.Material](f.entity); own != nil {
		tiling = own.Tiling
	}
	s, b := blockout.Surface{Material: f.Material, Turn: f.Turn, Smooth: f.Smooth}, geom.EmptyBox()
	for i := range f.body.Faces {
		if other := f.faceOf(&f.body.Faces[i]); other.Name == f.Name {
			for _, at := range f.body.Points(other.polygon.Loops[0]) {
				b.Add(other.uv(s, at).Vec3(0))
			}
		}
	}
	for i := range 2 {
		s.Scale[i] = geom.Round(cmp.Or(b.Size()[i]*math.Abs(tiling[i]), 1))
		s.Offset[i] = geom.Round(-b.Min[i] / s.Scale[i])
	}
	return s
}

// wrapped continues the images of another face, folded over the line in which their planes meet.
func (f face) wrapped(from face) blockout.Surface {
	world := func(f face) (point, normal geom.Vec3) {
		into, _ := f.place.Inverse() // a flat one has no face
		return f.place.Point(f.middle()), geom.Unit(new(into.Transposed()).Vector(f.normal()))
	}
	point, normal := world(f)
	source, sourceNormal := world(from)
	fold := geom.Identity()
	if across := sourceNormal.Sub(normal.Mul(sourceNormal.Dot(normal))); across.Len() > 1e-6 {
		hinge := point.Add(across.Mul(source.Sub(point).Dot(sourceNormal) / across.LenSqr()))
		fold = geom.TurnBetween(normal, sourceNormal)
		fold.Origin = hinge.Sub(fold.Vector(hinge))
	}
	into, _ := from.place.Inverse()
	unfolded := into.Mul(new(fold.Mul(&f.place)))
	s := f.Surface
	s.Material = from.material()
	return s.Aligned(f.Base(f.normal()), from.Mapping(from.normal()).Through(&unfolded), f.middle())
}

// dress gives some faces of an entity what change returns for them.
func dress(label string, slot scene.Slot, names []string, change func(face) blockout.Surface) edit.Op {
	return edit.Op{Label: label, Run: func(e *edit.Edit) error {
		d, err := dressableOf(e.Scene, slot)
		if err != nil {
			return err
		}
		for _, name := range names {
			f, err := d.named(name)
			if err != nil {
				return err
			}
			d.own.Dress(f.Name, change(f))
		}
		return e.Put(slot, d.entity)
	}}
}
