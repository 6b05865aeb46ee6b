package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/engine/reach"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/survey"
)

var (
	navigationColor = geom.RGB(0x38b6ff)
	// reachColors go by [reach.Class].
	reachColors = [...]geom.Color{reach.Unreachable: geom.RGB(0xe0455a), reach.Reachable: geom.RGB(0x35d07f), reach.Pit: geom.RGB(0xffb02e)}
)

// maxSurveyed is the most polygons or patches that are drawn in one view.
const maxSurveyed = 40_000

// ShowsNavigation reports whether the navigation mesh is wanted: by its switch, or for an Agent that is selected.
func (s *Views) ShowsNavigation() bool {
	active := s.doc.Scene.At(s.doc.Selection().Active)
	return !s.Is2D() && (s.Settings.Surveys.Navigation || !s.doc.Running() && active != nil && scene.Has[navigation.Navigator](active))
}

func (v *Viewport) drawSurveys(p *painter, global, shapes *debugdraw.Buffer) {
	if v.ShowsNavigation() {
		p.navigation(shapes)
	}
	if v.Settings.Surveys.Reach {
		v.drawReach(p, global, shapes)
	}
	v.drawPlaytests(p, global, shapes)
	v.drawTrail(global)
}

// onFloor is the style of what lies in the level, where walls hide it.
func (p *painter) onFloor(color geom.Color, width float32) debugdraw.Style {
	return debugdraw.Style{Color: color, Width: width, Occluded: !p.doc.World.Is2D()}
}

func (p *painter) navigation(b *debugdraw.Buffer) {
	drawn, extent := 0, renderable.Of(p.doc.World).Extent()
	survey.Of(p.doc).Navigation.Tiles(func(m *navigation.Mesh, key navigation.Key) {
		corner := geom.Vec3{float64(key[0]), 0, float64(key[1])}.Mul(m.TileSize())
		bounds := geom.Box{Min: corner.Add(geom.Vec3{0, extent.Min[1] - 1, 0}), Max: corner.Add(geom.Vec3{m.TileSize(), extent.Max[1] + 1, m.TileSize()})}
		if drawn > maxSurveyed || !extent.Empty() && !p.seen.MayTouch(bounds) {
			return
		}
		err := m.Outlines(key, func(corners []geom.Vec3, wall func(int) bool) {
			drawn++
			for i, from := range corners {
				if i > 1 {
					b.Triangle(corners[0], corners[i-1], from, p.onFloor(navigationColor.Fade(0.3), 0))
				}
				if wall(i) {
					b.Line(from, corners[(i+1)%len(corners)], p.onFloor(navigationColor, 1.5))
				}
			}
		})
		if err != nil {
			b.Text(bounds.Center(), err.Error(), debugdraw.Style{Color: problemColor, Center: true, Plate: true})
		}
	})
}

func (v *Viewport) drawReach(p *painter, global, shapes *debugdraw.Buffer) {
	found, err := survey.Of(v.doc.Source()).Reach.Last()
	switch {
	case err != nil:
		p.legend(global, 0, problemColor, "No reach: "+err.Error())
		return
	case found == nil || !found.Whole:
		p.legend(global, 0, plainColor, "Exploring the level…")
		return
	}
	drawn, planar := 0, found.Abilities().Planar
	found.Tiles(func(bounds geom.Box, patches func() []reach.Patch) {
		if drawn > maxSurveyed || !p.seen.MayTouch(bounds) {
			return
		}
		for _, patch := range patches() {
			c, color := &patch.Corners, reachColors[patch.Class]
			drawn++
			if planar {
				shapes.Line(c[0], c[1], Style(color, 4))
				continue
			}
			shapes.Triangle(c[0], c[1], c[2], p.onFloor(color.Fade(0.42), 0))
			shapes.Triangle(c[0], c[2], c[3], p.onFloor(color.Fade(0.42), 0))
		}
	})
	p.legend(global, 2, reachColors[reach.Reachable], "The player can get here")
	p.legend(global, 1, reachColors[reach.Pit], "A pit with no way out")
	p.legend(global, 0, reachColors[reach.Unreachable], "Out of reach")
	if v.in.Over && v.drag == nil && !v.ShowsGame() {
		v.drawArcs(found, global)
	}
}

// legend writes a line at the bottom left, above so many others.
func (p *painter) legend(b *debugdraw.Buffer, line int, color geom.Color, text string) {
	at := geom.Vec3{34, p.view.Size[1]/p.view.Scale - 64 - 19*float64(line)}
	b.Text(at, text, debugdraw.Style{Color: plainColor, Screen: true, Plate: true})
	b.Point(at.Sub(geom.Vec3{16}), debugdraw.Style{Color: color, Width: 11, Screen: true})
}

// drawArcs shows a running jump from under the cursor: away from the camera, or in the plane to both sides.
func (v *Viewport) drawArcs(found *reach.Map, b *debugdraw.Buffer) {
	spot, view, a := v.Surface(v.in.Mouse, nil), v.View(), found.Abilities()
	ahead := view.Forward().Add(view.Pose.Axes[1])
	directions := []geom.Vec3{geom.Unit(geom.Vec3{ahead[0], 0, ahead[2]})}
	from, stands := spot.Point, spot.Slot != scene.Root && spot.Normal[1] > 0.5
	if a.Planar {
		directions = []geom.Vec3{{-1, 0, 0}, {1, 0, 0}}
		from, stands = found.FloorBelow(spot.Point.Sub(geom.Vec3{0, 2 * a.Body.Min[1], 0}))
	}
	for _, direction := range directions {
		if arc := found.Arc(from, direction); stands && len(arc) > 1 {
			feet, end := geom.Vec3{0, a.Body.Min[1], 0}, arc[len(arc)-1]
			polyline(b, arc, feet, Style(badgeColor, 4.5))
			polyline(b, arc, feet, Style(plainColor, 2))
			text := "No landing"
			if _, lands := found.At(end); lands {
				text = Metres(geom.Snap(navigation.Level(from, end), 0.1))
				b.Point(end.Add(feet), Style(plainColor, 8))
			}
			b.Text(end.Add(feet), text, debugdraw.Style{Color: plainColor, Offset: geom.Vec2{0, -18}, Center: true, Plate: true})
		}
	}
}

// polyline leaves out a teleport.
func polyline(b *debugdraw.Buffer, points []geom.Vec3, offset geom.Vec3, s debugdraw.Style) {
	const leap = 4 // metres
	for i := 1; i < len(points); i++ {
		if way := points[i].Sub(points[i-1]).Len(); way > 0 && way < leap {
			b.Line(points[i-1].Add(offset), points[i].Add(offset), s)
		}
	}
}
