package scene

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Transform places an entity in its parent's space. Every entity has one.
type Transform struct {
	Position geom.Vec3 `unit:"m" help:"Where the entity is, in its parent's space."`
	Rotation geom.Vec3 `unit:"°" step:"0.5" help:"Turned about Z, then X, then Y."`
	Scale    geom.Vec3 `step:"0.01" help:"Along the entity's own axes. A negative scale mirrors."`
}

var identity = Transform{Scale: geom.Vec3{1, 1, 1}}

// TransformType is the schema of [Transform].
var TransformType = schema.Register(identity, schema.Info{
	Help: "Places the entity. Every entity has one.",
	Icon: "move", Essential: true,
})

// Matrix maps the entity's space into its parent's.
func (t *Transform) Matrix() geom.Affine { return (*geom.Transform)(t).Matrix() }

// CanEdit is true for every entity in the tree.
func (t *Transform) CanEdit(c Context, _ int) bool { return c.Entity.ID < SystemID }

// Transform returns t, which unlike other Editables is in the parent's space.
func (t *Transform) Transform(Context, int) geom.Transform { return geom.Transform(*t) }

// SetTransform replaces t.
func (t *Transform) SetTransform(_ Context, _ int, to geom.Transform) error {
	*t = Transform(to)
	return nil
}

// Valid reports whether every number is within [schema.Limit].
func (t *Transform) Valid() bool {
	for i := range 3 {
		if !(math.Abs(t.Position[i]) <= schema.Limit && math.Abs(t.Rotation[i]) <= schema.Limit && math.Abs(t.Scale[i]) <= schema.Limit) {
			return false
		}
	}
	return true
}

// check is TransformType.Check, without reflection when all is well.
func (t *Transform) check() error {
	if t.Valid() {
		return nil
	}
	return TransformType.Check(t)
}

// Rebase carries t into another space, and reports false if that needs shear.
func (t *Transform) Rebase(change *geom.Affine) (exact bool) {
	old := geom.Transform(*t)
	next, exact := old, true
	if change.Axes != geom.Identity().Axes {
		turn := geom.Euler(old.Rotation)
		unscaled := change.Mul(&turn)
		next, exact = unscaled.Decompose(old.Rotation)
		for i := range next.Scale {
			next.Scale[i] *= old.Scale[i]
		}
	}
	next.Position = change.Point(old.Position)
	(*geom.Transform)(t).SetRounded(&next)
	return exact
}
