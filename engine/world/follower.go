package world

import (
	"iter"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Follower keeps something that is derived from a World, such as its render objects or what collides. It may implement any of
// [Updater], [Batcher], [Mover], [Forker], [AssetUser], [Propagator], [ContextFiller], [Rewinder] and [Sizer]. Followers are called in the order in which they were attached.
type Follower interface {
	// Reset forgets all that it has derived. An Updater is then told of every entity.
	Reset()
}

// Change is what has happened to an entity.
type Change uint8

// The changes. A new entity is Moved and Restyled.
const (
	Moved    Change = 1 << iota // its matrix or its flags
	Restyled                    // its components, or whether it is Hidden
	Renamed                     // its name or its parent
	Removed
)

// Updater is a Follower that is told of each entity that changes, parents first, once the World has its matrix and flags.
type Updater interface {
	Follower
	Update(scene.Slot, Change)
}

// Batcher is a Follower that has work to do round each run of updates.
type Batcher interface {
	// Begin comes before at least that many. The scene may have more slots than before.
	Begin(changes int)
	Commit()
}

// Mover is an Updater with bounding-volume trees, which follows on all cores when a step has moved many entities.
type Mover interface {
	// Move takes the place of Update, for different entities at the same time. If it returns false, an Update follows.
	Move(slot scene.Slot, m *geom.Affine) bool
	// RefitBranch is then called for each branch of the trees, also at the same time, and RefitTop last.
	RefitBranch(branch int)
	RefitTop()
}

// Forker is a Follower that is quicker to copy than to derive again.
type Forker interface {
	// Fork returns its copy for a world that it must not read yet, and the entities that the copy is then to be told of as Restyled.
	Fork(into *World) (Follower, []scene.Slot)
}

// AssetUser is a Follower that derives something from assets.
type AssetUser interface {
	// Outdate forgets what it has derived from these, and returns the entities that all followers are then told of as Restyled.
	Outdate(changed map[asset.ID]asset.Kind) []scene.Slot
}

// Propagator is an Updater through which a change to one entity changes what others show.
type Propagator interface {
	Updater
	// Propagate comes at the end of each run of updates. The other followers are then told of the entities that it returns, as Moved and Restyled.
	Propagate() []scene.Slot
}

// ContextFiller is a Follower that components can read through their [scene.Context]. Tasks call it too.
type ContextFiller interface {
	FillContext(scene.Slot, scene.Context) scene.Context
}

// Sizer is a Follower whose memory counts in [World.Bytes].
type Sizer interface{ Bytes() int }

var registered []func(*World) Follower

// Register gives every world a follower. Start must not read the world yet. Call it at start-up.
func Register(start func(*World) Follower) { registered = append(registered, start) }

// followers never changes, so that one may be attached while tasks look for another.
type followers struct {
	all      []Follower // the registered ones first
	updaters []Updater
	movers   []Mover
	serial   []Updater // those that are no Movers
}

func (w *World) setFollowers(all []Follower) {
	next := &followers{all: all}
	for _, f := range all {
		u, updates := f.(Updater)
		if !updates {
			continue
		}
		next.updaters = append(next.updaters, u)
		if m, ok := f.(Mover); ok {
			next.movers = append(next.movers, m)
		} else {
			next.serial = append(next.serial, u)
		}
	}
	w.followers.Store(next)
}

// Find returns a world's first follower of a type. Tasks may call it.
func Find[T Follower](w *World) (found T, ok bool) {
	for _, f := range w.followers.Load().all {
		if found, ok := f.(T); ok {
			return found, true
		}
	}
	return found, false
}

// implementing yields the followers that are a T.
func implementing[T any](w *World) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, f := range w.followers.Load().all {
			if each, ok := f.(T); ok && !yield(each) {
				return
			}
		}
	}
}

// Attach adds a follower to this world alone, and tells it of every entity. A fork has it only if it is a [Forker]. No task may call it.
func (w *World) Attach(f Follower) {
	w.setFollowers(append(slices.Clone(w.followers.Load().all), f))
	w.derive(f)
}

// derive makes a follower begin from nothing.
func (w *World) derive(f Follower) {
	f.Reset()
	if _, ok := f.(Updater); ok {
		notifyOf(f, w.Scene.Subtree(nil, scene.Root), Moved|Restyled)
	}
}

func notifyOf(f Follower, slots []scene.Slot, change Change) {
	if b, ok := f.(Batcher); ok {
		b.Begin(len(slots))
		defer b.Commit()
	}
	for _, slot := range slots {
		f.(Updater).Update(slot, change)
	}
}

func (w *World) begin(changes int) {
	for b := range implementing[Batcher](w) {
		b.Begin(changes)
	}
}

func (w *World) notify(slot scene.Slot, change Change) {
	for _, u := range w.followers.Load().updaters {
		u.Update(slot, change)
	}
}

// Commit ends a run of changes, and gives the world a new Version. It is for a follower that has changed something by itself.
func (w *World) Commit() {
	for p := range implementing[Propagator](w) {
		for _, slot := range p.Propagate() {
			for _, u := range w.followers.Load().updaters {
				if u != Updater(p) {
					u.Update(slot, Moved|Restyled)
				}
			}
		}
	}
	for b := range implementing[Batcher](w) {
		b.Commit()
	}
	w.version++
}

// FollowAssets catches up with [asset.Library.Changes], for the entities that show any of them.
func (w *World) FollowAssets(changed map[asset.ID]asset.Kind) {
	var users []scene.Slot
	for user := range implementing[AssetUser](w) {
		users = append(users, user.Outdate(changed)...)
	}
	if users == nil {
		return
	}
	w.begin(len(users))
	for _, slot := range users {
		w.notify(slot, Moved|Restyled)
	}
	w.Commit()
}
