package physics

import (
	"math"
	"slices"
	"sync"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/reach"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// placedBody is a body as it was at one time. Its records never change, so any goroutine may make its form.
type placedBody struct {
	slot scene.Slot
	key  bodyKey
	pose form.Pose
}

func placedAt(w *world.World, e *scene.Entity, slot scene.Slot, m *geom.Affine) placedBody {
	key, pose := bodyKeyOf(scene.Get[Body2D](e), cellsOf(w, e), m)
	return placedBody{slot, key, pose}
}

// sides visits its outline in the world, with the inside on the left. One that is refused has none.
func (b *placedBody) sides(visit func(side)) {
	if b.key.body == nil || !b.pose.Valid() {
		return
	}
	shape, err := b.key.form()
	if err != nil {
		return
	}
	shape.Sides(b.pose, func(from, to geom.Vec2) {
		visit(side{from, to, b.key.body.OneWay && b.key.body.Kind != Dynamic, false})
	})
	for _, e := range shape.Ledges {
		visit(side{b.pose.Point(e.From), b.pose.Point(e.To), true, false})
	}
}

// rungs visits floors that stand for its ladders, and for the reach of a player who holds on to one.
func (b *placedBody) rungs(a *reach.Abilities, visit func(side)) {
	const apart = 0.25 // metres
	if b.key.tiles == nil {
		return
	}
	b.key.tiles.Ladders(func(low, high geom.Vec2) {
		p, q := b.pose.Point(b.key.stretch.Point(low)), b.pose.Point(b.key.stretch.Point(high))
		left, right := min(p[0], q[0])+a.Body.Max[0], max(p[0], q[0])+a.Body.Min[0]
		for y := min(p[1], q[1]) + a.Body.Min[1]; y < max(p[1], q[1]); y += max(apart, math.Abs(q[1]-p[1])/64) {
			visit(side{geom.Vec2{max(left+a.Spacing, right), y}, geom.Vec2{left, y}, true, true})
		}
	})
}

func (b *placedBody) bounds() geom.Box {
	bounds := geom.EmptyBox()
	b.sides(func(s side) { bounds.Add(s.from.Vec3(0)) })
	return bounds
}

// Keyframes makes it a [reach.Mover]. A kinematic body is followed for half a minute.
func (b *Body2D) Keyframes(w *world.World, slot scene.Slot) ([]scene.Transform, bool) {
	into, solid := w.Matrix(w.Scene.Parent(slot)).Inverse()
	if b.Kind != Kinematic || b.Velocity == (geom.Vec2{}) || !solid {
		return nil, b.Kind == Dynamic
	}
	later := *w.Local(slot)
	later.Position = later.Position.Add(into.Vector(b.Velocity.Mul(30).Vec3(0)))
	return []scene.Transform{later}, true
}

// CrateBounds makes it a [reach.Crate].
func (b *Body2D) CrateBounds(w *world.World, slot scene.Slot) geom.Box {
	if b.Kind != Dynamic || w.Flags(slot)&world.Hidden != 0 {
		return geom.EmptyBox()
	}
	return new(placedAt(w, w.Scene.At(slot), slot, w.Matrix(slot))).bounds()
}

func (p *Platformer) fastest() float64 { return p.Speed * max(p.RunFactor, 1) }

// Abilities makes it a [reach.Player].
func (p *Platformer) Abilities(w *world.World, e *scene.Entity) reach.Abilities {
	const skin = 0.015 // that Box2D keeps between two polygons
	slot := w.Scene.Slot(e.ID)
	own, start := placedAt(w, e, slot, w.Matrix(slot)), w.Matrix(slot).Origin
	own.pose.At = geom.Vec2{}
	sin, cos := geom.SinCos(p.MaxSlope + 0.01)
	a := reach.Abilities{Start: start, Planar: true, Body: own.bounds(), Spacing: 0.1, Steepest: sin / cos}
	if a.Body.Empty() || own.key.body.Kind != Dynamic {
		a.Body = geom.Box{}
		return a
	}
	a.Body.Min[1] -= skin
	a.Spacing = min(max(a.Body.Size()[0]/6, 0.02), 0.25)
	a.Step, a.Speed, a.Gravity = a.Spacing/2, p.fastest(), gravity*own.key.body.Gravity
	a.Grace = a.Spacing + grace*a.Speed*play.Seconds
	a.Leeway = a.Grace + 2*a.Spacing + a.Speed*play.Seconds
	if a.Gravity > 0 {
		a.Jump, a.Scramble = p.JumpHeight, a.Speed*a.Speed/(4*a.Gravity) // a steep slope turns some of its speed upward
	}
	return a
}

type course struct {
	*Platformer
	abilities  reach.Abilities
	player     placedBody
	hard, soft []placedBody
	outline    func() *outline
}

// outline is all the sides of a course, by the tiles that they bear on.
type outline struct {
	sides  map[int32][]side
	bounds geom.Box
}

type side struct {
	from, to     geom.Vec2
	oneWay, soft bool
}

// Course makes it a [reach.Player].
func (p *Platformer) Course(w *world.World, e *scene.Entity, soft []reach.Soft) reach.Course {
	player := w.Scene.Slot(e.ID)
	c := &course{Platformer: p, abilities: p.Abilities(w, e), player: placedAt(w, e, player, w.Matrix(player))}
	var isSoft scene.Set
	for _, s := range soft {
		for _, slot := range w.Scene.Subtree(nil, s.Slot) {
			isSoft.Put(slot, true)
			for i := 0; i < len(s.Motions) && w.Scene.At(slot).Component(BodyType) != nil && slot != player; i++ {
				c.soft = append(c.soft, placedAt(w, w.Scene.At(slot), slot, new(s.Motions[i].Mul(w.Matrix(slot)))))
			}
		}
	}
	for _, m := range w.Members(BodyType) {
		if !isSoft.Has(m.Slot) && !w.Scene.Under(m.Slot, player) && w.Flags(m.Slot)&world.Hidden == 0 {
			c.hard = append(c.hard, placedAt(w, w.Scene.At(m.Slot), m.Slot, w.Matrix(m.Slot)))
		}
	}
	c.outline = sync.OnceValue(c.trace)
	return c
}

func (c *course) trace() *outline {
	const furthest = 1 << 14 // tiles from the start
	o, a := &outline{map[int32][]side{}, geom.EmptyBox()}, &c.abilities
	tileAt := func(x float64) int32 {
		width := reach.Side * a.Spacing
		return int32(math.Floor(min(max(x, a.Start[0]-furthest*width), a.Start[0]+furthest*width) / width))
	}
	for i, b := range slices.Concat(c.hard, c.soft) {
		add := func(s side) {
			o.bounds.Add(s.from.Vec3(a.Start[2]))
			o.bounds.Add(s.to.Vec3(a.Start[2]))
			s.soft = s.soft || i >= len(c.hard)
			for tile := tileAt(min(s.from[0], s.to[0]) - a.Body.Max[0] - a.Spacing); tile <= tileAt(max(s.from[0], s.to[0])-a.Body.Min[0]); tile++ {
				o.sides[tile] = append(o.sides[tile], s)
			}
		}
		if c.player.key.body == nil || b.key.body == nil || !c.player.key.body.passes(b.key.body) {
			b.sides(add)
		}
		if c.ClimbSpeed > 0 {
			b.rungs(a, add)
		}
	}
	return o
}

func (c *course) Bounds() geom.Box { return c.outline().bounds }

func (c *course) Tile(key reach.Key) *reach.Tile {
	sides, a := c.outline().sides[key[0]], &c.abilities
	if sides == nil {
		return nil
	}
	b := reach.NewBuilder(1)
	for column := range reach.Side {
		x := key.Corner(a.Spacing)[0] + float64(column)*a.Spacing
		left, right := x+a.Body.Min[0]+a.Spacing/2, x+a.Body.Max[0]-a.Spacing/2
		for _, s := range sides {
			low, high, ok := s.heights(left, right)
			way, floor := s.to.Sub(s.from), math.Inf(-1)
			if way[0] < 0 && math.Abs(way[1]) <= -way[0]*a.Steepest {
				floor = high - a.Body.Min[1]
			}
			switch {
			case !ok:
			case !s.oneWay && !s.soft:
				b.Block(column, reach.Obstacle{Low: low - a.Body.Max[1], High: high - a.Body.Min[1] - a.Step, Floor: floor})
			case !math.IsInf(floor, 0):
				b.Ledge(column, floor, s.soft)
			}
		}
	}
	return b.Tile()
}

// heights returns the least and the greatest of its part between two X.
func (s *side) heights(left, right float64) (low, high float64, ok bool) {
	from, to := s.from, s.to
	if from[0] > to[0] {
		from, to = to, from
	}
	first, last := from[1], to[1]
	if wide := to[0] - from[0]; wide > 0 {
		first, last = from[1]+(to[1]-from[1])*max(left-from[0], 0)/wide, to[1]-(to[1]-from[1])*max(to[0]-right, 0)/wide
	}
	return min(first, last), max(first, last), from[0] <= right && to[0] >= left
}
