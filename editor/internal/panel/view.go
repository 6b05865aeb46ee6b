package panel

import (
	"fmt"
	"math"

	"plinth/editor/internal/keymap"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/viewport"
)

// View is the panel that shows a viewport's picture, and hands it the mouse.
type View struct {
	Corner  geom.Vec2 // in window pixels
	Size    geom.Vec2
	Texture uint32
	// Clicked and RightPressed are what the mouse has done to the picture in this frame.
	Clicked, RightPressed bool

	in   viewport.Input
	menu *viewport.Menu
}

var flyDirections = map[string]geom.Vec3{
	keymap.FlyForward: {0, 0, -1}, keymap.FlyBack: {0, 0, 1}, keymap.FlyLeft: {-1, 0, 0},
	keymap.FlyRight: {1, 0, 0}, keymap.FlyUp: {0, 1, 0}, keymap.FlyDown: {0, -1, 0},
}

// Draw draws the panel, and notes the input for Apply.
func (p *View) Draw(h *Host, r ui.Rect, v *viewport.Viewport) {
	p.Corner, p.Size = h.Pixels(r)
	v.Size, v.Scale = p.Size, h.Scale
	h.Picture(r, p.Texture)
	touch := h.Touch("picture", r)
	p.Clicked, p.RightPressed = touch.Clicked, touch.Hovered && h.Pressed[input.Right]
	flew := p.in.Fly != (geom.Vec3{})
	p.in = viewport.Input{
		Mouse: h.Mouse.Mul(h.Scale).Sub(p.Corner).Add(geom.Vec2{0.5, 0.5}), Over: h.Over(r) && !h.AnyPopup,
		Down: h.Down, Double: h.DoubleClick(), Mods: h.Mods,
	}
	h.inView = r.Holds(h.Mouse) || h.inView && v.ID() > 1
	p.in.Vertex = h.Held["V"] && h.Mods&input.Ctrl == 0 && !h.Typing() && h.Keys.Find("V") == ""
	if p.in.Over {
		p.in.Pressed = h.Pressed
	}
	if p.in.Over || v.Dragging() {
		p.in.Wheel = h.Wheel
	}
	if h.Typing() && (p.in.Pressed[input.Right] || p.in.Pressed[input.Middle]) {
		h.Commit()
	}
	for name, direction := range flyDirections {
		for _, key := range h.Keys.Chords(name) {
			if h.Held[input.Key(key)] && h.Down[input.Right] && (v.Dragging() || p.in.Pressed[input.Right]) {
				p.in.Fly = p.in.Fly.Add(direction)
				h.WakeAt(h.Now())
			}
		}
	}
	if v.Working() {
		p.in.Seconds = h.Seconds
		h.WakeAt(h.Now())
	}
	if flew { // the time before a key went down was not flown
		p.in.Seconds = h.Seconds
	}
	if menu := v.TakeMenu(); menu != nil {
		p.menu = menu
		h.Open("menu")
	}
	h.ContextMenu("menu", func() { p.items(h) })
}

// Placing reports whether an asset that is being dragged shows in the viewport.
func (p *View) Placing(h *Host) bool {
	return h.Dragged != nil && h.Dragged.Asset != nil && p.in.Over && (h.Dragged.Asset.made != nil || h.Doc().Dragging())
}

// Apply gives the viewport the input that Draw noted.
func (p *View) Apply(h *Host, v *viewport.Viewport) error {
	in := p.in
	p.in.Pressed, p.in.Wheel = [input.Buttons]bool{}, 0
	if err := v.Update(in); err != nil {
		return err
	}
	if h.Dragged == nil || h.Dragged.Asset == nil || !in.Over || v.ShowsGame() {
		v.Placer().Cancel()
		return nil
	}
	err := preview(h, v)
	if !h.Dropped() {
		return nil // what is wrong is said once, on the drop
	}
	if err != nil {
		v.Placer().Cancel()
	}
	v.Placer().Drop()
	return err
}

func preview(h *Host, v *viewport.Viewport) error {
	if f := h.Dragged.Asset.File; f.Kind == asset.ImageKind && !v.Is2D() || f.Kind == asset.ShaderKind || f.Kind == asset.MaterialKind {
		return v.Placer().PreviewPaint(f)
	}
	e, err := h.Dragged.Asset.entity(h.Session.Workspace, h.Dropped())
	if err != nil {
		return err
	}
	return v.Placer().Preview(e)
}

func (p *View) items(h *Host) {
	doc := h.Doc()
	for _, slot := range p.menu.Under {
		if e := doc.Scene.At(slot); e != nil {
			item := ui.Item{Title: e.Name, Icon: component.Icon(e), Checked: doc.Selected(slot), ID: int(slot), Key: doc.Scene.At(doc.Scene.Parent(slot)).Name}
			if extend := h.Mods&(input.Ctrl|input.Shift) != 0; h.MenuItem(item) {
				h.Soon(func() {
					if extend {
						doc.Toggle(slot)
					} else {
						doc.Select(slot)
					}
				})
			}
		}
	}
	if len(p.menu.Under) > 0 {
		h.Separator()
	}
	here := fmt.Sprint(math.Floor(p.menu.Pixel[0]), math.Floor(p.menu.Pixel[1]))
	h.Submenu("Add here", func() { h.AddItems(here) })
	h.ItemAs("playhere "+here, ui.Item{Title: "Play from here", Icon: "here"})
	if len(doc.Selection().Slots) == 0 {
		h.Items("paste", "frame")
	} else {
		h.Separator()
		h.Items("duplicate", "delete", "copy", "paste", "group", "hide", "frame", "-", "tool stamp", "drop", "turn", "tool pivot")
		h.PrefabItems()
	}
}
