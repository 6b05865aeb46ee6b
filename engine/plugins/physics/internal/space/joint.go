package space

import (
	b2 "github.com/ByteArena/box2d"

	"plinth/engine/geom"
)

// JointKind is how a joint lets two bodies move.
type JointKind string

// The kinds.
const (
	Hinge  JointKind = "hinge"
	Slider JointKind = "slider"
	Spring JointKind = "spring"
)

// JointSpec is what a joint is made of. It tells how the second body moves against the first, in metres and radians.
type JointSpec struct {
	Kind    JointKind
	Bodies  [2]*Body
	Anchors [2]geom.Vec2 // each in its body's space
	Angle   float64      // between the two, at rest
	Axis    geom.Vec2    // of a slider, in the first's space

	Limited, Collide           bool
	Min, Max, Speed, Force     float64
	Length, Frequency, Damping float64
}

// Joint ends with either of its bodies.
type Joint struct {
	JointSpec
	joint b2.B2JointInterface
}

// Join makes one between two different bodies.
func (s *Space) Join(spec JointSpec) *Joint {
	var def b2.B2JointDefInterface
	first, second := vec(spec.Anchors[0]), vec(spec.Anchors[1])
	switch spec.Kind {
	case Hinge:
		d := b2.MakeB2RevoluteJointDef()
		d.LocalAnchorA, d.LocalAnchorB, d.ReferenceAngle, d.EnableLimit, d.LowerAngle, d.UpperAngle = first, second, spec.Angle, spec.Limited, spec.Min, spec.Max
		d.EnableMotor, d.MotorSpeed, d.MaxMotorTorque, def = spec.Force > 0, spec.Speed, spec.Force, &d
	case Slider:
		d := b2.MakeB2PrismaticJointDef()
		d.LocalAnchorA, d.LocalAnchorB, d.ReferenceAngle, d.LocalAxisA = first, second, spec.Angle, vec(spec.Axis)
		d.EnableLimit, d.LowerTranslation, d.UpperTranslation = spec.Limited, spec.Min, spec.Max
		d.EnableMotor, d.MotorSpeed, d.MaxMotorForce, def = spec.Force > 0, spec.Speed, spec.Force, &d
	default:
		d := b2.MakeB2DistanceJointDef()
		d.LocalAnchorA, d.LocalAnchorB, d.Length, d.FrequencyHz, d.DampingRatio, def = first, second, spec.Length, spec.Frequency, spec.Damping, &d
	}
	def.SetBodyA(spec.Bodies[0].body)
	def.SetBodyB(spec.Bodies[1].body)
	def.SetCollideConnected(spec.Collide)
	j := &Joint{spec, s.world.CreateJoint(def)}
	spec.Bodies[0].Wake()
	spec.Bodies[1].Wake()
	return j
}

// Remove may be called on nil, and on one that has ended.
func (j *Joint) Remove() {
	if j != nil && j.Bodies[0].body != nil && j.Bodies[1].body != nil {
		j.Bodies[0].space.world.DestroyJoint(j.joint)
		j.Bodies[0].Wake()
		j.Bodies[1].Wake()
	}
}
