package physics

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/physics/internal/space"
)

// maxLines caps what the debug overlay draws of bodies and contacts.
const maxLines = 20000

var (
	kindColors   = [...]geom.Color{space.Static: geom.RGB(0x7fd97f), space.Kinematic: geom.RGB(0x7f9fff), space.Dynamic: geom.RGB(0xffb34d)}
	asleepColor  = geom.RGB(0x999999)
	contactStyle = debugdraw.Style{Color: geom.RGB(0xff4040), Width: 2}
)

// draw shows the bodies that are awake first, so that the cap takes the others.
func (sys *system) draw(to *debugdraw.Buffer) {
	left := maxLines
	for _, awake := range [2]bool{true, false} {
		for _, m := range sys.bodies {
			if a := sys.actorAt(m.Slot); left <= 0 {
				return
			} else if a != nil && a.body != nil && a.body.Awake() == awake {
				left = drawBody(to, a.body, a.matrix.Origin[2], left)
			}
		}
	}
}

// drawBody returns how many of the lines are left.
func drawBody(to *debugdraw.Buffer, b *space.Body, z float64, left int) int {
	style := debugdraw.Style{Color: kindColors[b.Kind]}
	if b.Kind == space.Dynamic && !b.Awake() {
		style.Color = asleepColor
	}
	b.Form.Sides(b.Pose(), func(p, q geom.Vec2) {
		left--
		if left >= 0 {
			to.Line(p.Vec3(z), q.Vec3(z), style)
		}
	})
	for c := range b.Contacts() {
		if b.Kind != space.Dynamic || left <= 0 {
			break
		} else if c.Other.Kind == space.Dynamic && c.Other.Slot < b.Slot { // which draws it itself
			continue
		}
		for _, p := range c.Points[:c.Count] {
			to.Point(p.Vec3(z), contactStyle)
			to.Line(p.Vec3(z), p.Add(c.Normal.Mul(0.2)).Vec3(z), contactStyle)
			left -= 2
		}
	}
	return left
}
