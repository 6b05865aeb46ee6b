package viewport

import (
	"fmt"
	"time"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// The overlay marks only this many of the nearest entities, and names fewer.
const (
	maxOverlay = 400
	maxNames   = 80
)

// FrameStats is what the renderer did for the last picture.
type FrameStats struct {
	Time, GPU                     time.Duration
	GPUBytes                      int
	Memory                        *play.Memory // of a running level, or nil
	DrawCalls, Objects, Triangles int
	Redraws                       int // of the scene, in any view, so far
	Pending                       int // jobs that will still change it, or its cost
}

func (p *painter) overlay(b *debugdraw.Buffer, last FrameStats) {
	w := p.doc.World
	on := p.switches
	if !on.Shown {
		return
	}
	labels := make([]geom.Vec2, 0, maxNames)
	for _, slot := range p.nearest() {
		e, m := w.Scene.At(slot), w.Matrix(slot)
		if on.Bounds && (!p.doc.World.Is2D() || !on.Physics || p.doc.Source() == p.doc) { // they would cover the bodies' outlines
			b.Box(renderable.Of(w).BoundsOf(e), m, Style(geom.Color{0x5e, 0xe0, 0xc8, 0x80}, 1))
		}
		if on.Axes {
			b.Axes(m, 24*p.view.Scale*p.view.PixelAt(p.view.Depth(m.Origin)), Style(plainColor, 1.5))
		}
		sketch(b, w, slot, Style(geom.Color{0xff, 0xe0, 0x8a, 0xb0}, 1), func(c scene.Component) bool {
			return (c.Type == component.LightType || c.Type == component.Light2DType) && on.Lights || c.Type == component.CameraType && on.Cameras
		})
		if posed := renderable.Of(w).Poses.Current(slot); posed != nil && on.Skeletons {
			posed.Sketch(b, m, Style(boneColor, 1))
		}
		if pixel, visible := p.view.Project(m.Origin); on.Names && visible && len(labels) < maxNames && p.labelFits(labels, pixel) {
			labels = append(labels, pixel)
			b.Text(m.Origin, e.Name, debugdraw.Style{Color: plainColor, Offset: geom.Vec2{0, 24}, Center: true, Plate: true})
		}
	}
	var lines []string
	if on.Time {
		lines = append(lines, fmt.Sprintf("Frame %.1f ms", last.Time.Seconds()*1000))
	}
	if on.Counts {
		var particles string
		if n := renderable.ParticlesOf(w).Count(); n > 0 {
			particles = fmt.Sprintf(", %d particles", n)
		}
		lines = append(lines, fmt.Sprintf("%d entities, %d triangles", w.Scene.Len(), renderable.Of(w).Triangles())+particles,
			fmt.Sprintf("In view: %d objects, %d triangles, %d draw calls", last.Objects, last.Triangles, last.DrawCalls))
	}
	if on.Counts && last.Memory != nil {
		lines = append(lines, "Memory: "+last.Memory.String())
	}
	for i, line := range lines {
		b.Text(geom.Vec3{14, 18 + 19*float64(i)}, line, debugdraw.Style{Color: plainColor, Screen: true, Plate: true})
	}
}

// labelFits reports whether a label at pixel would cover none of the others.
func (p *painter) labelFits(others []geom.Vec2, pixel geom.Vec2) bool {
	for _, other := range others {
		if d := other.Sub(pixel).Mul(1 / p.view.Scale); max(d[0], -d[0]) < 90 && max(d[1], -d[1]) < 20 {
			return false
		}
	}
	return true
}

// nearest lists some of the entities in view, roughly nearest first.
func (p *painter) nearest() (slots []scene.Slot) {
	seen, visits := map[scene.Slot]bool{}, 0
	take := func(slot scene.Slot) bool {
		visits++
		if !seen[slot] {
			seen[slot], slots = true, append(slots, slot)
		}
		return visits%maxOverlay != 0
	}
	renderable.Of(p.doc.World).Markers(&p.seen, take)
	visits = 0
	renderable.Of(p.doc.World).Visible(&p.seen, func(o *renderable.Object) bool { return take(o.Slot) })
	return slots
}
