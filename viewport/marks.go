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
	"plinth/project/edit"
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
	edgeColor     = geom.RGB(0x2f6fd0)
	boneColor     = geom.RGB(0x9fd8ff)
	problemColor  = geom.RGB(0xff6b6b)
)

// painter draws what a scene has beside its geometry, as one view sees it.
type painter struct {
	picker
	seen      geom.Frustum
	selection *selectionCache
	switches  Overlay
}

// draw adds the marks, the overlay and the gizmo. What goes to shapes is drawn first.
func (v *Viewport) draw(global, shapes *debugdraw.Buffer, last FrameStats) {
	p := &painter{picker: *v.picker(), selection: &v.selection, switches: v.Settings.Overlay}
	p.seen = p.frustum(geom.Vec2{}, v.Size)
	v.drawSurveys(p, global, shapes)
	p.overlay(global, last)
	if v.ShowsGame() {
		return
	}
	_, framed := v.manipulator().rect()
	p.changes(global)
	p.links(global)
	p.firedWires(global)
	p.overlayNotice(global)
	p.selectionOutlines(global, framed)
	p.icons(global, shapes)
	p.dimensions(global, v.FromAbove() || v.doc.Dragging() && v.doc.Selection().Component != nil || v.draggingHandle())
	if surface, editing := selectedSurface(v.doc); editing && (v.tool == nil || !v.doc.Dragging()) {
		v.manipulator().drawElements(global, &surface)
	}
	if v.tool != nil {
		v.drawPlane(global, shapes)
		v.tool.Draw(v, global, shapes)
	} else {
		p.notes(global)
		v.manipulator().drawHandles(global)
	}
	v.manipulator().draw(global)
	p.refusal(global)
	if v.Is2D() {
		v.drawZoom(global)
	} else {
		v.axisCube().draw(global)
	}
	v.framePreview(global)
}

func (p *painter) selectionOutlines(b *debugdraw.Buffer, framed bool) {
	w, covered := p.doc.World, p.selection.subtree()
	if len(covered) > maxMarks {
		covered = []scene.Slot{p.doc.Selection().Active}
	}
	framed = framed && len(p.selection.subtree()) == 1 // the gizmo is its outline
	for _, item := range p.onScreen() {
		if p.doc.Selected(item.Slot) && !framed {
			outlineOnScreen(b, &item, w.Matrix(item.Slot))
		}
	}
	for _, slot := range covered {
		s, m := Style(selectedColor, 2), w.Matrix(slot)
		if !p.doc.Selected(slot) || w.Flags(slot)&(world.Hidden|world.Concealed) != 0 {
			s = Style(selectedColor.Fade(0.55), 1)
		}
		if bounds := renderable.Of(w).BoundsOf(p.doc.Scene.At(slot)); !bounds.Empty() && p.seen.MayTouch(bounds.Mapped(m)) && !framed && !hasSilhouette(w, slot) {
			b.Box(bounds, m, s)
		}
		s.Width = 1.75
		if p.doc.Selected(slot) {
			all := func(scene.Component) bool { return true }
			sketch(b, w, slot, Style(badgeColor.Fade(0.7), 4), all) // an edge, so that it reads over any colour
			sketch(b, w, slot, s, all)
			if more, t := scene.Find[collision.WorldSketcher](w.Scene.At(slot)); t != nil {
				more.SketchInWorld(b, w, slot, s)
			}
		}
		if posed := renderable.Of(w).Poses.Current(slot); posed != nil && slot == p.doc.Selection().Active {
			posed.Sketch(b, m, Style(badgeColor.Fade(0.5), 2.5))
			posed.Sketch(b, m, Style(boneColor, 1))
		}
	}
}

// hasSilhouette reports whether the renderer outlines an entity when it is selected. Others get a box.
func hasSilhouette(w *world.World, slot scene.Slot) (has bool) {
	renderable.Of(w).ObjectsOf(slot, false, func(o *renderable.Object, _ *geom.Box) { has = has || o.Sprite() == nil })
	return has && !w.Is2D()
}

// refusal marks the place where the last edit would have left something invalid.
func (p *painter) refusal(b *debugdraw.Buffer) {
	r := p.doc.Refusal()
	if r == nil {
		return
	}
	for i, at := range r.At {
		b.Line(at, r.At[(i+1)%len(r.At)], Style(problemColor, 3))
		b.Point(at, Style(badgeColor, 17))
		b.Point(at, Style(problemColor, 13))
	}
}

func sketch(b *debugdraw.Buffer, w *world.World, slot scene.Slot, s debugdraw.Style, wanted func(scene.Component) bool) {
	for _, c := range w.Scene.At(slot).Components {
		if sketcher, ok := c.Data.(component.Sketcher); ok && wanted(c) {
			collision.Sketch(w, b, slot, sketcher, s)
		} else if sketcher, ok := c.Data.(component.EntitySketcher); ok && wanted(c) {
			sketcher.SketchEntity(b, w.Scene.At(slot), w.Matrix(slot), s)
		}
	}
}

func (p *painter) icons(b, shapes *debugdraw.Buffer) {
	w, seen := p.doc.World, 0
	renderable.Of(w).Markers(&p.seen, func(slot scene.Slot) bool {
		e, at := p.doc.Scene.At(slot), w.Matrix(slot).Origin
		color, colored := component.Color(e)
		if !colored {
			color = plainColor
		}
		isShape := func(c scene.Component) bool { // in the level, so it shows while it is not selected too
			_, handled := c.Data.(scene.Handled)
			_, sketches := c.Data.(component.EntitySketcher)
			return handled || sketches
		}
		icon, hidden, strength := hasIcon(p.doc, slot), false, 0.6
		if (icon || slices.ContainsFunc(e.Components, isShape)) && p.behindWall(slot, anything) {
			hidden, strength = true, 0.12
			seen += 7
		}
		sketch(shapes, w, slot, Style(color.Fade(strength), 1.25), isShape)
		if !icon || hidden {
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
		if renderable.Of(w).Problem(slot) != nil {
			name, color = "warning", problemColor
		}
		if p.doc.Selected(slot) {
			b.Point(at, Style(selectedColor, 2*iconRadius+3))
		}
		if p.iconRadius(slot) == dotRadius {
			b.Point(at, Style(badgeColor, 2*dotRadius-1))
			b.Point(at, Style(color, dotRadius))
		} else {
			b.Point(at, Style(badgeColor, 2*iconRadius))
			b.Icon(at, icons.Mask(name, int(17*p.view.Scale)), Style(color, 0))
		}
		seen += 16
		return seen < 16*maxIcons
	})
}

func pale(c geom.Color) geom.Color { return geom.Color{c[0]/2 + 128, c[1]/2 + 128, c[2]/2 + 128, 255} }

// overlayNotice says that the scene is not shown as it is.
func (p *painter) overlayNotice(b *debugdraw.Buffer) {
	overlay := p.doc.Overlay()
	if overlay == nil {
		return
	}
	style := debugdraw.Style{Color: plainColor, Screen: true, Center: true}
	plate := debugdraw.Style{Color: edgeColor, Width: 24, Screen: true}
	if _, records := overlay.(edit.Recorder); records {
		plate.Color = geom.RGB(0xc0392b)
	}
	middle, half := geom.Vec3{p.view.Size[0] / p.view.Scale / 2, 62}, geom.Vec3{105}
	b.Line(middle.Sub(half), middle.Add(half), plate)
	b.Text(middle, overlay.String(), style)
}
