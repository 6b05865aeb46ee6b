package prefab

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/reference"
)

// Template is a prefab with all that is nested in it expanded. It never changes.
type Template struct {
	Name string
	// Err says why the prefab cannot be had. Its instances are then placeholders, which keep their overrides.
	Err error

	nodes  []node // parents first, from the root
	index  map[scene.ID]int
	layout layout

	// These are only kept for a prefab whose root has changed, and are filled in as they are asked for.
	resolved *scene.Scene
	roots    formerRoots
	bySource map[scene.ID]*Template
}

type node struct {
	*scene.Entity
	parent int
	links  []scene.ID // those that stay inside the prefab
}

func placeholder(name string, err error) *Template {
	root := &scene.Entity{Name: name, Transform: scene.NewEntity("").Transform}
	return &Template{Name: name, Err: err, nodes: []node{{Entity: root}}, index: map[scene.ID]int{0: 0}, bySource: map[scene.ID]*Template{}}
}

// seenFrom returns the prefab as the instances with that source have it.
func (t *Template) seenFrom(source scene.ID) *Template {
	if t.roots == nil || source == 0 {
		return t
	}
	if t.bySource[source] == nil {
		t.bySource[source] = t
		if l := layoutOf(t.resolved, t.roots, source); l != t.layout {
			t.bySource[source] = newTemplate(t.Name, t.resolved, l)
		}
	}
	return t.bySource[source]
}

func isComponent(u schema.Unknown) bool { return u.In == scene.InComponents }

// newTemplate takes the first entity as the root, unless there is a pivot. Any other at the top level goes under that, where it stands.
func newTemplate(name string, s *scene.Scene, l layout) *Template {
	t := &Template{Name: name, layout: l, index: make(map[scene.ID]int, s.Len()), bySource: map[scene.ID]*Template{}}
	if l.pivot != 0 {
		pivot := scene.NewEntity(name)
		pivot.ID = l.pivot
		t.nodes, t.index[l.pivot] = []node{{Entity: pivot}}, 0
	}
	for _, slot := range s.Subtree(nil, scene.Root) {
		i := len(t.nodes)
		n := node{Entity: reference.Pin(s.At(slot), s.Types(), reference.NamesIn(s, nil)).Copy()}
		n.Stray, n.Unknown = false, slices.DeleteFunc(slices.Clone(n.Unknown), func(u schema.Unknown) bool { return u.In == "" })
		if n.Parent == 0 || l.moved {
			n.Transform = moved(n.Transform, l.space(s, n.Entity))
		}
		if i > 0 && n.Parent == 0 {
			n.Parent, n.Order = t.Root().ID, scene.Between(t.LastOrder(), "")
		}
		for _, c := range n.Components {
			c.Type.Links(c.Data, func(id scene.ID) {
				if id != scene.SettingsID && s.Get(id) != nil {
					n.links = append(n.links, id)
				}
			})
		}
		n.parent, t.index[n.ID] = t.index[n.Parent], i
		t.nodes = append(t.nodes, n)
	}
	return t
}

// LastOrder returns the order key of the root's last child, or "".
func (t *Template) LastOrder() scene.Order {
	for _, n := range slices.Backward(t.nodes[1:]) {
		if n.parent == 0 {
			return n.Order
		}
	}
	return ""
}

// moved carries a transform into another space, unless no Transform can hold the result.
func moved(t scene.Transform, by geom.Affine) scene.Transform {
	own := t.Matrix()
	if m := by.Mul(&own); by != geom.Identity() && by != (geom.Affine{}) && m.Within(schema.Limit/2) {
		next, _ := m.Decompose(t.Rotation)
		(*geom.Transform)(&t).SetRounded(&next)
	}
	return t
}

// Root returns the entity that an instance's root stands for.
func (t *Template) Root() *scene.Entity { return t.nodes[0].Entity }

// Len returns the number of entities in an instance.
func (t *Template) Len() int { return len(t.nodes) }

// Has reports whether the prefab has an entity, or had it as its root.
func (t *Template) Has(id scene.ID) bool {
	_, ok := t.index[id]
	return ok || t.roots.has(id)
}

// Entities returns them in tree order, as the prefab has them.
func (t *Template) Entities() []*scene.Entity {
	all := make([]*scene.Entity, len(t.nodes))
	for i, n := range t.nodes {
		all[i] = n.Entity
	}
	return all
}

// New returns a stored instance at the origin, turned and scaled as the prefab's root is.
func (t *Template) New() *scene.Entity {
	e := scene.NewEntity(t.Name)
	e.Transform.Rotation, e.Transform.Scale = t.Root().Transform.Rotation, t.Root().Transform.Scale
	e.Prefab = &scene.Prefab{PrefabRef: scene.PrefabRef{Name: t.Name, Source: t.roots.newSource(t.Root().ID)}}
	return e
}

// since lists the nodes that an instance of old has to look at again, and the IDs that are gone. Both have the same root.
func (t *Template) since(old *Template) (changed []int, gone []scene.ID) {
	moved := make([]bool, len(t.nodes)) // it, or what is above it
	for i, n := range t.nodes {
		j, had := old.index[n.ID]
		moved[i] = i > 0 && (!had || moved[n.parent] || old.nodes[j].Parent != n.Parent)
		if moved[i] || !n.Equal(old.nodes[j].Entity) || !slices.Equal(n.links, old.nodes[j].links) {
			changed = append(changed, i)
		}
	}
	for _, n := range old.nodes {
		if _, stays := t.index[n.ID]; !stays {
			gone = append(gone, n.ID)
		}
	}
	return changed, gone
}
