package renderable

import (
	"maps"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/pose"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Poses is the poses of the entities that have a [component.Poser].
type Poses struct {
	set     *Set
	buffers map[scene.Slot]*poseBuffers
}

// poseBuffers is the pose of an entity that has a [component.Poser], in two buffers: tasks write the next while this one is drawn.
type poseBuffers struct {
	now, next *pose.Pose
	submeshes []submesh // its own copies of its prototype's, which its objects show
}

func poserOf(e *scene.Entity) component.Poser {
	for _, c := range e.Components {
		if poser, ok := c.Data.(component.Poser); ok {
			return poser
		}
	}
	return nil
}

// Current returns the pose that an entity shows, or nil. It is valid until the world next changes, and the caller must not change it.
func (p *Poses) Current(slot scene.Slot) *pose.Pose {
	if f := p.buffers[slot]; f != nil {
		return f.now
	}
	return nil
}

// Next is like Current for the one that a task may pose, and then mark as Changed for [Poses.Swap].
func (p *Poses) Next(slot scene.Slot) *pose.Pose {
	if f := p.buffers[slot]; f != nil {
		return f.next
	}
	return nil
}

// Swap shows those next poses of the members that have changed. That is motion, and no new [world.World.Version].
func (p *Poses) Swap(members []world.Member) {
	before := p.set.motion
	for _, m := range members {
		if f := p.buffers[m.Slot]; f != nil && f.next.Changed {
			f.next.Changed, f.now, f.next = false, f.next, f.now
			p.show(m.Slot)
		}
	}
	if p.set.motion != before {
		p.set.objects.tree.Commit()
	}
}

// Change changes the playback of an entity's pose between steps, and shows that at once. It is false if there is none.
func (p *Poses) Change(slot scene.Slot, change func(*pose.Pose)) bool {
	f := p.Current(slot)
	if f != nil {
		change(f)
		p.update(slot)
		p.show(slot)
		p.set.world.Commit()
	}
	return f != nil
}

// Motion changes whenever poses or particles do, which need not change the [world.World.Version].
func (s *Set) Motion() int { return s.motion }

// update brings an entity's pose up to date with its record, but not its objects.
func (p *Poses) update(slot scene.Slot) {
	e := p.set.world.Scene.At(slot)
	poser := poserOf(e)
	if poser == nil && len(p.buffers) == 0 {
		return
	}
	l := p.set.prototypeOf(e, slot)
	if poser == nil || l.model == nil {
		delete(p.buffers, slot)
		return
	}
	f := p.buffers[slot]
	if rig := l.rigOf(); f == nil || f.now.Rig != rig {
		fresh := &poseBuffers{pose.New(rig), pose.New(rig), slices.Clone(l.submeshes)}
		if f != nil {
			fresh.now.Follow(f.now)
		}
		f, p.buffers[slot] = fresh, fresh
	}
	poser.Pose(f.now)
	f.now.Skin()
}

// attach makes an entity's objects show its pose, or no longer. It reports whether they must be placed again.
func (p *Poses) attach(slot scene.Slot) bool {
	state, all := &p.set.entities[slot], &p.set.objects.all
	if state.object == 0 || len(p.buffers) == 0 && all.At(state.object).submesh.posed == nil {
		return false
	}
	f, first := p.buffers[slot], all.At(state.object).submesh
	if f == nil && first.posed == nil {
		return false
	}
	for i, n := state.object, 0; i != 0; i, n = all.At(i).next, n+1 {
		sub := &first.prototype.submeshes[n]
		if f != nil {
			sub = &f.submeshes[n]
			sub.posed, sub.number, sub.Matrix, sub.inPlace = &f.now.Meshes[n], int32(n+1), f.now.Meshes[n].Matrix, false
		}
		all.At(i).submesh = sub
	}
	return true
}

func (p *Poses) show(slot scene.Slot) {
	p.set.motion++
	if p.attach(slot) {
		for i := p.set.entities[slot].object; i != 0; i = p.set.objects.all.At(i).next {
			p.set.objects.place(i, p.set.world.Matrix(slot))
		}
	}
}

// Skinning returns [pose.SkinnedMesh.Data], which is empty unless a skin or morph targets deform the object's mesh.
func (object *Object) Skinning() [][4]float32 {
	if posed := object.submesh.posed; posed != nil {
		return posed.Data
	}
	return nil
}

// shape returns the mesh as it is deformed now.
func (p *submesh) shape() *mesh.Mesh {
	if p.posed != nil {
		return p.posed.Mesh()
	}
	return p.Mesh
}

// bounds holds that shape.
func (p *submesh) bounds() *geom.Box {
	if p.posed != nil {
		return &p.posed.Bounds
	}
	return &p.Mesh.Bounds
}

// worthTree reports whether its faces are worth a tree, which one pose is not.
func (p *submesh) worthTree() bool {
	return p.Mesh.TriangleCount() > bruteForce && p.Mesh.Expansion == nil && (p.posed == nil || len(p.posed.Data) == 0)
}

// Checkpoint implements [world.Rewinder], for the poses.
func (s *Set) Checkpoint() (restore func()) {
	saved := make(map[scene.Slot]pose.Playback, len(s.Poses.buffers))
	rigs := make(map[scene.Slot]*pose.Rig, len(saved))
	for slot, f := range s.Poses.buffers {
		saved[slot], rigs[slot] = f.now.Playback, f.now.Rig
	}
	return func() {
		for _, slot := range slices.Sorted(maps.Keys(s.Poses.buffers)) {
			if f := s.Poses.buffers[slot]; f.now.Rig == rigs[slot] { // or its model has been loaded again since
				f.now.Playback, f.next.Changed = saved[slot], false
				s.Poses.update(slot)
				s.Poses.show(slot)
			}
		}
	}
}
