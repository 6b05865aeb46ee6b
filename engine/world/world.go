// Package world is where a scene's entities are. A World is derived from a Scene and follows its patches, at a cost in proportion
// to the patch: world transforms, inherited flags, and which entities have each component. Its arrays are indexed by the
// scene's slots. All else that is derived from those, such as what is drawn and what collides, is a [Follower] of it.
package world

import (
	"sync/atomic"

	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/paged"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
)

// Flags are an entity's states, each of which its descendants inherit.
type Flags uint8

// The flags.
const (
	Hidden    Flags = 1 << iota // not visible, as saved in the scene
	Locked                      // clicks go through it
	Concealed                   // hidden for this user only

	inherited            = Hidden | Locked | Concealed
	concealedBelow Flags = 1 << 3 // it is Concealed in a way that its descendants are too
	renamed        Flags = 1 << 4 // its name or parent is another
	moved          Flags = 1 << 6 // its matrix or flags are out of date
	turned         Flags = 1 << 5 // so are its axes, and not only its origin
	restyled       Flags = 1 << 7 // its components are others
)

// World belongs to one goroutine.
type World struct {
	Scene  *scene.Scene
	Assets *asset.Library
	Debug  debugdraw.Buffer // the scene's own debug buffer
	// Variables are the project's: their first values, or in a world that runs, those of now. It may be nil.
	Variables *variable.Table
	// OnFollow, unless nil, is shown each patch that the world follows, and must not keep it.
	OnFollow func(scene.Patch)

	matrices  paged.Array[geom.Affine]
	flags     []Flags
	concealed scene.Set
	layers    layers
	members   map[*schema.Type][]Member
	used      []*schema.Type // what any entity has had since the last Reload
	ranks     []int32        // empty until they are asked for
	live      *live          // nil unless it runs
	followers atomic.Pointer[followers]
	version   int
}

// New builds the world of a scene, with the registered followers.
func New(s *scene.Scene, assets *asset.Library) *World {
	w := &World{Scene: s, Assets: assets, layers: layers{states: map[string]Flags{}}}
	var all []Follower
	for _, start := range registered {
		all = append(all, start(w))
	}
	w.setFollowers(all)
	w.Reload()
	return w
}

// Reload builds everything again.
func (w *World) Reload() {
	n := w.Scene.Slots()
	w.flags, w.members, w.used, w.ranks = make([]Flags, n), map[*schema.Type][]Member{}, nil, nil
	if w.live != nil {
		w.live.grow(n)
	}
	w.matrices.Grow(n)
	*w.Matrix(scene.Root) = geom.Identity()
	w.layers.members = map[string]int{}
	for slot, e := range w.Scene.All() {
		w.flags[slot] = restyled | turned
		w.layers.count(nil, e)
		w.recordUse(e)
	}
	for _, f := range w.followers.Load().all {
		f.Reset()
	}
	w.begin(n)
	for slot := range w.Scene.Children(scene.Root) {
		w.update(slot, true)
	}
	w.Commit()
}

// Version changes whenever the world does.
func (w *World) Version() int { return w.version }

// Matrix maps an entity's space into the world. It is valid until the next change.
func (w *World) Matrix(slot scene.Slot) *geom.Affine { return w.matrices.At(int32(slot)) }

// Flags returns an entity's own and inherited states.
func (w *World) Flags(slot scene.Slot) Flags { return w.flags[slot] & inherited }

// Context returns what the components of an entity need to be read.
func (w *World) Context(slot scene.Slot) scene.Context {
	c := scene.Context{Scene: w.Scene, Entity: w.Entity(slot), Assets: w.Assets}
	for filler := range implementing[ContextFiller](w) {
		c = filler.FillContext(slot, c)
	}
	return c
}

// Concealed returns the entities that this user has hidden, without their descendants.
func (w *World) Concealed() *scene.Set { return &w.concealed }

// Conceal hides entities from this user, or shows them again. It changes no record.
func (w *World) Conceal(slots []scene.Slot, hide bool) {
	for _, slot := range slots {
		if w.concealed.Put(slot, hide) && w.Scene.At(slot) != nil {
			w.flags[slot] |= moved
		}
	}
	w.begin(0)
	for _, slot := range slots {
		w.refresh(slot)
	}
	w.Commit()
}

// Follow catches up with a patch that the scene has taken.
func (w *World) Follow(p scene.Patch) {
	if w.OnFollow != nil {
		w.OnFollow(p)
	}
	w.matrices.Grow(w.Scene.Slots())
	w.flags = append(w.flags, make([]Flags, w.Scene.Slots()-len(w.flags))...)
	if w.live != nil {
		w.live.grow(w.Scene.Slots())
		w.live.dragged.follow(w.Scene.Open(), p)
		for _, c := range p {
			w.live.follow(c)
			w.live.revise(c)
		}
	}
	w.followMembers(p)
	w.begin(len(p))
	for _, c := range p {
		w.outdate(c)
	}
	for _, c := range p {
		w.refresh(c.Slot)
	}
	w.Commit()
}

// outdate flags what a change has made stale. A deletion is told at once.
func (w *World) outdate(c scene.Change) {
	flags, a, b := &w.flags[c.Slot], c.Before, c.After
	if a == nil || b != nil && (a.Parent != b.Parent || a.Order != b.Order) {
		w.ranks = w.ranks[:0]
	}
	if c.Slot == scene.Root {
		return
	}
	if a == nil || b == nil || !a.SharesComponents(b) {
		*flags |= restyled
		w.recordUse(b)
		if w.layers.count(a, b) {
			*flags |= moved
		}
	}
	switch {
	case b == nil:
		*flags = 0
		w.notify(c.Slot, Removed)
		return
	case a == nil || a.Transform.Rotation != b.Transform.Rotation || a.Transform.Scale != b.Transform.Scale || a.Parent != b.Parent:
		*flags |= moved | turned
	case a.Transform.Position != b.Transform.Position || a.Hidden != b.Hidden || a.Locked != b.Locked:
		*flags |= moved
	}
	if a != nil && (a.Name != b.Name || a.Parent != b.Parent) {
		*flags |= renamed
	}
}

// change returns what stale flags tell of, apart from a move.
func (f Flags) change() (c Change) {
	if f&restyled != 0 {
		c |= Restyled
	}
	if f&renamed != 0 {
		c |= Renamed
	}
	return c
}

// refresh brings one entity up to date, unless an ancestor is still to do so.
func (w *World) refresh(slot scene.Slot) {
	flags := w.flags[slot]
	if flags&(moved|restyled|renamed) == 0 {
		return
	}
	for above := w.Scene.Parent(slot); above != scene.Root; above = w.Scene.Parent(above) {
		if w.flags[above]&moved != 0 {
			return
		}
	}
	if flags&moved != 0 {
		w.update(slot, false)
	} else {
		w.flags[slot] &= inherited | concealedBelow
		w.notify(slot, flags.change())
	}
}

// update recomputes an entity and its descendants, parents first.
func (w *World) update(slot scene.Slot, parentTurned bool) {
	e, parent, old := w.Scene.At(slot), w.Scene.Parent(slot), w.flags[slot]
	turn := parentTurned || old&turned != 0
	if turn {
		local := w.Local(slot).Matrix()
		*w.Matrix(slot) = w.Matrix(parent).Mul(&local)
	} else {
		w.Matrix(slot).Origin = w.Matrix(parent).Point(w.Local(slot).Position)
	}
	flags := w.userFlags(slot, e, w.flags[parent])
	if e.Hidden {
		flags |= Hidden
	}
	if e.Locked {
		flags |= Locked
	}
	if (old^flags)&Hidden != 0 {
		old |= restyled
	}
	w.flags[slot] = flags
	w.notify(slot, Moved|old.change())
	for child := range w.Scene.Children(slot) {
		w.update(child, turn)
	}
}
