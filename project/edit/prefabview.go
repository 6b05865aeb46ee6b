package edit

import (
	"strings"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/internal/prefab"
)

// PrefabOf returns the prefab of the nearest instance that an entity is a part of, or nil.
func (d *Document) PrefabOf(slot scene.Slot) *prefab.Template {
	e := d.Scene.At(slot)
	for e.Inner() && !e.IsInstance() {
		e = d.Scene.Get(e.Parent)
	}
	if !e.IsInstance() {
		return nil
	}
	return d.instances.Template(e)
}

// DescribeChange says in a few words how an instance differs, without naming the entity.
func (d *Document) DescribeChange(c prefab.Change) (text string) {
	switch o := c.Override; {
	case c.Child != scene.Root:
		return "added"
	case o.JSON == "null" && (!strings.Contains(o.Field, ".")):
		text = strings.TrimSpace(o.Field + " removed")
	case strings.HasPrefix(o.JSON, "{") && !strings.Contains(o.Field, "."):
		text = o.Field + " added"
	default:
		text = o.Field + " = " + Managed{d}.LinkNames().Show(o.JSON)
	}
	if c.Unused {
		text += " (unused)"
	}
	return text
}

// BoundsOf returns the box round the geometry of a new entity, in its own space. Of an instance, that is all in its prefab.
func BoundsOf(d *Document, e *scene.Entity) geom.Box {
	bounds := geom.EmptyBox()
	EachPart(d, e, func(part *scene.Entity, m *geom.Affine) {
		bounds.Join(new(renderable.Of(d.World).BoundsOf(part)).Mapped(m))
	})
	return bounds
}

// EachPart visits a new entity, or all that shows of an instance's prefab, with the matrix into the entity's space.
func EachPart(d *Document, e *scene.Entity, visit func(*scene.Entity, *geom.Affine)) {
	if !e.IsInstance() || e.Prefab.Expanded {
		visit(e, new(geom.Identity()))
		return
	}
	matrices := map[scene.ID]geom.Affine{}
	for i, each := range d.instances.Template(e).Entities() {
		m := geom.Identity()
		if above, shown := matrices[each.Parent]; i > 0 && (!shown || each.Hidden) {
			continue
		} else if i > 0 {
			m = above.Mul(new(each.Transform.Matrix()))
		}
		visit(each, &m)
		matrices[each.ID] = m
	}
}
