package terrain

import (
	"math"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/terrain"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/viewport"
)

var (
	modeColors = map[terrain.Mode]geom.Color{
		terrain.Raise: geom.RGB(0xffd75e), terrain.Lower: geom.RGB(0xff8a65), terrain.Smooth: geom.RGB(0x7fd4ff),
		terrain.Flatten: geom.RGB(0xffffff), level: geom.RGB(0xffffff), terrain.Paint: geom.RGB(0xa5e887), terrain.Erase: geom.RGB(0xff8a65),
	}
	rimColor = geom.RGB(0x14161b)
)

// Draw shows the brush's edge on the ground, and within it where its full effect ends.
func (t *sculptTool) Draw(v *viewport.Viewport, over, _ *debugdraw.Buffer) {
	w := v.Doc().World
	if !t.over || w.Scene.At(t.hit.Slot) == nil {
		return
	}
	color, edge := modeColors[t.mode], drape(w, t.hit, t.options.Radius)
	lines := func(segments [][2]geom.Vec3, s debugdraw.Style) {
		for _, ends := range segments {
			over.Line(ends[0], ends[1], s)
		}
	}
	lines(edge, viewport.Style(rimColor, 4))
	lines(edge, viewport.Style(color, 2))
	if hard := t.options.Hardness; hard > 0 && hard < 1 {
		lines(drape(w, t.hit, hard*t.options.Radius), viewport.Style(color, 1))
	}
	over.Point(t.hit.Point, viewport.Style(rimColor, 8))
	over.Point(t.hit.Point, viewport.Style(color, 5))
}

// drape returns a circle round a point of a terrain, laid onto its ground. What lies beyond the edge is left out.
func drape(w *world.World, center renderable.Hit, radius float64) (segments [][2]geom.Vec3) {
	const sides = 72
	m, bounds := w.Matrix(center.Slot), renderable.Of(w).BoundsOf(w.Scene.At(center.Slot))
	up, above := geom.Unit(m.Axes[1]), (bounds.Size()[1]+1)*m.Axes[1].Len()
	u, v := geom.Perpendiculars(geom.Unit(m.Axes[2].Cross(m.Axes[0])))
	var last renderable.Hit
	for i, onGround := 0, false; i <= sides; i++ {
		sin, cos := geom.SinCos(360 * float64(i) / sides)
		from := center.Point.Add(u.Mul(radius * cos)).Add(v.Mul(radius * sin)).Add(up.Mul(above))
		hit, ok := renderable.Of(w).Raycast(geom.Ray{Origin: from, Dir: up.Mul(-1)}, math.Inf(1), func(slot scene.Slot) bool { return slot == center.Slot })
		if ok && onGround {
			segments = append(segments, [2]geom.Vec3{last.Point, hit.Point})
		}
		last, onGround = hit, ok
	}
	return segments
}
