package scene

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/pose"
	"plinth/engine/schema"
)

// Item names an entity, one of its components, or one object of that
// component: a render object or a handle.
type Item struct {
	Entity    ID
	Component *schema.Type // nil for the entity as a whole
	Object    int          // or Whole
}

// Whole is the Object of an Item that names a whole component.
const Whole = -1

// Editable is a component that has something to drag. Transforms are in the
// entity's space.
type Editable interface {
	// CanEdit reports whether the designer may drag the object now.
	CanEdit(c Context, object int) bool
	Transform(c Context, object int) geom.Transform
	// SetTransform is called on the transaction's own copy of the component, and changes that.
	SetTransform(c Context, object int, t geom.Transform) error
}

// Handled is an Editable with several objects, numbered from 0.
type Handled interface {
	Editable
	Handles(c Context) []Motions
}

// HandleList is a Handled whose handles can be duplicated and deleted. Its
// methods are called on the transaction's own copy of the component.
type HandleList interface {
	Handled
	// CopyHandle puts a copy directly after a handle.
	CopyHandle(object int)
	RemoveHandle(object int)
}

// HandleSet is like a HandleList whose handles are not numbered in the order of one list, or that may refuse.
type HandleSet interface {
	Handled
	// CopyHandles returns the numbers of those that it has added.
	CopyHandles(c Context, objects []int) (added []int, err error)
	RemoveHandles(c Context, objects []int) error
}

// Connected is a Handled whose handles depend on each other, so that those which are dragged together must be set together.
type Connected interface {
	Handled
	// SetTransforms is like SetTransform. If the handles are renumbered, the entity is selected in their place.
	SetTransforms(c Context, objects []int, to []geom.Transform) (renumbered bool, err error)
}

// Grounded is a Handled whose handles, unless they slide along a line, can be dragged as they are over the entity's XZ plane.
type Grounded interface {
	Handled
	OnFloor()
}

// SometimesFixed is a HandleList that is no list for some of its values.
type SometimesFixed interface {
	HandleList
	// FixedHandles reports whether handles cannot be duplicated and deleted now.
	FixedHandles() bool
}

// NamedHandles is a Handled whose handles have names as well as numbers.
type NamedHandles interface {
	Handled
	HandleName(c Context, object int) string
}

// Sliding is a Handled whose handles can be dragged as they are, without the gizmo.
type Sliding interface {
	Handled
	// Direction returns the line that a handle is dragged along, in the entity's space.
	Direction(object int) geom.Vec3
}

// Motions is a set of the ways in which a handle can be dragged.
type Motions uint8

// The motions.
const (
	Move Motions = 1 << iota
	Rotate
	Scale
	AnyMotion = Move | Rotate | Scale
)

// Context is what a component may need beyond its own fields.
type Context struct {
	Scene  *Scene
	Entity *Entity // in SetTransform, the transaction's own copy, which may be changed too
	Assets *asset.Library
	Pose   *pose.Pose // the pose that the entity shows, or nil
	Tx     *Tx        // nil outside SetTransform
}

// Editable returns the component through which the item is dragged: the one
// that it names, or else the entity's Transform. It is nil if there is none.
func (item Item) Editable(e *Entity) Editable {
	if item.Component == nil {
		return &e.Transform
	}
	data := e.Component(item.Component)
	if data == nil {
		if convertible, ok := item.Component.New().(Convertible); ok {
			data = convertible.StandIn(e)
		}
	}
	editable, _ := data.(Editable)
	return editable
}

// Motions returns what the item allows; none if its object does not exist.
func (item Item) Motions(c Context) Motions {
	switch editable := item.Editable(c.Entity).(type) {
	case nil:
		return 0
	case Handled:
		if handles := editable.Handles(c); item.Object >= 0 && item.Object < len(handles) {
			return handles[item.Object]
		}
		return 0
	}
	return AnyMotion
}

// Space returns the entity in whose space the item's transform lies; 0 is the world.
func (item Item) Space(e *Entity) ID {
	if item.Component == nil || item.Component == TransformType {
		return e.Parent
	}
	return e.ID
}
