package dropdown

import (
	"slices"
	"strings"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/internal/console"
)

// In points.
const (
	margin      = 14
	rowHeight   = 19
	letterWidth = 7 // rather more than the mean
)

const (
	prompt     = "> "
	maxColumns = 120 // the longest text that a debug buffer shows
)

var (
	sheetColor = geom.Color{0x14, 0x16, 0x1b, 0xf0}
	edgeColor  = geom.RGB(0x6ea8fe)
)

var colors = [console.Kinds]geom.Color{
	console.Typed: geom.RGB(0x939bab), console.Answer: geom.RGB(0xe6e9ef), console.Info: geom.RGB(0xe6e9ef),
	console.Warning: geom.RGB(0xf0c060), console.Error: geom.RGB(0xff7b72),
}

// Draw draws the sheet, if it is open, over the top of a window of that many points. It returns its height.
func (s *Sheet) Draw(b *debugdraw.Buffer, size geom.Vec2) (height float64) {
	if !s.Open {
		return 0
	}
	count := max(int(0.45*size[1]/rowHeight), 2)
	height = float64(count)*rowHeight + margin
	right, bottom := geom.Vec3{size[0], 0, 0}, geom.Vec3{0, height, 0}
	b.Triangle(geom.Vec3{}, right, bottom, debugdraw.Style{Color: sheetColor, Screen: true})
	b.Triangle(right, right.Add(bottom), bottom, debugdraw.Style{Color: sheetColor, Screen: true})
	b.Line(bottom, right.Add(bottom), debugdraw.Style{Color: edgeColor, Width: 2, Screen: true})

	typed := s.typed[max(len(s.typed)-columns(size[0])+len(prompt)+1, 0):]
	rows := append([]console.Entry{{Kind: console.Info, Text: prompt + string(typed) + "_"}}, s.rows(count-1, columns(size[0]))...)
	for i, row := range rows {
		b.Text(geom.Vec3{margin, height - 16 - float64(i)*rowHeight, 0}, row.Text, debugdraw.Style{Color: colors[row.Kind], Screen: true})
	}
	return height
}

// rows returns those that show, from the bottom up.
func (s *Sheet) rows(count, columns int) (rows []console.Entry) {
	lines, _ := s.Since(0)
	for i := len(lines) - 1; i >= 0 && len(rows) < s.scrolled+count; i-- {
		for _, text := range slices.Backward(wrap(lines[i].Text[:min(len(lines[i].Text), maxRunes)], columns)) {
			rows = append(rows, console.Entry{Kind: lines[i].Kind, Text: text})
		}
	}
	s.scrolled = min(s.scrolled, max(len(rows)-count, 0))
	return rows[s.scrolled:min(s.scrolled+count, len(rows))]
}

// Notice draws lines of text on plates, from a height downwards in a window of that width, and returns the height below them.
func Notice(b *debugdraw.Buffer, top, width float64, kind console.Kind, text string) float64 {
	for one := range strings.SplitSeq(text, "\n") {
		for _, row := range wrap(one, columns(width)) {
			top += rowHeight
			b.Text(geom.Vec3{margin, top, 0}, row, debugdraw.Style{Color: colors[kind], Screen: true, Plate: true})
		}
	}
	return top
}

func columns(width float64) int { return min(max(int((width-2*margin)/letterWidth), 10), maxColumns) }

// wrap breaks after a space or a comma where it can.
func wrap(text string, columns int) (rows []string) {
	runes := []rune(text)
	for len(runes) > columns {
		end := columns
		for i := columns; i > columns/2; i-- {
			if runes[i-1] == ' ' || runes[i-1] == ',' {
				end = i
				break
			}
		}
		rows, runes = append(rows, string(runes[:end])), runes[end:]
	}
	return append(rows, string(runes))
}
