package world

import (
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/pose"
	"plinth/engine/scene"
)

// figure is the pose of an entity that has a [component.Poser], in two buffers: tasks write the next while this one is drawn.
type figure struct {
	now, next *pose.Figure
	pieces    []piece // its own copies of its look's, which its objects show
}

func poserOf(e *scene.Entity) component.Poser {
	for _, c := range e.Components {
		if poser, ok := c.Data.(component.Poser); ok {
			return poser
		}
	}
	return nil
}

// Figure returns the pose that an entity shows, or nil. It is valid until the world next changes, and the caller must not change it.
func (w *World) Figure(slot scene.Slot) *pose.Figure {
	if f := w.figures[slot]; f != nil {
		return f.now
	}
	return nil
}

// NextFigure is like Figure for the one that a task may pose, and then mark as Changed for [World.SwapFigures].
func (w *World) NextFigure(slot scene.Slot) *pose.Figure {
	if f := w.figures[slot]; f != nil {
		return f.next
	}
	return nil
}

// SwapFigures shows those next figures of the members that have changed. That is motion, and no new [World.Version].
func (w *World) SwapFigures(members []Member) {
	before := w.motion
	for _, m := range members {
		if f := w.figures[m.Slot]; f != nil && f.next.Changed {
			f.next.Changed, f.now, f.next = false, f.next, f.now
			w.showFigure(m.Slot)
		}
	}
	if w.motion != before {
		w.objects.tree.Commit()
	}
}

// Repose changes the playback of an entity's figure between steps, and shows that at once. It is false if there is none.
func (w *World) Repose(slot scene.Slot, change func(*pose.Figure)) bool {
	f := w.Figure(slot)
	if f != nil {
		change(f)
		w.pose(slot)
		w.showFigure(slot)
		w.commit()
	}
	return f != nil
}

// Motion changes whenever poses or particles do, which need not change the [World.Version].
func (w *World) Motion() int { return w.motion }

// pose brings an entity's figure up to date with its record, but not its objects.
func (w *World) pose(slot scene.Slot) {
	e := w.Scene.At(slot)
	poser := poserOf(e)
	if poser == nil && len(w.figures) == 0 {
		return
	}
	l := w.lookOf(e, slot)
	if poser == nil || l.model == nil {
		delete(w.figures, slot)
		return
	}
	f := w.figures[slot]
	if rig := l.rigged(); f == nil || f.now.Rig != rig {
		fresh := &figure{pose.NewFigure(rig), pose.NewFigure(rig), slices.Clone(l.pieces)}
		if f != nil {
			fresh.now.Follow(f.now)
		}
		f, w.figures[slot] = fresh, fresh
	}
	poser.Pose(f.now)
	f.now.Skin()
}

// attach makes an entity's objects show its figure, or no longer. It reports whether they must be placed again.
func (w *World) attach(slot scene.Slot) bool {
	state, all := &w.entities[slot], &w.objects.all
	if state.object == 0 || len(w.figures) == 0 && all.at(state.object).piece.posed == nil {
		return false
	}
	f, first := w.figures[slot], all.at(state.object).piece
	if f == nil && first.posed == nil {
		return false
	}
	for i, n := state.object, 0; i != 0; i, n = all.at(i).next, n+1 {
		p := &first.look.pieces[n]
		if f != nil {
			p = &f.pieces[n]
			p.posed, p.Matrix, p.inPlace = &f.now.Pieces[n], f.now.Pieces[n].Matrix, false
		}
		all.at(i).piece = p
	}
	return true
}

func (w *World) showFigure(slot scene.Slot) {
	if w.motion++; w.attach(slot) {
		for i := w.entities[slot].object; i != 0; i = w.objects.all.at(i).next {
			w.objects.place(i, w.Matrix(slot))
		}
	}
}

// Bending returns [pose.Piece.Data], which is empty unless a skin or morph targets bend the object's mesh.
func (object *Object) Bending() [][4]float32 {
	if posed := object.piece.posed; posed != nil {
		return posed.Data
	}
	return nil
}

// shape returns the mesh as it is bent now.
func (p *piece) shape() *mesh.Mesh {
	if p.posed != nil {
		return p.posed.Mesh()
	}
	return p.Mesh
}

// bounds holds that shape.
func (p *piece) bounds() *geom.Box {
	if p.posed != nil {
		return &p.posed.Bounds
	}
	return &p.Mesh.Bounds
}

// searchable reports whether its faces are worth a tree, which one pose is not.
func (p *piece) searchable() bool {
	return p.Mesh.TriangleCount() > bruteForce && (p.posed == nil || len(p.posed.Data) == 0)
}
