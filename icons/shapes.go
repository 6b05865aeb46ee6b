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
		"measure": func(p *pen) {
			p.stroke(2.5, 7.5, 21.5, 7.5, 21.5, 16.5, 2.5, 16.5, 2.5, 7.5)
			for i, length := range [3]float64{3.5, 5, 3.5} {
				p.stroke(7.25+4.75*float64(i), 7.5, 7.25+4.75*float64(i), 7.5+length)
			}
		},
	})
}
