package viewport

import (
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// marquee is a click, until the mouse moves; then it is a box selection.
type marquee struct {
	from   geom.Vec2
	double bool
	box    bool
}

func (m *marquee) button() input.Button { return input.Left }

func (m *marquee) hint() string {
	return "Release to select what the box touches   ·   Ctrl or Shift: add to the selection   ·   Esc: cancel"
}

func (m *marquee) update(v *Viewport) error {
	m.box = m.box || v.Moved(m.from)
	switch extend := v.extending(); {
	case v.in.Down[input.Left]:
	case m.box:
		return v.selectBox(m.from, v.in.Mouse, extend)
	case m.double && !extend:
		v.enter(m.from)
	default:
		return v.Click(m.from, extend)
	}
	return nil
}

func (v *Viewport) extending() bool { return v.in.Mods&(input.Ctrl|input.Shift) != 0 }

// Click selects what is at a pixel: a handle, or the outermost group of an
// entity, or nothing. With toggle, that joins or leaves the selection.
func (v *Viewport) Click(pixel geom.Vec2, toggle bool) error {
	v.Placer().Cancel()
	v.outer = v.doc.Selection().Active
	if item, ok := v.picker().handleAt(pixel); ok {
		return v.clickHandle(item, toggle)
	}
	switch slot := v.picker().entityAt(pixel, unlocked(v.doc)); {
	case slot != scene.Root && toggle:
		v.doc.Toggle(selectionLevels(v.doc, nil, slot)[0])
	case slot != scene.Root:
		v.doc.Select(selectionLevels(v.doc, nil, slot)[0])
	case !toggle:
		v.doc.Select()
	}
	return nil
}

func (v *Viewport) clickHandle(item scene.Item, toggle bool) error {
	objects := []int{item.Object}
	if s := v.doc.Selection(); toggle && s.Component == item.Component {
		objects = slices.DeleteFunc(slices.Clone(s.Handles), func(object int) bool { return object == item.Object })
		if len(objects) == len(s.Handles) {
			objects = append(objects, item.Object)
		}
	}
	return v.doc.SelectHandles(item.Component, objects...)
}

// enter selects one level further in than what was selected before the double click began. The last is a face, an edge or a vertex.
func (v *Viewport) enter(pixel geom.Vec2) {
	slot := v.picker().entityAt(pixel, unlocked(v.doc))
	if _, onHandle := v.picker().handleAt(pixel); slot == scene.Root || onHandle && v.doc.Selection().Component != nil {
		return
	}
	levels := selectionLevels(v.doc, nil, slot)
	next := max(slices.Index(levels, v.outer), 0) + 1
	v.doc.Select(levels[min(next, len(levels)-1)])
	if next == len(levels) && !v.Is2D() {
		v.enterSurface(pixel)
	}
}

// selectBox selects all that the rectangle touches, seen or covered. Once a
// handle is selected, it selects among the handles, if it holds any.
func (v *Viewport) selectBox(a, b geom.Vec2, extend bool) error {
	s, f := v.doc.Selection(), v.picker().frustum(a, b)
	var objects []int
	if extend {
		objects = slices.Clone(s.Handles)
	}
	if surface, editing := selectedSurface(v.doc); editing {
		objects = append(objects, slices.DeleteFunc(surface.boxed(&f, s.Handles[len(s.Handles)-1]), func(object int) bool { return slices.Contains(objects, object) })...)
	}
	for _, h := range handlesOf(v.doc) {
		if h.item.Component == s.Component && f.Touches(h.at) && !slices.Contains(objects, h.item.Object) {
			objects = append(objects, h.item.Object)
		}
	}
	if len(objects) > 0 {
		return v.doc.SelectHandles(s.Component, objects...)
	}
	var slots, levels []scene.Slot
	take := func(slot scene.Slot) {
		levels = selectionLevels(v.doc, levels[:0], slot)
		slots = append(slots, levels[0])
	}
	renderable.Of(v.doc.World).Touching(&f, func(o *renderable.Object) bool { return clickable(v.doc, o.Slot) }, take)
	renderable.ProxiesOf(v.doc.World).Touching(&f, func(slot scene.Slot) {
		if clickable(v.doc, slot) {
			take(slot)
		}
	})
	renderable.Of(v.doc.World).Markers(&f, func(slot scene.Slot) bool {
		if hasIcon(v.doc, slot) && clickable(v.doc, slot) {
			take(slot)
		}
		return true
	})
	if extend {
		v.doc.Extend(slots...)
	} else {
		v.doc.Select(slots...)
	}
	return nil
}

func (m *marquee) draw(v *Viewport, b *debugdraw.Buffer) {
	if !m.box {
		return
	}
	from, to := m.from.Mul(1/v.Scale), v.in.Mouse.Mul(1/v.Scale)
	s := debugdraw.Style{Color: geom.RGB(0x6ea8fe), Screen: true}
	b.Rectangle(from.Add(to).Mul(0.5).Vec3(0), geom.Vec3{(to[0] - from[0]) / 2}, geom.Vec3{0, (to[1] - from[1]) / 2}, s)
	s.Color = s.Color.Fade(0.15)
	b.Triangle(from.Vec3(0), geom.Vec3{to[0], from[1]}, to.Vec3(0), s)
	b.Triangle(from.Vec3(0), geom.Vec3{from[0], to[1]}, to.Vec3(0), s)
}
