package prefab

import (
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// layout says how a prefab's entities hang under the root of an instance.
type layout struct {
	frame geom.Affine // what the instance's Transform stands for, in the prefab's space
	moved bool        // frame is not where the prefab's root is
	// pivot is the ID of an empty entity that is the instance's root, with the prefab's top level under it.
	// It is 0 if the prefab's root is the instance's.
	pivot scene.ID
}

// plainLayout is that of a new instance.
func plainLayout(s *scene.Scene) layout { return layout{frame: firstRoot(s).Transform.Matrix()} }

// layoutOf keeps the instances with that source as they were when the resolved prefab got another root.
func layoutOf(s *scene.Scene, all formerRoots, source scene.ID) layout {
	former, in := all.find(s, source)
	if in == nil {
		return plainLayout(s)
	}
	root := firstRoot(s)
	l := plainLayout(s)
	frame := new(s.Matrix(s.Slot(in.ID))).Mul(new(former.matrix()))
	into, solid := frame.Inverse()
	if solid && !isIdentity(into.Mul(&l.frame)) {
		l.frame, l.moved = frame, true
	}
	if former.Promoted || l.moved && !onlyGroups(root) {
		l.pivot = source
		if s.Get(source) != nil {
			l.pivot = CopyID(source, 1, 2) // any ID that is the same each time
		}
	}
	return l
}

// onlyGroups reports whether an entity has nothing that shows where it is.
func onlyGroups(e *scene.Entity) bool {
	return !e.IsInstance() &&
		!slices.ContainsFunc(e.Components, func(c scene.Component) bool { return c.Type != component.GroupType }) &&
		!slices.ContainsFunc(e.Unknown, isComponent)
}

// space returns what carries the Transform of one of a prefab's entities into that of an instance's record.
func (l *layout) space(s *scene.Scene, e *scene.Entity) geom.Affine {
	root := firstRoot(s)
	into, _ := l.frame.Inverse()
	switch {
	case e.Parent == 0 && (e.ID != root.ID || l.pivot != 0):
		return into
	case e.Parent == root.ID && l.pivot == 0 && l.moved:
		return into.Mul(new(root.Transform.Matrix()))
	}
	return geom.Identity()
}
