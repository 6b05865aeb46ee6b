package arrange

import (
	"errors"
	"math"
	"math/rand/v2"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Scattering is how pieces are set on surfaces, by [Scatter] and by a [Stroke].
type Scattering struct {
	Piece   *scene.Entity // a model or an instance, which is not in the scene
	Seed    uint64
	Up      int        // the world's axis that slopes and turns go by
	Spacing float64    // the least metres between two origins
	Slope   float64    // the most degrees that a surface may lean
	Turn    float64    // degrees either way
	Scale   [2]float64 // the least and the most factor
	Lean    bool       // a piece stands square to its surface, and not upright
	Rest    bool       // its lowest point is on the surface, and not its origin
}

// takes reports whether a surface with that unit normal faces up enough.
func (s *Scattering) takes(normal geom.Vec3) bool {
	_, least := geom.SinCos(s.Slope)
	return normal[s.Up] >= max(least-1e-7, 1e-6)
}

// pose returns how a piece with those bounds stands at a point of a surface.
func (s *Scattering) pose(r *rand.Rand, bounds geom.Box, point, normal geom.Vec3) scene.Transform {
	t, up := geom.Transform(s.Piece.Transform), geom.Axis(s.Up)
	t.Position, t.Scale = geom.Vec3{}, t.Scale.Mul(between(r, s.Scale[0], s.Scale[1]))
	turn := geom.Turn(up, between(r, -s.Turn, s.Turn))
	if hinge := up.Cross(normal); s.Lean && hinge.Len() > 1e-9 {
		turn, up = new(geom.Turn(geom.Unit(hinge), geom.Atan2(hinge.Len(), normal[s.Up]))).Mul(&turn), normal
	}
	t.Rotation = new(turn.Mul(new(geom.Euler(t.Rotation)))).Angles(t.Rotation)
	if m, lowest := t.Matrix(), math.Inf(1); s.Rest && !bounds.Empty() {
		for i := range 8 {
			lowest = min(lowest, m.Point(bounds.Corner(i)).Dot(up))
		}
		point = point.Sub(up.Mul(lowest))
	}
	t.Position = point
	pose := s.Piece.Transform
	(*geom.Transform)(&pose).SetRounded(&t)
	return pose
}

// A scatter gives up after so many misses in a row, or once no more than one try in triesEach has found room.
const (
	maxMisses = 5000
	triesEach = 30
)

// Scatter adds count pieces to the top level, on the upward faces of the selection and its
// descendants. Each square metre of those is as likely as any other.
func Scatter(s Scattering, count int) edit.Op {
	return onEntities("Scatter", func(e *edit.Edit) error {
		each := 1
		if s.Piece.IsInstance() {
			each = max(e.Document().Instances().Template(s.Piece).Len(), 1)
		}
		if err := e.Reserve(count, each); err != nil {
			return err
		}
		ground := newGround(e.Document().World, e.Tops, s.takes)
		if len(ground.patches) == 0 {
			return errors.New("the selection has no visible surface that faces up within the slope limit; select a floor or the like")
		}
		r, taken, bounds := rand.New(rand.NewPCG(s.Seed, 0)), newSpacingGrid(s.Spacing), edit.BoundsOf(e.Document(), s.Piece)
		var poses []scene.Transform
		for tries, misses := 0, 0; len(poses) < count && misses < maxMisses && tries < triesEach*len(poses)+10*maxMisses; tries++ {
			point, normal := ground.pick(r)
			if pose := s.pose(r, bounds, point, normal); taken.admit(pose.Position) {
				poses, misses = append(poses, pose), 0
			} else {
				misses++
			}
		}
		if len(poses) < count {
			e.Warn("only %d of %d found room at a spacing of %g m; lower the spacing, or select more surface", len(poses), count, s.Spacing)
		}
		added, err := placeCopies(e, s.Piece, e.NewIDs(len(poses)), poses)
		e.Select(added...)
		return err
	})
}

// placeCopies adds copies of a piece last in the top level.
func placeCopies(e *edit.Edit, piece *scene.Entity, ids []scene.ID, poses []scene.Transform) ([]scene.Slot, error) {
	gap, added := e.Gap(scene.Root, e.Scene.LastChild(scene.Root)), make([]scene.Slot, len(ids))
	for i, id := range ids {
		c := piece.Copy()
		c.ID, c.Order, c.Transform = id, gap.Next(), poses[i]
		var err error
		if added[i], err = e.Add(c); err != nil {
			return nil, err
		}
	}
	return added, nil
}

// spacingGrid keeps points a distance apart. They lie in cells twice that wide, so only eight can hold a neighbour.
type spacingGrid struct {
	spacing float64
	cells   map[[3]int64][]geom.Vec3
}

func newSpacingGrid(spacing float64) spacingGrid {
	return spacingGrid{spacing, map[[3]int64][]geom.Vec3{}}
}

func (c spacingGrid) cell(p geom.Vec3) (cell [3]int64) {
	for i, x := range p {
		cell[i] = int64(min(max(math.Floor(x/max(2*c.spacing, 1e-3)), -1e18), 1e18))
	}
	return cell
}

func (c spacingGrid) add(p geom.Vec3) { c.cells[c.cell(p)] = append(c.cells[c.cell(p)], p) }

// admit adds p, unless another point is too near.
func (c spacingGrid) admit(p geom.Vec3) bool {
	if c.spacing == 0 {
		return true
	}
	reach := geom.Vec3{c.spacing, c.spacing, c.spacing}
	low, high := c.cell(p.Sub(reach)), c.cell(p.Add(reach))
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for _, other := range c.cells[[3]int64{x, y, z}] {
					if other.Sub(p).LenSqr() < c.spacing*c.spacing {
						return false
					}
				}
			}
		}
	}
	c.add(p)
	return true
}
