package walker

import (
	"math"
	"slices"
	"sync"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/pose"
	"plinth/engine/reach"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Abilities makes it a [reach.Player].
func (w *Walker) Abilities(in *world.World, e *scene.Entity) reach.Abilities {
	shape, spacing := w.shape(), w.spacing()
	a := reach.Abilities{
		Start: in.Matrix(in.Scene.Slot(e.ID)).Origin, Body: geom.Box{Min: geom.Vec3{-w.Radius, 0, -w.Radius}, Max: geom.Vec3{w.Radius, w.Height, w.Radius}},
		Spacing: spacing, Step: shape.Knee(), Scramble: shape.Knee(), Steepest: shape.Steepest(), Speed: w.fastest(), Gravity: w.Gravity,
	}
	a.Leeway = 2.5*spacing + 2*a.Speed*play.Seconds
	if w.Gravity > 0 {
		a.Jump = w.JumpHeight
	}
	return a
}

func (w *Walker) spacing() float64 { return max(2*w.Radius/3, 0.05) }
func (w *Walker) fastest() float64 { return w.Speed * max(w.RunFactor, 1) }

// courses is what a world keeps from one exploration to the next.
type courses struct {
	index collision.Index
	tiles collision.TileCache[tileKey, *reach.Tile]
	legs  legCache
}

type tileKey struct {
	reach.Key
	upright.Shape
}

func (*courses) Reset() {}

type course struct {
	*Walker
	*courses
	start      geom.Vec3
	shape      upright.Shape
	hard, soft *collision.Snapshot
	bounds     func() geom.Box
}

// Course makes it a [reach.Player].
func (w *Walker) Course(in *world.World, e *scene.Entity, soft []reach.Soft) reach.Course {
	kept, ok := world.Find[*courses](in)
	if !ok {
		kept = &courses{index: collision.Index{Name: "Reach"}}
		in.Attach(kept)
	}
	var without []scene.Slot
	var shapes []*collision.Shape
	solids := collision.Of(in)
	for _, s := range soft {
		without = append(without, s.Slot)
		for _, slot := range in.Scene.Subtree(nil, s.Slot) {
			for _, motion := range s.Motions {
				shapes = solids.AppendShapes(shapes, slot, new(motion.Mul(in.Matrix(slot))), nil)
			}
		}
	}
	for _, t := range schema.Implementing[component.Poser]() {
		for _, m := range in.Members(t) {
			if moved := clipShapes(in, m.Slot); moved != nil {
				without, shapes = append(without, m.Slot), append(shapes, moved...)
			}
		}
	}
	for _, m := range in.Members(Type) {
		without = append(without, m.Slot)
	}
	c := &course{Walker: w, courses: kept, start: w.Abilities(in, e).Start, shape: w.shape(), hard: kept.index.Update(in, without), soft: new(collision.Snapshot).With(nil, shapes)}
	c.bounds = sync.OnceValue(c.measure)
	return c
}

// clipShapes returns an entity's shapes all through its clip, or nil if it has none or is a skinned character.
func clipShapes(w *world.World, slot scene.Slot) (all []*collision.Shape) {
	const samples = 48
	solids, poses := collision.Of(w), renderable.Of(w).Poses
	shown := poses.Current(slot)
	if shown == nil || w.Flags(slot)&world.Hidden != 0 {
		return nil
	}
	for i := range shown.Meshes {
		if len(shown.Meshes[i].Data) > 0 {
			return nil
		}
	}
	poses.EachPose(slot, samples, func(f *pose.Pose) { all = solids.AppendShapes(all, slot, w.Matrix(slot), f) })
	return all
}

// measure takes only the height of floors that are both vast and plain, as there is nothing to find far out on one.
func (c *course) measure() geom.Box {
	const vast = 100
	bounds := geom.Box{Min: c.start, Max: c.start}
	add := func(s *collision.Shape) {
		own := s.Bounds
		if size := own.Size(); s.Simple() && size[0] > vast && size[2] > vast {
			own.Min[0], own.Max[0], own.Min[2], own.Max[2] = c.start[0], c.start[0], c.start[2], c.start[2]
			if near := s.Bounds.Nearest(c.start); near[0] != c.start[0] || near[2] != c.start[2] {
				own.Add(near)
			}
		}
		bounds.Join(own)
	}
	c.hard.Each(collision.Everywhere(), add)
	c.soft.Each(collision.Everywhere(), add)
	return bounds
}

func (c *course) Bounds() geom.Box { return c.bounds() }

func (c *course) Tile(key reach.Key) *reach.Tile {
	spacing := c.spacing()
	corner, rim := key.Corner(spacing), geom.Vec2{c.Radius, c.Radius}
	column := collision.Column(corner.Sub(rim), corner.Add(rim).Add(geom.Vec2{1, 1}.Mul((reach.Side-1)*spacing)))
	hard, soft := c.hard.In(column), c.soft.In(column)
	if hard.Shapes == nil && soft.Shapes == nil {
		return nil
	}
	both := collision.Content{Shapes: slices.Concat(hard.Shapes, soft.Shapes), Hash: hard.Hash + 3*soft.Hash}
	return c.tiles.Get(tileKey{key, c.shape}, both, func() *reach.Tile {
		b, knee := reach.NewBuilder(reach.Side), c.shape.Knee()
		obstacle := func(low, high float64, walkable bool) reach.Obstacle {
			o := reach.Obstacle{Low: low - c.Height + 1e-4, High: high - knee, Floor: math.Inf(-1)}
			if walkable {
				o.Floor = high
			}
			return o
		}
		l := upright.Lattice{Corner: corner, Spacing: spacing, Radius: c.Radius - spacing/2, Side: reach.Side, Steepest: c.shape.Steepest()}
		l.Known = func(point int, low, high float64, walkable bool) bool {
			return b.Has(point, obstacle(low, high, walkable))
		}
		for _, s := range hard.Shapes {
			s.Faces(column, func(f renderable.Face) {
				l.Heights(&f, func(point int, low, high float64, walkable bool) { b.Block(point, obstacle(low, high, walkable)) })
			})
		}
		l.Known = nil
		for _, s := range soft.Shapes {
			tops := map[int]float64{}
			s.Faces(column, func(f renderable.Face) {
				l.Heights(&f, func(point int, _, high float64, walkable bool) {
					if top, known := tops[point]; walkable && (!known || high > top) {
						tops[point] = high
					}
				})
			})
			for point, top := range tops {
				b.Ledge(point, top, true)
			}
		}
		return b.Tile()
	})
}
