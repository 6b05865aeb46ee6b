package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Pivot is the tool that moves the selection's pivot to where the designer clicks, and then puts itself down.
type Pivot struct {
	at      *geom.Vec3 // or nil
	pressed bool
}

// boxPoints are the corners of the selection's box, and the middles of its edges and sides.
func (v *Viewport) boxPoints() (points []geom.Vec3) {
	b := v.selectionBounds()
	stops := [3]geom.Vec3{b.Min, b.Center(), b.Max}
	for i := range 27 {
		points = append(points, geom.Vec3{stops[i%3][0], stops[i/3%3][1], stops[i/9][2]})
	}
	return points
}

// Update is that of a [Tool].
func (t *Pivot) Update(v *Viewport, in Input) error {
	released := t.pressed && !in.Down[input.Left]
	if t.at, t.pressed = nil, in.Down[input.Left]; !in.Over || len(v.doc.Tops()) == 0 {
		return nil
	}
	at, view, nearest := v.Surface(in.Mouse, nil).Point, v.View(), iconRadius*v.Scale
	at = geom.Vec3{v.Snap(at[0]), v.Snap(at[1]), v.Snap(at[2])}
	for _, p := range v.boxPoints() {
		if pixel, visible := view.Project(p); visible && pixel.Sub(in.Mouse).Len() < nearest {
			at, nearest = p, pixel.Sub(in.Mouse).Len()
		}
	}
	if in.Vertex {
		if p, ok := v.vertexUnder(func(scene.Slot) bool { return true }); ok {
			at = p
		}
	}
	if t.at = &at; !released {
		return nil
	}
	v.PutDown()
	return v.doc.Do(edit.Pivot(at))
}

// Draw is that of a [Tool].
func (t *Pivot) Draw(v *Viewport, over, _ *debugdraw.Buffer) {
	if len(v.doc.Tops()) == 0 {
		return
	}
	over.Box(v.selectionBounds(), new(geom.Identity()), style(plainColor.Fade(0.4), 1))
	for _, p := range v.boxPoints() {
		over.Point(p, style(badgeColor, 9))
		over.Point(p, style(plainColor, 5))
	}
	if view, m := v.View(), geom.Identity(); t.at != nil {
		m.Origin = *t.at
		over.Axes(&m, 40*v.Scale*view.PixelAt(view.Depth(m.Origin)), style(plainColor, 2))
		drawVertex(over, m.Origin)
	}
}

// Hint is that of a [Tool].
func (t *Pivot) Hint() string {
	return "Click a dot or a surface: put the selection's pivot there   ·   V held: on a vertex   ·   Esc: cancel"
}

// Cancel is that of a [Tool].
func (t *Pivot) Cancel() bool {
	pressed := t.pressed
	t.pressed = false
	return pressed
}
