package viewport

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/project/workspace"
)

var (
	routeColor = geom.RGB(0x7db4ff)
	trailColor = geom.RGB(0xffe14d)
)

// heatCell is the side of a square of the heat map, in metres.
const heatCell = 0.5

// heatMap is how long some playtests have spent at each place.
type heatMap struct {
	of    []*workspace.Playtest
	cells []heat
}

type heat struct {
	at    geom.Vec3
	level float64 // from 0 to 1
}

func (h *heatMap) follow(s *Views, tests []*workspace.Playtest) {
	if slices.Equal(h.of, tests) {
		return
	}
	type visits struct {
		at    geom.Vec3
		count float64
	}
	cells, most := map[[3]int]*visits{}, 4.0
	for _, test := range tests {
		if test.Err != nil {
			continue
		}
		for _, p := range slices.Concat(workspace.Routes(s.doc, test.Visits)...) {
			at, tall := geom.Vec3{geom.Snap(p[0], heatCell), p[1], geom.Snap(p[2], heatCell)}, 2.5 // a storey, so that a jump warms the floor
			if s.Is2D() {
				at[1], at[2], tall = geom.Snap(p[1], heatCell), p[2], heatCell
			}
			key := [3]int{int(at[0] / heatCell), int(math.Floor(at[1]/tall + 0.2)), int(at[2] / heatCell)}
			cell := cmp.Or(cells[key], &visits{at: at})
			cell.at[1], cell.count = min(cell.at[1], at[1]), cell.count+1
			cells[key], most = cell, max(most, cell.count)
		}
	}
	h.of, h.cells = tests, h.cells[:0]
	for _, cell := range cells {
		h.cells = append(h.cells, heat{cell.at, math.Log(cell.count) / math.Log(most)})
	}
}

func heatColor(level float64) geom.Color {
	return geom.Linear(min(2*level, 1), min(0.35+1.3*level, 2.05-2*level), max(1-2.5*level, 0), 0.7)
}

func (v *Viewport) drawPlaytests(p *painter, global, shapes *debugdraw.Buffer) {
	w, wanted := workspace.Of(v.doc), &v.Settings.Surveys
	if w == nil || !wanted.Routes && wanted.Route == "" {
		return
	}
	tests := w.Playtests.All()
	if wanted.Routes {
		v.heat.follow(v.Views, tests)
		x, y := geom.Vec3{heatCell / 2}, geom.Vec3{0, 0, heatCell / 2}
		if v.Is2D() {
			y = geom.Vec3{0, heatCell / 2}
		}
		for _, cell := range v.heat.cells {
			style, low, high := p.onFloor(heatColor(cell.level), 0), cell.at.Sub(x).Sub(y), cell.at.Add(x).Add(y)
			shapes.Triangle(low, cell.at.Add(x).Sub(y), high, style)
			shapes.Triangle(low, cell.at.Sub(x).Add(y), high, style)
		}
	}
	if i := slices.IndexFunc(tests, func(test *workspace.Playtest) bool { return test.Name == wanted.Route && test.Err == nil }); i >= 0 {
		p.route(global, tests[i])
	}
}

// route draws a playtest's, and if it fails, where it goes now.
func (p *painter) route(b *debugdraw.Buffer, test *workspace.Playtest) {
	for _, route := range workspace.Routes(p.doc, test.Visits) {
		polyline(b, route, geom.Vec3{}, Style(badgeColor, 5))
		polyline(b, route, geom.Vec3{}, Style(routeColor, 2.5))
	}
	if !test.Failed() {
		return
	}
	for _, route := range workspace.Routes(p.doc, test.Verdict.Visits) {
		polyline(b, route, geom.Vec3{}, Style(problemColor, 2.5))
	}
	if parting := test.Verdict.Parting; parting != nil && parting.Scene == p.doc.Name {
		b.Point(parting.At, Style(badgeColor, 17))
		b.Point(parting.At, Style(problemColor, 13))
		b.Text(parting.At, strings.TrimPrefix(parting.Met, "where "), debugdraw.Style{Color: plainColor, Offset: geom.Vec2{0, -22}, Center: true, Plate: true})
	}
}

// drawTrail shows, in a level that has been rewound, what the input that followed did and what it would do now.
func (v *Viewport) drawTrail(b *debugdraw.Buffer) {
	const atLeast, atMost, budget = 60, 900, 50 * time.Millisecond // steps, and what a frame of a drag can spare
	w := workspace.Of(v.doc)
	if w == nil || w.Playing() == nil || !w.Playing().Rewound() {
		return
	}
	began, history := time.Now(), w.Playing().History
	trail := w.Playing().Trail(func(steps int) bool { return steps < atLeast || steps < atMost && time.Since(began) < budget })
	former := history.Former()
	polyline(b, former[:min(len(former), atMost)], geom.Vec3{}, Style(plainColor.Fade(0.55), 1.5))
	polyline(b, trail.Points, geom.Vec3{}, Style(badgeColor, 5))
	polyline(b, trail.Points, geom.Vec3{}, Style(trailColor, 2.5))
	for i := 14; i < len(trail.Points); i += 15 { // four in a second
		b.Point(trail.Points[i], Style(trailColor, 6))
	}
	for _, goal := range trail.Goals {
		at := trail.Points[goal.Step-history.Now()-1]
		b.Point(at, Style(AddedColor, 13))
		b.Text(at, "Reaches "+goal.Name, debugdraw.Style{Color: AddedColor, Offset: geom.Vec2{0, -22}, Center: true, Plate: true})
	}
}
