package arrange

import (
	"math"
	"slices"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Form is the part that a piece plays in a kit.
type Form uint8

// The forms. A tile is flat and a wall is thin, and both are a whole number of quarter metres long.
const (
	Prop Form = iota
	Tile
	Wall
)

// fit is the most metres by which two pieces' measures may differ and still count as the same.
const fit = 0.004

// Footprint is a piece's box in a frame that stands on the working plane.
type Footprint struct {
	geom.Box
	Origin        geom.Vec3
	Form          Form
	Up            int // the plane's axis
	Along, Across int // the other two; the longer is first
}

func footprintOf(b geom.Box, origin geom.Vec3, up int) Footprint {
	if b.Empty() {
		b = geom.Box{Min: origin, Max: origin}
	}
	f, size := Footprint{Box: b, Origin: origin, Up: up}, b.Size()
	f.Along, f.Across = min((up+1)%3, (up+2)%3), max((up+1)%3, (up+2)%3)
	if size[f.Across] > size[f.Along]+fit {
		f.Along, f.Across = f.Across, f.Along
	}
	whole := func(x float64) bool { return x > 0.2 && math.Abs(geom.Snap(x, 0.25)-x) < fit }
	switch long, short, height := size[f.Along], size[f.Across], size[up]; {
	case up != 1 && short > fit: // seen from the side, all is tiles
		f.Form = Tile
	case whole(long) && long >= 1.9*short && height >= 0.9*short && height > 0.3:
		f.Form = Wall
	case whole(long) && whole(short) && height <= 0.6*short:
		f.Form = Tile
	}
	return f
}

// Cell is what the piece takes up of the plane: its box, or for a wall the line that it stands on.
func (f *Footprint) Cell() geom.Box {
	cell := f.Box
	cell.Min[f.Up], cell.Max[f.Up] = f.Origin[f.Up], f.Origin[f.Up]
	if f.Form == Wall {
		line := f.Origin[f.Across]
		if line < cell.Min[f.Across]-fit || line > cell.Max[f.Across]+fit {
			line = f.Center()[f.Across]
		}
		cell.Min[f.Across], cell.Max[f.Across] = line, line
	}
	for i := range 3 { // a model's floats are a little off
		cell.Min[i], cell.Max[i] = f.Origin[i]+geom.Snap(cell.Min[i]-f.Origin[i], 0.001), f.Origin[i]+geom.Snap(cell.Max[i]-f.Origin[i], 0.001)
	}
	return cell
}

// Pitch is how far apart such pieces lie when they meet. A wall's is its length, both ways.
func (f *Footprint) Pitch() geom.Vec3 {
	cell := f.Cell()
	pitch := cell.Size()
	if f.Form == Wall {
		pitch[f.Across] = pitch[f.Along]
	}
	return pitch
}

// Like reports whether one piece could take the other's place, as a doorway can a wall's.
func (f *Footprint) Like(other *Footprint) bool {
	a, b := f.Pitch(), other.Pitch()
	own, theirs := f.Size()[f.Up], other.Size()[f.Up]
	return f.Form != Prop && f.Form == other.Form && math.Abs(a[f.Along]-b[other.Along]) < fit && math.Abs(a[f.Across]-b[other.Across]) < fit &&
		(f.Up != 1 || max(own, theirs) <= 2*min(own, theirs)+0.1)
}

func sameBox(a, b geom.Box) bool {
	return a.Min.Sub(b.Min).Len() < fit && a.Max.Sub(b.Max).Len() < fit
}

// SamePiece reports whether two entities are of one prefab, show one model, or else have equal components.
func SamePiece(a, b *scene.Entity) bool {
	if a.IsInstance() || b.IsInstance() {
		return a.IsInstance() && b.IsInstance() && a.Prefab.Name == b.Prefab.Name
	}
	if own, theirs := scene.Get[component.Model](a), scene.Get[component.Model](b); own != nil && theirs != nil {
		return *own == *theirs
	}
	return slices.EqualFunc(a.Components, b.Components, func(c, d scene.Component) bool { return c.Type == d.Type && c.Type.Equal(c.Data, d.Data) })
}

// Measure returns the footprint of a piece in a frame, which only turns.
func Measure(d *edit.Document, slot scene.Slot, frame *geom.Affine, up int) Footprint {
	return footprintOf(edit.PlacedBounds(d, slot, frame), new(frame.Transposed()).Point(d.World.Matrix(slot).Origin), up)
}
