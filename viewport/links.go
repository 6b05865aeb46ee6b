package viewport

import (
	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Caps on the arrows of one frame.
const (
	maxBrightLinks = 256
	maxFaintLinks  = 64
	maxLinkSources = 1024 // the nearest markers that are looked at
)

var linkColor, firedColor = geom.RGB(0x5fd4ff), geom.RGB(0xffc400)

// links draws an arrow for each link: bright from and to the selection, and faint from the nearest other entities.
func (p *painter) links(b *debugdraw.Buffer) {
	bright, faint, seen := 0, 0, 0
	from := p.linkFinder(func(slot, target scene.Slot) {
		switch chosen := p.doc.Selected(slot) || p.doc.Selected(target); {
		case chosen && bright < maxBrightLinks:
			bright++
			p.link(b, slot, target, Style(badgeColor.Fade(0.7), 4.5))
			p.link(b, slot, target, Style(linkColor, 2))
		case !chosen && faint < maxFaintLinks:
			faint++
			if !p.behindWall(slot, anything) || !p.behindWall(target, anything) {
				p.link(b, slot, target, Style(linkColor.Fade(0.45), 1.25))
			}
		}
	})
	selected := p.doc.Selection().Slots
	for _, slot := range selected[:min(len(selected), maxLinkSources)] {
		from(slot)
	}
	renderable.Of(p.doc.World).Markers(&p.seen, func(slot scene.Slot) bool {
		if !p.doc.Selected(slot) {
			from(slot)
		}
		seen++
		return seen < maxLinkSources
	})
}

// firedWires lights the links along which actions have just run, and the entities that have answered an event.
func (p *painter) firedWires(b *debugdraw.Buffer) {
	activity, running := world.Find[*action.Activity](p.doc.World)
	if !running {
		return
	}
	for _, wire := range activity.Lit() {
		s, color := p.doc.Scene, firedColor.Fade(wire.Glow())
		switch {
		case s.Get(wire.From) == nil || s.Get(wire.To) == nil:
		case wire.From == wire.To:
			b.Point(p.doc.World.Matrix(s.Slot(wire.From)).Origin, Style(color.Fade(0.6), float32(2*iconRadius+26-16*wire.Glow())))
		default:
			p.link(b, s.Slot(wire.From), s.Slot(wire.To), Style(badgeColor.Fade(wire.Glow()), 6.5))
			p.link(b, s.Slot(wire.From), s.Slot(wire.To), Style(color, 4))
		}
	}
}

// linkFinder returns a function that visits an entity's links without allocating. It leaves out
// those to the entity itself, and to what is missing or on the screen.
func (p *painter) linkFinder(visit func(source, target scene.Slot)) func(scene.Slot) {
	s, source := p.doc.Scene, scene.Root
	link := func(id scene.ID) {
		if target := s.Slot(id); target != scene.Root && target != source && s.At(target) != nil && !component.IsOnScreen(s.At(target)) && p.doc.World.Flags(target)&world.Concealed == 0 {
			visit(source, target)
		}
	}
	return func(slot scene.Slot) {
		source = slot
		for _, c := range s.At(slot).Components {
			c.Type.Links(c.Data, link)
		}
	}
}

// link stops short of the icons at both ends, and keeps the size of its head on screen.
func (p *painter) link(b *debugdraw.Buffer, slot, target scene.Slot, s debugdraw.Style) {
	source, goal := p.doc.World.Matrix(slot), p.doc.World.Matrix(target)
	from, to := source.Origin, goal.Origin
	if !source.Within(maxDistance) || !goal.Within(maxDistance) || from == to {
		return
	}
	start, sees := p.view.Project(from)
	end, seesEnd := p.view.Project(to)
	if !seesEnd {
		b.Line(from, to, s)
		return
	}
	if !sees { // any point of the line near its end gives its direction on screen
		start, _ = p.view.Project(to.Add(from.Sub(to).Mul((p.view.Depth(to) - p.view.Near) / (p.view.Depth(to) - p.view.Depth(from)) / 2)))
	}
	gap, length := (iconRadius+2)*p.view.Scale, end.Sub(start).Len()
	if !(length > 2.5*gap) {
		return
	}
	along := end.Sub(start).Mul(1 / length)
	at := func(pixel geom.Vec2) geom.Vec3 { return p.view.Unproject(pixel, p.view.Depth(to)) }
	if sees {
		from = p.view.Unproject(start.Add(along.Mul(gap)), p.view.Depth(from))
	}
	tip := end.Sub(along.Mul(gap))
	back, side := tip.Sub(along.Mul(11*p.view.Scale)), geom.Vec2{-along[1], along[0]}.Mul(5*p.view.Scale)
	b.Line(from, at(tip), s)
	b.Line(at(back.Add(side)), at(tip), s)
	b.Line(at(back.Sub(side)), at(tip), s)
}
