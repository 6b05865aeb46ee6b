package godot

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
	"plinth/project/internal/godot/tscn"
)

// entity is one node, with a part for each thing that it shows or does. It is its body if it has one that moves, or else perhaps its only part.
type entity struct {
	*scene.Entity
	slot     scene.Slot
	parent   *entity
	children []*entity
	hidden   bool // itself, or by an ancestor
	leaf     bool // it has no children
	inActor  bool // it moves as a part of a 3D body, and has no collision of its own
	moves    bool // a component or a timeline moves it, or an ancestor

	node  *tscn.Node
	role  string // the key of the part that the node is; or bodyRole; or empty
	parts []part
	// frame is its node's matrix into the world, and stretch maps its own space into that of its node. Godot's bodies
	// cannot be scaled, so for them these differ.
	frame, stretch geom.Affine

	twin     *entity // in the scene of the instance that it is in; or nil
	instance *entity // the root of that
	template *level  // for a root
}

// part is a node below an entity's, whose Key is unique among those.
type part struct {
	*tscn.Node
	alone bool // it can be the entity's own node
}

const bodyRole = "body"

func newNode(class, name string) *tscn.Node {
	return &tscn.Node{Object: tscn.Object{Type: class}, Name: tscn.NodeName(name), Key: name + " " + class}
}

// attach gives a part a node of its own.
func attach(parent *tscn.Node, class, name string) *tscn.Node {
	child, taken := newNode(class, name), map[string]bool{}
	for _, sibling := range parent.Children {
		taken[sibling.Name] = true
	}
	child.Name = freeName(child.Name, taken)
	child.Key, parent.Children = child.Name+" "+class, append(parent.Children, child)
	return child
}

func (e *entity) addPart(class, name string) *tscn.Node {
	n := newNode(class, name)
	for e.part(n.Key) != nil {
		n.Key += "'"
	}
	e.parts = append(e.parts, part{Node: n})
	return n
}

// addPlaced adds a part at a place in the entity's space.
func (l *level) addPlaced(e *entity, class, name string, m geom.Affine) *tscn.Node {
	n := e.addPart(class, name)
	m = e.stretch.Mul(&m)
	if isIdentity(&m) {
		e.parts[len(e.parts)-1].alone = true
	} else {
		l.placeBy(n, &m)
	}
	return n
}

func (e *entity) part(key string) *tscn.Node {
	if key == e.role {
		return e.node
	} else if i := slices.IndexFunc(e.parts, func(p part) bool { return p.Key == key }); i >= 0 {
		return e.parts[i].Node
	}
	return nil
}

func (l *level) addChildren(parent *entity) {
	for slot := range l.world.Scene.Children(parent.slot) {
		parent.children = append(parent.children, l.add(slot, parent))
	}
}

func (l *level) add(slot scene.Slot, parent *entity) *entity {
	e := &entity{Entity: l.world.Scene.At(slot), slot: slot, parent: parent, hidden: l.world.Flags(slot)&world.Hidden != 0, frame: *l.world.Matrix(slot), stretch: geom.Identity()}
	l.all, l.byID[e.ID], e.leaf = append(l.all, e), e, l.world.Scene.ChildCount(slot) == 0
	e.inActor, e.moves = parent != nil && parent.inActor, parent != nil && parent.moves || l.moved(e)
	for _, c := range e.Components {
		c.Type.Assets(c.Data, l.nameImages)
	}
	if l.is2D() {
		l.addBody2D(e)
		l.addTiles(e)
	} else {
		l.addActor(e)
		l.addMeshes(e)
		l.addCollision(e)
		l.addVolume(e)
		l.addEmitter(e)
	}
	l.addTrigger(e)
	l.addPath(e)
	l.addKeyable(e)
	l.chooseNode(e)
	l.placeEntity(e, e.node)
	e.node.Optional("visible", tscn.Bool(!e.Hidden), tscn.True)
	e.node.Identity = e.ID.String()
	if had := l.earlier.Nodes[tscn.ID(e.node.Identity)].Type; had != "" && had != e.node.Type && e.twin == nil {
		l.retyped = append(l.retyped, fmt.Sprintf("%s has changed from %s to %s, so look at what your own Godot scenes do with it.", l.where(e), had, e.node.Type))
	}
	l.addChildren(e)
	return e
}

// addKeyable adds the parts that follow from the entity's record, so that a timeline can change them.
func (l *level) addKeyable(e *entity) {
	if l.is2D() {
		l.addSprite(e)
		l.addLight2D(e)
	} else {
		l.addLight(e)
	}
	l.addCamera(e)
	l.addSound(e)
	l.addOnScreen(e)
}

// chooseNode follows the prefab for an entity of an instance, since Godot cannot override a node's type.
func (l *level) chooseNode(e *entity) {
	switch twin := l.findTwin(e); {
	case twin != nil && e.fits(twin):
		e.twin, e.instance = twin, e.parent.instance
		l.become(e, twin.role)
		e.node.Name = twin.node.Name
	case e.parent != nil && e.IsInstance():
		l.instantiate(e)
	case e.parent != nil && e.role == "":
		l.become(e, e.mainPart(l.earlier.Nodes[tscn.ID(e.ID.String())].Type, l.class("Node")))
	default:
		l.become(e, e.role)
	}
}

func (l *level) findTwin(e *entity) *entity {
	if e.parent == nil || e.parent.twin == nil || !e.Inner() {
		return nil
	}
	root := e.parent.instance
	if twin := root.template.byID[l.Library.SourceID(root.Entity, e.ID)]; twin != nil && twin.parent == e.parent.twin {
		return twin
	}
	return nil
}

func (l *level) instantiate(e *entity) {
	t := l.template(l.Library.Get(e.Prefab.PrefabRef, "").Name, l.space)
	l.become(e, e.role)
	if t != nil && e.fits(t.root) {
		e.twin, e.instance, e.template = t.root, e, t
		e.node.Instance, e.node.Base = tscn.External("PackedScene", t.file), t.root.node
	} else if t != nil {
		l.note("%s has another kind of body than its prefab, which a Godot instance cannot have, so it is plain nodes.", l.where(e))
	}
}

// fits reports whether the entity's node can be of the type of another's.
func (e *entity) fits(twin *entity) bool {
	if e.role == bodyRole || twin.role == bodyRole {
		return e.role == twin.role && e.node.Type == twin.node.Type && slices.Equal(e.node.Groups, twin.node.Groups)
	}
	return twin.role == "" || slices.ContainsFunc(e.parts, func(p part) bool { return e.canBe(p) && p.Key == twin.role })
}

// mainPart returns the key of the one that a person would have made the entity's node, or "". If it can, the node keeps the type that it had.
func (e *entity) mainPart(had, plain string) (key string) {
	for _, p := range slices.Backward(e.parts) {
		if e.canBe(p) && p.Type == had {
			return p.Key
		} else if e.canBe(p) && had != plain && (len(e.parts) == 1 || p.Type == "MeshInstance3D") {
			key = p.Key
		}
	}
	return key
}

// unscaled are the nodes that Godot takes the scale from, for all below them too.
var unscaled = []string{"DirectionalLight3D", "OmniLight3D", "SpotLight3D", "Camera3D", "AudioStreamPlayer3D", "ReflectionProbe"}

// canBe reports whether a part can be the entity's own node.
func (e *entity) canBe(p part) bool {
	rigid := e.frame.Orthonormal()
	rigid = new(rigid.Transposed()).Mul(&geom.Affine{Axes: e.frame.Axes})
	rigid.Origin = geom.Vec3{}
	return p.alone && (e.leaf && len(e.parts) == 1 || isIdentity(&rigid) || !slices.Contains(unscaled, p.Type))
}

// become leaves the node without a name, for its prefab or its parent to give it one.
func (l *level) become(e *entity, role string) {
	if role == "" {
		e.node = l.plainNode()
	} else if role != bodyRole {
		e.node = e.part(role)
		e.parts = slices.DeleteFunc(e.parts, func(p part) bool { return p.Key == role })
	}
	e.role, e.node.Name = role, ""
}

// becomeBody makes the entity's node one that has no scale.
func (l *level) becomeBody(e *entity, class string) *tscn.Node {
	own := e.frame
	e.node, e.role, e.frame = newNode(class, ""), bodyRole, l.rigid(&own)
	into := e.frame.Transposed()
	e.stretch.Axes = into.Mul(&own).Axes
	if isIdentity(&e.stretch) {
		e.stretch = geom.Identity()
	}
	return e.node
}

// placeEntity takes the place from the entity's record, which may be one that a timeline has posed.
func (l *level) placeEntity(e *entity, n *tscn.Node) {
	above := geom.Identity()
	if e.parent != nil {
		above = e.parent.stretch
	}
	if above == geom.Identity() && e.stretch == geom.Identity() {
		l.place(n, (*geom.Transform)(&e.Transform))
		return
	}
	m := e.Transform.Matrix()
	m = above.Mul(&m)
	if shrink, ok := e.stretch.Inverse(); ok {
		m = m.Mul(&shrink)
	} else {
		m = l.rigid(&m)
	}
	l.placeBy(n, &m)
}

// names lists those that its node may have, the plainest first.
func (e *entity) names() []string {
	name, id := tscn.NodeName(e.Name), e.ID.String()
	return []string{name, name + "_" + id[len(id)-4:], name + "_" + id}
}

// inheritedNames returns those that the node has below it in Godot, whatever is added.
func (e *entity) inheritedNames() map[string]bool {
	taken := map[string]bool{}
	for _, n := range e.node.Children {
		taken[n.Name] = true
	}
	for i := 0; e.twin != nil && i < len(e.twin.node.Children); i++ {
		taken[e.twin.node.Children[i].Name] = true
	}
	return taken
}

// assemble names the parts, and puts them and the children below the node.
func (e *entity) assemble() {
	taken := e.inheritedNames()
	for _, child := range e.children {
		taken[child.node.Name] = true
	}
	for _, p := range e.parts {
		if e.twin != nil && e.twin.role != p.Key && e.twin.part(p.Key) != nil {
			p.Name = e.twin.part(p.Key).Name
		} else {
			p.Name = freeName(p.Name, taken)
		}
		e.node.Children = append(e.node.Children, p.Node)
	}
	for _, child := range e.children {
		e.node.Children = append(e.node.Children, child.node)
	}
}

// pathTo returns the NodePath from one entity's node to another's.
func (e *entity) pathTo(to *entity) string {
	from, down := e.line(), to.line()
	for len(from) > 0 && len(down) > 0 && from[0] == down[0] {
		from, down = from[1:], down[1:]
	}
	steps := slices.Repeat([]string{".."}, len(from))
	for _, step := range down {
		steps = append(steps, step.node.Name)
	}
	if len(steps) == 0 {
		return "."
	}
	return strings.Join(steps, "/")
}

// line returns its ancestors from the top, and itself.
func (e *entity) line() (all []*entity) {
	for ; e != nil; e = e.parent {
		all = append(all, e)
	}
	slices.Reverse(all)
	return all
}

// fields is a component of a plugin, which is read by the names of its fields.
type fields struct{ schema.Value }

// builtin returns the entity's component of a name; false if it has none, or the project's own.
func (e *entity) builtin(name string) (fields, bool) {
	for _, c := range e.Components {
		if c.Type.Name == name && !c.Type.Defined() {
			return fields{c.Type.Value(c.Data)}, true
		}
	}
	return fields{}, false
}

func (e *entity) has(name string) bool {
	_, ok := e.builtin(name)
	return ok
}

func (f fields) get(name string) schema.Value { return f.Member(f.Field.Member(name)) }

func (f fields) number(name string) float64 { return f.get(name).Number() }

func (f fields) on(name string) bool { return f.get(name).Bool() }
