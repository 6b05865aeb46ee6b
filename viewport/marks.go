package viewport

import (
	"slices"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/icons"
)

// Caps on what one frame draws.
const (
	maxMarks = 128 // past this many selected entities and descendants, they are tinted instead
	maxIcons = 256 // the nearest
)

var (
	selectedColor = geom.RGB(0xffa133)
	plainColor    = geom.RGB(0xe8ebf0)
	badgeColor    = geom.Color{0x14, 0x16, 0x1b, 0xc8}
	guideColor    = geom.RGB(0x7db4ff)
	boneColor     = geom.RGB(0x9fd8ff)
	troubleColor  = geom.RGB(0xff6b6b)
)

// marks caches what follows from the selection.
type marks struct {
	covered    []scene.Slot // the selection with its descendants
	set        scene.Set
	coveredAt  [2]int
	bounds     geom.Box
	boundsAt   [2]int
	unlocked   scene.Slot
	unlockedAt [2]int
}

func (v *Viewport) covered() []scene.Slot {
	m := &v.marks
	if at := [2]int{v.doc.Version()[1], v.doc.Scene.Len()}; at != m.coveredAt {
		for _, slot := range m.covered {
			m.set.Put(slot, false)
		}
		m.covered, m.coveredAt = m.covered[:0], at
		for _, top := range v.doc.Tops() {
			m.covered = v.doc.Scene.Subtree(m.covered, top)
		}
		for _, slot := range m.covered {
			m.set.Put(slot, true)
		}
	}
	return m.covered
}

// Tinted returns the entities that the renderer should tint as selected, or nil.
func (v *Viewport) Tinted() *scene.Set {
	if len(v.covered()) > maxMarks {
		return &v.marks.set
	}
	return nil
}

// SelectionBounds returns the box in the world round what is selected, with its descendants.
func (v *Viewport) SelectionBounds() geom.Box {
	m := &v.marks
	switch {
	case v.doc.Version() == m.boundsAt:
	case v.doc.Selection().Component == nil:
		m.bounds = renderable.Of(v.doc.World).SubtreeBounds(v.doc.Tops())
		for _, slot := range v.doc.Tops()[:min(len(v.doc.Tops()), maxMarks)] { // their previews
			if w := v.doc.World; !renderable.Of(w).HasGeometry(slot) && w.Matrix(slot).Within(maxDistance) {
				if preview := renderable.Of(w).BoundsOf(v.doc.Scene.At(slot)); !preview.Empty() {
					m.bounds.Join(preview.Mapped(w.Matrix(slot)))
				}
			}
		}
	default:
		m.bounds = geom.EmptyBox()
		for _, item := range v.doc.Items() {
			m.bounds.Add(v.doc.Pose(item).Origin)
		}
	}
	m.boundsAt = v.doc.Version()
	return m.bounds
}

// firstUnlocked returns the first of the selection's tops that is not locked, or scene.Root.
func (v *Viewport) firstUnlocked() scene.Slot {
	m := &v.marks
	if at := v.doc.Version(); at != m.unlockedAt {
		m.unlocked, m.unlockedAt = scene.Root, at
		if i := slices.IndexFunc(v.doc.Tops(), v.clickable); i >= 0 {
			m.unlocked = v.doc.Tops()[i]
		}
	}
	return m.unlocked
}

func style(color geom.Color, width float32) debugdraw.Style {
	return debugdraw.Style{Color: color, Width: width, View: ID}
}

// Draw fills the scene's debug buffer, and adds the viewport's own marks, overlay and gizmo to global.
func (v *Viewport) Draw(global *debugdraw.Buffer, last FrameStats) {
	view, w := v.View(), v.doc.World
	f := view.Frustum(geom.Vec2{}, v.Size)
	shapes := global // in a running level the scene's buffer is the systems', and other windows show it
	if v.doc.Source() == v.doc {
		shapes = &w.Debug
		shapes.Clear()
	}
	v.drawOverlay(global, &f, last)
	v.drawChanges(global, &f)
	v.drawLinks(global, &view, &f)
	v.drawSelection(global, &f)
	v.drawIcons(global, shapes, &f)
	if v.tool != nil {
		v.drawPlane(global, shapes)
		v.tool.Draw(v, global, shapes)
	} else {
		v.drawNotes(global, &view, &f)
		v.drawHandles(global)
	}
	switch d := v.drag.(type) {
	case *gizmoDrag:
		d.Draw(global, &view, ID)
		if d.carry.draw(global); d.text != "" {
			v.Label(global, "Typed: "+d.text)
		}
	case *vertexDrag:
		d.carry.draw(global)
	case nil:
		if d, ok := v.grabVertex().(*vertexDrag); ok && v.in.Over {
			drawVertex(global, d.vertex)
		}
	case *marquee:
		if d.box {
			v.drawBox(global, d.from, v.in.Mouse)
		}
	}
	if _, held := v.drag.(*gizmoDrag); !held && !v.placing.Open() && !v.toVertices() {
		if g, ok := v.gizmo(); ok {
			g.Draw(global, &view, ID, v.hotHandle())
		}
	}
	if v.drawRect(global); v.Flat() {
		v.drawZoom(global)
	} else {
		v.drawAxisCube(global, &view)
	}
	v.framePreview(global)
}

func (v *Viewport) drawSelection(b *debugdraw.Buffer, f *geom.Frustum) {
	w, covered := v.doc.World, v.covered()
	if len(covered) > maxMarks {
		covered = []scene.Slot{v.doc.Selection().Active}
	}
	_, framed := v.rect()
	framed = framed && len(v.covered()) == 1 // the gizmo is its outline
	for _, item := range v.onScreen() {
		if v.doc.Selected(item.Slot) && !framed {
			outlineOnScreen(b, &item, w.Matrix(item.Slot))
		}
	}
	for _, slot := range covered {
		s, m := style(selectedColor, 2), w.Matrix(slot)
		if !v.doc.Selected(slot) || w.Flags(slot)&(world.Hidden|world.Concealed) != 0 {
			s = style(selectedColor.Fade(0.55), 1)
		}
		if bounds := renderable.Of(w).BoundsOf(v.doc.Scene.At(slot)); !bounds.Empty() && f.MayTouch(bounds.Mapped(m)) && !framed {
			b.Box(bounds, m, s)
		}
		if s.Width = 1.75; v.doc.Selected(slot) {
			all := func(scene.Component) bool { return true }
			sketch(b, w, slot, style(badgeColor.Fade(0.7), 4), all) // an edge, so that it reads over any colour
			sketch(b, w, slot, s, all)
		}
		if figure := renderable.Of(w).Poses.Current(slot); figure != nil && slot == v.doc.Selection().Active {
			figure.Sketch(b, m, style(badgeColor.Fade(0.5), 2.5))
			figure.Sketch(b, m, style(boneColor, 1))
		}
	}
}

func sketch(b *debugdraw.Buffer, w *world.World, slot scene.Slot, s debugdraw.Style, wanted func(scene.Component) bool) {
	for _, c := range w.Scene.At(slot).Components {
		if sketcher, ok := c.Data.(component.Sketcher); ok && wanted(c) {
			collision.Sketch(w, b, slot, sketcher, s)
		}
	}
}

func (v *Viewport) drawIcons(b, shapes *debugdraw.Buffer, f *geom.Frustum) {
	w, seen := v.doc.World, 0
	renderable.Of(w).Markers(f, func(slot scene.Slot) bool {
		e, at := v.doc.Scene.At(slot), w.Matrix(slot).Origin
		color, colored := component.Color(e)
		if !colored {
			color = plainColor
		}
		// What has handles is a shape in the level, and shows while it is not selected too.
		sketch(shapes, w, slot, style(color.Fade(0.6), 1.25), func(c scene.Component) bool {
			_, shape := c.Data.(scene.Handled)
			return shape
		})
		if !v.hasIcon(slot) {
			seen++
			return seen < 16*maxIcons
		}
		name := component.Icon(e)
		if light := scene.Get[component.Light](e); light != nil {
			color = pale(light.Color)
		}
		if light := scene.Get[component.Light2D](e); light != nil {
			color = pale(light.Color)
		}
		if renderable.Of(w).Trouble(slot) != nil {
			name, color = "warning", troubleColor
		}
		if v.doc.Selected(slot) {
			b.Point(at, style(selectedColor, 2*iconRadius+3))
		}
		b.Point(at, style(badgeColor, 2*iconRadius))
		b.Icon(at, icons.Mask(name, int(17*v.Scale)), style(color, 0))
		seen += 16
		return seen < 16*maxIcons
	})
}

func pale(c geom.Color) geom.Color { return geom.Color{c[0]/2 + 128, c[1]/2 + 128, c[2]/2 + 128, 255} }

func (v *Viewport) drawHandles(b *debugdraw.Buffer) {
	s := v.doc.Selection()
	chosen := map[int]bool{}
	for _, object := range s.Handles {
		chosen[object] = true
	}
	for _, h := range v.handles() {
		color := plainColor
		if h.item.Component == s.Component && chosen[h.item.Object] {
			color = selectedColor
		}
		b.Point(h.at, style(badgeColor, 12))
		b.Point(h.at, style(color, 8))
	}
	if item, over := v.handleAt(v.in.Mouse); over && v.in.Over && v.drag == nil {
		c := v.doc.World.Context(s.Active)
		if named, ok := c.Entity.Component(item.Component).(scene.NamedHandles); ok {
			b.Text(v.doc.Pose(item).Origin, named.HandleName(c, item.Object), debugdraw.Style{Color: plainColor, Offset: geom.Vec2{16, -16}, Plate: true, View: ID})
		}
	}
}

func (v *Viewport) drawBox(b *debugdraw.Buffer, from, to geom.Vec2) {
	from, to = from.Mul(1/v.Scale), to.Mul(1/v.Scale)
	s := debugdraw.Style{Color: geom.RGB(0x6ea8fe), Screen: true, View: ID}
	b.Rectangle(from.Add(to).Mul(0.5).Vec3(0), geom.Vec3{(to[0] - from[0]) / 2}, geom.Vec3{0, (to[1] - from[1]) / 2}, s)
	s.Color = s.Color.Fade(0.15)
	b.Triangle(from.Vec3(0), geom.Vec3{to[0], from[1]}, to.Vec3(0), s)
	b.Triangle(from.Vec3(0), geom.Vec3{from[0], to[1]}, to.Vec3(0), s)
}
