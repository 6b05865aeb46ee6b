package panel

import (
	"time"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// dropOnRow takes payload into a row in its middle, and beside it at its edges.
func (t *Tree) dropOnRow(h *Host, r ui.Rect, slot scene.Slot) {
	if h.Dragged == nil || h.Dragged.Entity == slot || !h.Over(r) {
		return
	}
	s, part := t.doc.Scene, (h.Mouse[1]-r.Y)/r.H
	line := r
	line.Left(t.depth(slot)*indent + 20)
	switch {
	case t.searching() || part >= 0.25 && part <= 0.75:
		h.Outline(r, ui.AccentColor)
		t.drop(h, slot, s.LastChild(slot))
	case part < 0.25:
		h.Fill(line.Top(2), ui.AccentColor)
		t.drop(h, s.Parent(slot), s.Previous(slot))
	case s.Outline().IsOpen(slot) && s.ChildCount(slot) > 0:
		line.Left(indent)
		h.Fill(line.Bottom(2), ui.AccentColor)
		t.drop(h, slot, scene.Root)
	default:
		h.Fill(line.Bottom(2), ui.AccentColor)
		t.drop(h, s.Parent(slot), slot)
	}
}

func (t *Tree) dropOnRest(h *Host, r ui.Rect) {
	if h.Dragged != nil && h.Over(r) {
		line := r.Top(2)
		line.Left(20)
		h.Fill(line, ui.AccentColor)
		t.drop(h, scene.Root, t.doc.Scene.LastChild(scene.Root))
	}
}

func (t *Tree) drop(h *Host, parent, after scene.Slot) {
	if !h.Dropped() {
		return
	}
	payload := h.Dragged
	h.Later(func() error {
		if payload.Asset != nil {
			e, err := payload.Asset.entity(h.Session.Workspace, true)
			if err != nil {
				return err
			}
			return t.doc.Do(edit.AddUnder(e, geom.Vec3{}, parent, after))
		}
		if !t.doc.Selected(payload.Entity) {
			t.doc.Select(payload.Entity)
		}
		t.followed = -1
		return t.doc.Do(edit.Reorder(parent, after))
	})
}

func (t *Tree) scrollWhileCarrying(h *Host, pane ui.Rect) {
	if h.Dragged == nil || !h.Over(pane) {
		return
	}
	const edge = treeRowHeight
	if past := min(h.Mouse[1]-pane.Y-edge, 0) + max(h.Mouse[1]-pane.Y-pane.H+edge, 0); past != 0 {
		t.scroll.Offset += past * 30 * min(h.Seconds, 0.05)
		h.WakeAt(h.Now().Add(16 * time.Millisecond))
	}
}
