package animation

import (
	"fmt"
	"maps"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/scene"
)

func (o *Offset) transform() geom.Transform {
	return geom.Transform{Position: o.Move, Rotation: o.Turn, Scale: o.Grow.Add(geom.Vec3{1, 1, 1})}
}

// Offset makes it [plinth/engine/pose.Offsets].
func (a *Animator) Offset(joint string) (geom.Affine, bool) {
	o, ok := a.Joints[joint]
	if !ok {
		return geom.Affine{}, false
	}
	t := o.transform()
	return t.Matrix(), true
}

func (a *Animator) checkJoints(r *pose.Rig) error {
	for _, name := range slices.Sorted(maps.Keys(a.Joints)) {
		if !r.Model.Placeholder() && !slices.ContainsFunc(r.Joints, func(j pose.Joint) bool { return j.Name == name }) {
			return fmt.Errorf("the model has no joint %.100q to pose; reset it under Joints", name)
		}
	}
	return nil
}

// Handles has one for each joint, parents first.
func (a *Animator) Handles(c scene.Context) []scene.Motions {
	if c.Pose == nil {
		return nil
	}
	return slices.Repeat([]scene.Motions{scene.AnyMotion}, len(c.Pose.Rig.Joints))
}

// HandleName makes it [scene.NamedHandles].
func (a *Animator) HandleName(c scene.Context, joint int) string {
	return c.Pose.Rig.Joints[joint].Name
}

// CanEdit is true for every joint.
func (a *Animator) CanEdit(c scene.Context, joint int) bool {
	return c.Pose != nil && joint >= 0 && joint < len(c.Pose.Rig.Joints)
}

// Transform returns where a joint is, at the time that the entity shows.
func (a *Animator) Transform(c scene.Context, joint int) geom.Transform {
	m := c.Pose.Base(joint, a)
	if offset, ok := a.Offset(a.HandleName(c, joint)); ok {
		m = m.Mul(&offset)
	}
	t, _ := m.Decompose(geom.Vec3{}) // SetTransform takes only the difference from this
	return t
}

// SetTransform changes a joint's offset in those of the three ways in which it is not there already.
func (a *Animator) SetTransform(c scene.Context, joint int, to geom.Transform) error {
	name, base, now := a.HandleName(c, joint), c.Pose.Base(joint, a), a.Transform(c, joint)
	into, solid := base.Inverse()
	if !solid {
		return fmt.Errorf("the joint %s has a scale of zero here, so it cannot be posed", name)
	}
	const tiny = 1e-7
	o, was, is := a.Joints[name], geom.Euler(now.Rotation), geom.Euler(to.Rotation)
	if to.Position.Sub(now.Position).Len() > tiny {
		o.Move = geom.RoundVec(into.Point(to.Position))
	}
	if is.Axes[0].Sub(was.Axes[0]).Len()+is.Axes[1].Sub(was.Axes[1]).Len() > tiny {
		frame, undo, own := base.Orthonormal(), was.Transposed(), geom.Euler(o.Turn)
		back, by := frame.Transposed(), is.Mul(&undo)
		turned := frame.Mul(&own)
		turned = by.Mul(&turned)
		turned = back.Mul(&turned)
		for i, angle := range turned.Angles(o.Turn) {
			o.Turn[i] = geom.Snap(angle, 1e-6)
		}
	}
	for i, scale := range to.Scale {
		if old := now.Scale[i]; old != 0 && max(scale/old-1, 1-scale/old) > tiny {
			o.Grow[i] = geom.Snap((1+o.Grow[i])*scale/old-1, 1e-7)
		}
	}
	delete(a.Joints, name)
	if o != (Offset{}) {
		if a.Joints == nil {
			a.Joints = map[string]Offset{}
		}
		a.Joints[name] = o
	}
	return nil
}
