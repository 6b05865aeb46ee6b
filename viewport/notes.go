package viewport

import (
	"cmp"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/world"
)

// How much of the notes shows.
const (
	maxNotes     = 32 // the nearest
	noteColumns  = 40
	maxNoteLines = 8
)

// notes writes each note beside its entity, unless that would cover a nearer one.
func (p *painter) notes(b *debugdraw.Buffer) {
	w := p.doc.World
	var shown []world.Member
	for _, m := range w.Members(component.NoteType) {
		if at := w.Matrix(m.Slot).Origin; w.Flags(m.Slot)&(world.Hidden|world.Concealed) == 0 && p.seen.MayTouch(geom.Box{Min: at, Max: at}) {
			shown = append(shown, m)
		}
	}
	slices.SortFunc(shown, func(a, b world.Member) int {
		return cmp.Compare(p.view.Depth(w.Matrix(a.Slot).Origin), p.view.Depth(w.Matrix(b.Slot).Origin))
	})
	var taken []geom.Vec2
	for _, m := range shown[:min(len(shown), maxNotes)] {
		note, at := m.Data.(*component.Note), w.Matrix(m.Slot).Origin
		pixel, _ := p.view.Project(at)
		if !p.labelFits(taken, pixel) && !p.doc.Selected(m.Slot) {
			continue
		}
		for i, line := range wrapNote(note.Text) {
			down := 19 * float64(i)
			taken = append(taken, pixel.Add(geom.Vec2{0, down * p.view.Scale}))
			b.Text(at, line, debugdraw.Style{Color: note.Color, Offset: geom.Vec2{iconRadius + 9, down}, Plate: true})
		}
	}
}

// wrapNote breaks text into lines, at spaces where it can, and ends one that is too long with an ellipsis.
func wrapNote(text string) (lines []string) {
	for paragraph := range strings.Lines(text[:min(len(text), 8*noteColumns*maxNoteLines)]) {
		for rest := []rune(strings.TrimSpace(paragraph)); len(rest) > 0; {
			if len(lines) == maxNoteLines {
				lines[maxNoteLines-1] += "…"
				return lines
			}
			end := min(len(rest), noteColumns)
			for i := end; end < len(rest) && i > 0; i-- {
				if rest[i] == ' ' {
					end = i
					break
				}
			}
			lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
		}
	}
	return lines
}
