package panel

import (
	"fmt"

	"plinth/editor/internal/ui"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
	"plinth/project/workspace"
	"plinth/viewport"
)

const indent = 14

var iconColors = map[string]geom.Color{
	"model": geom.RGB(0x8fb8f5), "sun": ui.WarningColor, "pointlight": ui.WarningColor, "spotlight": ui.WarningColor,
	"camera": geom.RGB(0xc9a2f5), "path": geom.RGB(0x6fd6b8), "prefab": prefabColor,
}

func iconColor(name string) geom.Color {
	if color, ok := iconColors[name]; ok {
		return color
	}
	return ui.DimColor
}

func (t *Tree) depth(slot scene.Slot) (depth float64) {
	for ; !t.searching() && t.doc.Scene.Parent(slot) != scene.Root && depth < 64; depth++ {
		slot = t.doc.Scene.Parent(slot)
	}
	return depth
}

func (t *Tree) row(h *Host, whole ui.Rect, slot scene.Slot) {
	e, r, over := t.doc.Scene.At(slot), whole, h.Over(whole) && h.Dragged == nil
	if t.doc.Selected(slot) {
		h.Fill(r, ui.SelectedColor)
	} else if over {
		h.Fill(r, ui.RaisedColor)
	}
	h.Scope(e.Name, func() {
		t.switches(h, &r, slot, over)
		t.expander(h, r.Left(min(t.depth(slot)*indent, r.W-80)+20), slot)
	})
	touchable := r
	icon, color := component.Icon(e), ui.TextColor
	tint := iconColor(icon)
	if own, ok := component.Color(e); ok {
		tint = own
	}
	if e.Inner() || e.IsInstance() {
		color = geom.RGB(0xb4dcff)
	}
	if renderable.Of(t.doc.World).Problem(slot) != nil || e.IsInstance() && t.doc.Instances().Template(e).Err != nil {
		icon, tint = "warning", ui.ErrorColor
	} else if edit.InConflict(e) {
		icon, tint = "conflict", ui.ErrorColor
	}
	if t.doc.World.Flags(slot)&(world.Hidden|world.Concealed) != 0 {
		color, tint = ui.FaintColor, tint.Fade(0.4)
	}
	h.Icon(r.Left(ui.IconSize), icon, tint)
	if slot == t.renaming {
		if name, done := h.Value("rename", r, e.Name, ui.Field{}); done {
			h.Do(edit.Rename(name))
		}
		return
	}
	r.Left(6)
	t.prefabMarks(h, &r, e)
	if tweaked, kept := workspace.Tweaked(t.doc, e.ID); tweaked && kept {
		h.SizedIcon(r.Right(14), "pin", 14, ui.WarningColor)
	} else if tweaked {
		h.Plate(r.Right(14).Centered(6, 6), ui.WarningColor)
	}
	switch change := t.doc.Changes().Of(e.ID); change {
	case edit.Unchanged:
	case edit.ChangedBelow:
		h.Plate(r.Right(14).Centered(5, 5), viewport.ModifiedColor)
	default:
		color = changeStyles[change].color
		h.Label(r.Right(14), changeStyles[change].letter, ui.Text{Color: color, Font: ui.Bold, Align: 0.5})
	}
	if h.Label(r, e.Name, ui.Text{Color: color}) || t.searching() {
		if over {
			h.Tip(touchable, t.doc.Scene.Path(slot))
		}
	}
	t.touch(h, h.TouchAs(e.Name, int(slot), touchable), slot)
	t.dropOnRow(h, whole, slot)
}

func (t *Tree) touch(h *Host, touch ui.Touch, slot scene.Slot) {
	switch {
	case touch.Pressed:
		t.grabbed, t.double = slot, touch.Double
	case touch.Dragged && t.grabbed == slot:
		e := t.doc.Scene.At(slot)
		t.grabbed, h.Dragged = scene.Root, &DragPayload{Label: e.Name, Icon: component.Icon(e), Entity: slot}
		if n := len(t.doc.Tops()); t.doc.Selected(slot) && n > 1 {
			h.Dragged.Label = fmt.Sprintf("%d entities", n)
		}
	case touch.Clicked && t.grabbed == slot: // not on the press, so that a row can be dragged to the inspector of another
		if t.double && h.Mods == 0 {
			h.Run("frame")
		} else {
			t.click(h, slot)
		}
	case touch.Menu:
		h.Open("menu")
		if !t.doc.Selected(slot) {
			h.Soon(func() { t.doc.Select(slot) })
		}
	}
}

// expander opens and closes a row; with Alt or Shift, all below it too.
func (t *Tree) expander(h *Host, r ui.Rect, slot scene.Slot) {
	if t.searching() || t.doc.Scene.ChildCount(slot) == 0 {
		return
	}
	outline, color := t.doc.Scene.Outline(), ui.DimColor
	open, touch := outline.IsOpen(slot), h.TouchAs("expand", int(slot), r)
	if touch.Hovered {
		color = ui.TextColor
		h.Tip(r, "Open or close; with Alt or Shift, all below it too")
	}
	arrow := "closed"
	if open {
		arrow = "open"
	}
	h.Icon(r.Right(20), arrow, color)
	if deep := h.Mods&(input.Alt|input.Shift) != 0; touch.Clicked {
		h.Soon(func() {
			outline.SetOpen(slot, !open)
			if deep {
				SetOpen(t.doc.Scene, slot, !open)
			}
		})
	}
}

// SetOpen opens or closes every row from top down; for scene.Root, all.
func SetOpen(s *scene.Scene, top scene.Slot, open bool) {
	for _, slot := range s.Subtree(nil, top) {
		if s.ChildCount(slot) > 0 {
			s.Outline().SetOpen(slot, open)
		}
	}
}

// switches cuts the eye and the lock off a row. They act on the whole selection if the row is in it.
func (t *Tree) switches(h *Host, r *ui.Rect, slot scene.Slot, over bool) {
	slots := []scene.Slot{slot}
	if t.doc.Selected(slot) {
		slots = t.doc.Selection().Slots
	}
	toggle := func(name string, own, inherited bool, icons [2]string, tips [2]string) bool {
		box := r.Right(treeRowHeight)
		touch, state, color := h.TouchAs(name, int(slot), box), 0, ui.FaintColor.Fade(0.55)
		if own {
			state, color = 1, ui.TextColor
		} else if touch.Hovered {
			color = ui.TextColor
		} else if over || t.doc.Selected(slot) {
			color = ui.DimColor
		}
		icon := icons[0]
		if own || inherited {
			icon = icons[1]
		}
		h.SizedIcon(box, icon, 14, color)
		if touch.Hovered {
			h.Tip(box, tips[state])
		}
		return touch.Clicked
	}
	r.Right(2)
	flags, locked, hidden := t.doc.World.Flags(slot), t.doc.Scene.At(slot).Locked, t.doc.World.Concealed().Has(slot)
	if toggle("lock", locked, flags&world.Locked != 0, [2]string{"unlock", "lock"}, [2]string{"Lock, so that clicks go through it", "Unlock"}) {
		h.Do(edit.SetLocked(slots, !locked))
	}
	if toggle("eye", hidden, flags&world.Concealed != 0, [2]string{"eye", "eye-off"},
		[2]string{"Hide from you alone; it changes no file (" + h.Keys.Label("hide") + ")", "Show again"}) {
		h.Soon(func() { t.doc.World.Conceal(slots, !hidden) })
	}
}
