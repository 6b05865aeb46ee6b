package edit

import (
	"fmt"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Motion moves, turns or scales the selection, in world space. It reaches
// entities and handles alike, through [scene.Editable] alone.
type Motion struct {
	Kind   scene.Motions // one of them
	Offset geom.Vec3     // of a move
	Turn   geom.Affine   // of a rotation
	Factor geom.Vec3     // of a scaling
	// Axes are those of Factor; each of an item's own axes takes the factor of
	// the nearest. If nil, Factor is along the item's own.
	Axes *geom.Affine
	// Pivot stays in place. If nil, each item's own origin does.
	Pivot *geom.Vec3
	// SkipLocked leaves locked entities alone, as the mouse must.
	SkipLocked bool
}

// space is the space that an item's transform lies in.
type space struct {
	slot            scene.Slot
	matrix, inverse geom.Affine
	solid           bool        // inverse exists
	axes            geom.Affine // orthonormal
	turn            geom.Affine // the motion's, in this space
	offset          geom.Vec3   // likewise
}

// Op returns the motion as an operation.
func (m Motion) Op() Op {
	label := map[scene.Motions]string{scene.Move: "Move", scene.Rotate: "Rotate", scene.Scale: "Scale"}[m.Kind]
	return OnSelection(label, func(e *Edit) error {
		e.Grow(len(e.Tops))
		in := space{slot: -1}
		for _, slot := range e.Tops {
			if m.SkipLocked && e.doc.World.Flags(slot)&world.Locked != 0 {
				continue
			}
			if err := m.apply(e, slot, &in); err != nil {
				return err
			}
		}
		return nil
	})
}

var wholeEntity = []int{scene.Whole}

func (m *Motion) apply(e *Edit, slot scene.Slot, in *space) error {
	entity, objects := e.Scene.At(slot).Copy(), wholeEntity
	item, within := scene.Item{Entity: entity.ID, Component: e.Selection.Component}, e.Scene.Parent(slot)
	if t := item.Component; t != nil {
		objects, within = slices.Sorted(slices.Values(e.Selection.Handles)), e.Scene.Slot(item.Space(entity))
		if _, err := e.Own(entity, t); err != nil {
			return err
		}
	}
	if in.slot != within {
		in.enter(e.Scene, within, m)
	}
	c, editable := scene.Context{Scene: e.Scene, Entity: entity, Assets: e.Assets, Pose: renderable.Of(e.doc.World).Poses.Current(slot), Tx: e.Tx}, item.Editable(entity)
	starts := make([]geom.Transform, 0, 1) // all are read first, since one may carry another along, as a joint does
	for _, item.Object = range objects {
		if item.Motions(c)&m.Kind == 0 || !editable.CanEdit(c, item.Object) {
			return fmt.Errorf("that handle of %s cannot be dragged in this way", entity.Name)
		}
		starts = append(starts, editable.Transform(c, item.Object))
	}
	for i, t := range starts {
		if !m.carry(&t, in) {
			return fmt.Errorf("%s cannot move: %s has a scale of zero", entity.Name, e.Scene.At(within).Name)
		}
		starts[i].SetRounded(&t)
	}
	if err := e.setTransforms(c, editable, objects, starts); err != nil {
		return err
	}
	return e.Put(slot, entity)
}

func (e *Edit) setTransforms(c scene.Context, editable scene.Editable, objects []int, to []geom.Transform) error {
	if connected, ok := editable.(scene.Connected); ok {
		renumbered, err := connected.SetTransforms(c, objects, to)
		if renumbered {
			e.Select(e.Scene.Slot(c.Entity.ID))
		}
		return err
	}
	for i, t := range to {
		if err := editable.SetTransform(c, objects[i], t); err != nil {
			return err
		}
	}
	return nil
}

func (in *space) enter(s *scene.Scene, slot scene.Slot, m *Motion) {
	in.slot, in.matrix = slot, s.Matrix(slot)
	in.inverse, in.solid = in.matrix.Inverse()
	in.offset = in.inverse.Vector(m.Offset)
	if m.Kind != scene.Move {
		in.axes = in.matrix.Orthonormal()
		in.axes.Origin = geom.Vec3{}
		back, turned := in.axes.Transposed(), m.Turn.Mul(&in.axes)
		in.turn = back.Mul(&turned)
	}
}

// carry reports false if t would have to move in a space that is flat.
func (m *Motion) carry(t *geom.Transform, in *space) bool {
	if m.Kind == scene.Move {
		for i := range 3 {
			t.Position[i] += in.offset[i]
		}
		return in.solid || m.Offset == geom.Vec3{}
	}
	var offset, arm geom.Vec3
	if m.Pivot != nil {
		arm = in.matrix.Point(t.Position).Sub(*m.Pivot)
	}
	if own := geom.Euler(t.Rotation); m.Kind == scene.Rotate {
		if turned := in.turn.Mul(&own); m.Turn != geom.Identity() {
			t.Rotation, offset = turned.Angles(t.Rotation), m.Turn.Vector(arm).Sub(arm)
		}
	} else {
		for i, axis := range own.Axes {
			along := i
			if m.Axes != nil {
				along = nearestAxis(m.Axes, in.axes.Vector(axis))
				offset = offset.Add(m.Axes.Axes[i].Mul(arm.Dot(m.Axes.Axes[i]) * (m.Factor[i] - 1)))
			}
			t.Scale[i] *= m.Factor[along]
		}
	}
	if offset.LenSqr() < 1e-24 {
		return true
	}
	t.Position = t.Position.Add(in.inverse.Vector(offset))
	return in.solid
}

func nearestAxis(m *geom.Affine, v geom.Vec3) (best int) {
	for i, axis := range m.Axes {
		if math.Abs(axis.Dot(v)) > math.Abs(m.Axes[best].Dot(v))+1e-9 {
			best = i
		}
	}
	return best
}

// Items returns the selected handles, or else an item for each selected entity.
func (d *Document) Items() []scene.Item {
	s := d.Selection()
	items := make([]scene.Item, 0, max(len(s.Slots), len(s.Handles)))
	for _, object := range s.Handles {
		items = append(items, scene.Item{Entity: d.Scene.At(s.Active).ID, Component: s.Component, Object: object})
	}
	for i := 0; s.Component == nil && i < len(s.Slots); i++ {
		items = append(items, scene.Item{Entity: d.Scene.At(s.Slots[i]).ID, Object: scene.Whole})
	}
	return items
}

// Pose maps an item's own space into the world.
func (d *Document) Pose(item scene.Item) geom.Affine {
	c := d.World.Context(d.Scene.Slot(item.Entity))
	t := item.Editable(c.Entity).Transform(c, item.Object)
	local := t.Matrix()
	return d.World.Matrix(d.Scene.Slot(item.Space(c.Entity))).Mul(&local)
}

// MeanOrigin returns the mean of the origins of what is selected.
func (d *Document) MeanOrigin() (mean geom.Vec3) {
	s := d.Selection()
	if s.Component == nil {
		for _, slot := range s.Slots {
			mean = mean.Add(d.World.Matrix(slot).Origin)
		}
		return mean.Mul(1 / float64(max(len(s.Slots), 1)))
	}
	for _, item := range d.Items() {
		mean = mean.Add(d.Pose(item).Origin)
	}
	return mean.Mul(1 / float64(len(s.Handles)))
}

// Displace carries a copy of the record in a slot through some motions, in turn.
func (e *Edit) Displace(slot scene.Slot, entity *scene.Entity, motions ...Motion) error {
	next := geom.Transform(entity.Transform)
	for i := range motions {
		var in space
		in.enter(e.Scene, e.Scene.Parent(slot), &motions[i])
		if !motions[i].carry(&next, &in) {
			return e.flattened(slot)
		}
	}
	(*geom.Transform)(&entity.Transform).SetRounded(&next)
	return nil
}

func (e *Edit) flattened(slot scene.Slot) error {
	return fmt.Errorf("%s cannot move: %s has a scale of zero", e.Scene.At(slot).Name, e.Scene.At(e.Scene.Parent(slot)).Name)
}
