package icons

import (
	"maps"
	"slices"
)

func init() {
	maps.Copy(drawings, map[string]func(*pen){
		"box":  cube,
		"ramp": func(p *pen) { p.fill(1, 2, 19.5, 22, 19.5, 22, 5) },
		"stairs": func(p *pen) {
			p.fill(1, 3, 21, 21, 21, 21, 3, 15, 3, 15, 9, 9, 9, 9, 15, 3, 15)
		},
		"arch": func(p *pen) {
			p.fill(1, slices.Concat([]float64{3, 21, 3, 3, 21, 3, 21, 21, 17, 21}, arc(12, 12, 5, 5, 0, -180), []float64{7, 21})...)
		},
		"wall": func(p *pen) {
			p.fill(1, 1.5, 19.5, 1.5, 4.5, 12, 4.5, 12, 19.5, 10, 19.5, 10, 9, 4.5, 9, 4.5, 19.5)
			p.fill(1, 12, 4.5, 22.5, 4.5, 22.5, 9, 13.5, 9, 13.5, 14, 19.5, 14, 19.5, 9, 22.5, 9, 22.5, 19.5, 12, 19.5)
		},
		"solid": func(p *pen) {
			p.fill(1, 2.5, 9, 9, 12, 9, 21.5, 2.5, 18.5)
			p.fill(0.75, 2.5, 9, 11, 2.5, 17, 5, 9, 12)
			p.fill(0.5, 9, 12, 17, 5, 21.5, 16, 9, 21.5)
		},
		"room":    func(p *pen) { p.stroke(9, 20.5, 3.5, 20.5, 3.5, 3.5, 13, 3.5, 13, 11, 20.5, 11, 20.5, 20.5, 15, 20.5) },
		"outline": func(p *pen) { corners(p, 4, 19, 6, 5, 19, 7, 14, 13, 20, 19, 4, 19) },
		"plan": func(p *pen) {
			p.stroke(13, 20.5, 3.5, 20.5, 3.5, 3.5, 20.5, 3.5, 20.5, 20.5, 18.5, 20.5)
			p.stroke(11, 3.5, 11, 8)
			p.stroke(3.5, 13, 7, 13)
			p.stroke(12, 13, 20.5, 13)
		},
		"sweep": func(p *pen) {
			p.fill(1, append(arc(21, 21, 18, 18, 180, 270), arc(21, 21, 11.5, 11.5, 270, 180)...)...)
		},
		"cutter": func(p *pen) {
			p.fill(1, slices.Concat([]float64{3, 21, 3, 5}, arc(18, 6, 8, 8, 187, 83), []float64{19, 21})...)
			p.fill(0.45, arc(18, 6, 5, 5, 0, 360)...)
		},
		"door": func(p *pen) {
			p.stroke(3, 21, 6.5, 21, 6.5, 3, 17.5, 3, 17.5, 21, 21, 21)
			p.fill(1, arc(14, 12.5, 1.3, 1.3, 0, 360)...)
		},
		"extrude": func(p *pen) {
			p.fill(1, 3, 21, 3, 15, 21, 15, 21, 21)
			p.stroke(12, 15, 12, 3.5)
			p.stroke(7.5, 8, 12, 3.5, 16.5, 8)
		},
		"clip": func(p *pen) {
			p.fill(1, 3, 21, 3, 5, 6, 5, 19, 18, 19, 21)
			p.fill(0.4, 10.5, 4, 20, 4, 20, 13.5)
		},
		"surface": func(p *pen) {
			p.fill(0.35, 3, 3, 21, 3, 21, 21, 3, 21)
			p.fill(1, 3, 3, 12, 3, 12, 21, 21, 21, 21, 12, 3, 12)
		},
		"measure": func(p *pen) {
			p.stroke(2.5, 7.5, 21.5, 7.5, 21.5, 16.5, 2.5, 16.5, 2.5, 7.5)
			for i, length := range [3]float64{3.5, 5, 3.5} {
				p.stroke(7.25+4.75*float64(i), 7.5, 7.25+4.75*float64(i), 7.5+length)
			}
		},
	})
}

// corners strokes a line with a dot on each of its points.
func corners(p *pen, xy ...float64) {
	p.stroke(xy...)
	for at := range slices.Chunk(xy, 2) {
		p.fill(1, arc(at[0], at[1], 2.3, 2.3, 0, 360)...)
	}
}
