package arrange

import (
	"fmt"
	"math"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/project/edit"
)

// StampOptions are what a designer can set of a Stamp.
type StampOptions struct {
	Piece   string  `asset:"piece" help:"The model, prefab or image to place."`
	Turn    float64 `range:"-360,360" step:"1" unit:"°" help:"How far it is turned on the working plane."`
	Drag    string  `choices:"auto,fill,row,outline" help:"What a drag lays. Auto is an outline for walls, and a filled rectangle for all else."`
	Snap    string  `choices:"pieces,grid,off" help:"Pieces makes tiles and walls meet their neighbours, and puts all else on the grid. Ctrl does the opposite."`
	Gap     float64 `range:"-100,100" unit:"m" help:"The room between the pieces of a drag."`
	Swap    bool    `help:"A tile or a wall takes the place of another with its footprint."`
	Tilt    bool    `help:"A prop stands along the normal of the surface."`
	Outward bool    `help:"The walls of an outline face out, not in."`
}

// DefaultStamp is how a stamp starts.
var DefaultStamp = StampOptions{Drag: "auto", Snap: "pieces", Swap: true}

// MaxStamped is the most pieces that one stroke lays.
const MaxStamped = 10000

// Stamp places copies of a piece on a plane. It serves one stroke.
type Stamp struct {
	StampOptions
	Entity    *scene.Entity // a new one, which keeps its own rotation and scale under the turn
	Frame     geom.Affine   // the turn
	Footprint               // in Frame, with the origin at 0

	ids []scene.ID // kept from one update of a drag to the next, as every ID takes a slot for good
}

// Pose is where one piece goes.
type Pose struct {
	At   geom.Vec3   // its origin, in the world
	Turn geom.Affine // in the world, on top of its own rotation
}

// NewStamp measures a piece on the plane that faces along an axis.
func NewStamp(d *edit.Document, piece *scene.Entity, o StampOptions, up int) *Stamp {
	own, b := piece.Transform.Matrix(), edit.BoundsOf(d, piece)
	own.Origin = geom.Vec3{}
	return &Stamp{StampOptions: o, Entity: piece, Frame: geom.Turn(geom.Axis(up), o.Turn), Footprint: footprintOf(b.Mapped(&own), geom.Vec3{}, up)}
}

// Transform returns that of a piece at the top level.
func (s *Stamp) Transform(p Pose) scene.Transform {
	t := s.Entity.Transform
	t.Position = geom.RoundVec(p.At)
	if p.Turn != geom.Identity() {
		near, side := t.Rotation, geom.Axis((s.Up+1)%3)
		near[s.Up] += geom.Atan2(p.Turn.Vector(side)[(s.Up+2)%3], p.Turn.Vector(side).Dot(side))
		t.Rotation = geom.RoundVec(new(p.Turn.Mul(new(geom.Euler(t.Rotation)))).Angles(near))
	}
	return t
}

// Outlines reports whether a drag goes from corner to corner, with walls between.
func (s *Stamp) Outlines() bool { return s.Form == Wall && s.Drag != "fill" }

// Lay returns the pieces of a drag between two points of the world: the origins
// of the first piece and the last, or if it Outlines, two corners.
func (s *Stamp) Lay(from, to geom.Vec3) (poses []Pose, err error) {
	u, v, pitch := s.Along, s.Across, s.Pitch()
	if s.Form == Wall && !s.Outlines() {
		pitch[v] = geom.Snap(s.Size()[v], 0.001)
	}
	reach := new(s.Frame.Transposed()).Vector(to.Sub(from))
	if s.Drag == "row" && math.Abs(reach[u]) >= math.Abs(reach[v]) {
		reach[v] = 0
	} else if s.Drag == "row" {
		reach[u] = 0
	}
	var steps geom.Vec3
	for _, i := range [2]int{u, v} {
		if pitch[i] < fit { // it has no size of its own
			pitch[i] = 1
		}
		pitch[i] = math.Copysign(max(pitch[i]+s.Gap, 0.01), reach[i])
		steps[i] = math.Round(reach[i] / pitch[i])
	}
	count := (steps[u] + 1) * (steps[v] + 1)
	if s.Outlines() || s.Drag == "outline" {
		count = min(count, 2*(steps[u]+steps[v]))
	}
	if !(count <= MaxStamped) {
		return nil, fmt.Errorf("that would be %.0f pieces; one stroke lays at most %d", count, MaxStamped)
	}
	node := func(i, j float64) geom.Vec3 {
		return from.Add(s.Frame.Axes[u].Mul(i * pitch[u])).Add(s.Frame.Axes[v].Mul(j * pitch[v]))
	}
	if s.Outlines() {
		return s.walls(node, steps[u], steps[v]), nil
	}
	for j := 0.0; j <= steps[v]; j++ {
		stride := 1.0
		if s.Drag == "outline" && j > 0 && j < steps[v] {
			stride = max(steps[u], 1)
		}
		for i := 0.0; i <= steps[u]; i += stride {
			poses = append(poses, Pose{node(i, j), s.Frame})
		}
	}
	return poses, nil
}

// walls goes round a rectangle of nodes, or along it if it is a line.
func (s *Stamp) walls(node func(i, j float64) geom.Vec3, long, wide float64) (poses []Pose) {
	middle := node(long/2, wide/2)
	add := func(at, front geom.Vec3) {
		if side := middle.Sub(at).Dot(front); side < -fit != s.Outward {
			front = front.Mul(-1)
		}
		poses = append(poses, s.Facing(at, front))
	}
	for _, j := range []float64{0, wide}[:1+int(min(wide, 1))] {
		for i := 0.5; i < long; i++ {
			add(node(i, j), s.Frame.Axes[s.Across])
		}
	}
	for _, i := range []float64{0, long}[:1+int(min(long, 1))] {
		for j := 0.5; j < wide; j++ {
			add(node(i, j), s.Frame.Axes[s.Along])
		}
	}
	return poses
}

// Facing returns the pose of a piece whose cell has its middle at a point, and whose front, which is across it, looks that way.
func (s *Stamp) Facing(middle, front geom.Vec3) Pose {
	own, up, cell := geom.Axis(s.Across), geom.Axis(s.Up), s.Cell()
	turn := geom.Turn(up, geom.Round(geom.Atan2(own.Cross(front).Dot(up), own.Dot(front))))
	return Pose{middle.Sub(turn.Vector(cell.Center())), turn}
}

// Op adds a piece at each pose, and selects them. It leaves out one that is there
// already. Where another of its footprint is, swap takes that one's place, and otherwise it is
// left out too. It reads the World, so in a gesture an empty Op must come before it.
func (s *Stamp) Op(poses []Pose, swap bool) edit.Op {
	return edit.Op{Label: "Stamp", Run: func(e *edit.Edit) error {
		taken := make([]scene.Slot, len(poses))
		for i, p := range poses {
			taken[i] = s.Occupant(e.Document(), p)
		}
		gap := e.Gap(scene.Root, e.Scene.LastChild(scene.Root))
		for i, p := range poses {
			if taken[i] != scene.Root {
				if swap && e.Document().World.Flags(taken[i])&world.Locked == 0 && !SamePiece(e.Scene.At(taken[i]), s.Entity) {
					if err := s.swap(e, taken[i], p); err != nil {
						return err
					}
				}
				continue
			}
			for len(s.ids) <= i {
				s.ids = append(s.ids, scene.NewID())
			}
			piece := s.Entity.Copy()
			piece.ID, piece.Parent, piece.Order, piece.Transform = s.ids[i], 0, gap.Next(), s.Transform(p)
			slot, err := e.Add(piece)
			if err != nil {
				return err
			}
			e.Select(slot)
		}
		return nil
	}}
}

// Occupant returns the piece that a pose would double: an equal one, or with
// Swap one of its footprint, that is in the same place. It is scene.Root if there is none.
func (s *Stamp) Occupant(d *edit.Document, p Pose) scene.Slot {
	at, margin := new(p.Turn.Transposed()).Vector(p.At), geom.Vec3{fit, fit, fit}
	own := footprintOf(geom.Box{Min: s.Min.Add(at), Max: s.Max.Add(at)}, at, s.Up)
	reach, found := own.Mapped(&p.Turn), scene.Root
	for _, slot := range edit.PlacedNear(d, geom.Box{Min: reach.Min.Sub(margin), Max: reach.Max.Add(margin)}) {
		other := Measure(d, slot, &p.Turn, s.Up)
		inPlace := own.Like(&other) && sameBox(own.Cell(), other.Cell())
		if SamePiece(d.Scene.At(slot), s.Entity) && (inPlace || sameBox(own.Box, other.Box)) {
			return slot
		}
		if inPlace && s.Swap {
			found = slot
		}
	}
	return found
}

// swap keeps the old piece's ID, parent and children, and a name that the designer gave it.
func (s *Stamp) swap(e *edit.Edit, slot scene.Slot, p Pose) error {
	old := e.Scene.At(slot)
	unnamed := old.IsInstance() && old.Name == old.Prefab.Name || old.Name == asset.Stem(e.Assets.Path(similarityKeyOf(old).model.Asset))
	if err := e.Replace(slot, s.Entity); err != nil {
		return err
	}
	next, t := e.Scene.At(slot).Copy(), s.Transform(p)
	if unnamed {
		next.Name = s.Entity.Name
	}
	if into, solid := new(e.Scene.Matrix(e.Scene.Parent(slot))).Inverse(); solid {
		t.Rebase(&into)
		next.Transform = t
	}
	e.Select(slot)
	return e.PutAlone(slot, next)
}
