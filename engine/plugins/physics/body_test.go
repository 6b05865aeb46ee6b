package physics_test

import (
	"math"
	"runtime"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/plugins/followpath"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/physics"
	"plinth/engine/plugins/spin"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

func TestABodyFallsFreelyAndKeepsItsOtherAxes(t *testing.T) {
	for _, rotation := range []geom.Vec3{{}, {0, 90, 0}, {90, 0, 0}, {20, 30, 40}} {
		crate := body(1, 0)
		crate.Transform.Position[2], crate.Transform.Rotation = 7, rotation
		l := rig.Start(t, crate)
		l.Run(60)
		rig.Near(t, "its place", l.At(crate), geom.Vec3{1, -fallen(60), 7}, 1e-8)
		rig.Near(t, "its rotation", l.Now(crate).Transform.Rotation, rotation, 0)
	}
}

func TestABallBouncesToTheSquareOfItsBounce(t *testing.T) {
	ball := body(0, 5.5, round, func(b *physics.Body2D) { b.Bounce = 0.6 })
	l, top := rig.Start(t, floor(), ball), 0.0
	l.Run(65)
	for range 60 {
		l.Run(1)
		top = max(top, l.At(ball)[1]-0.5)
	}
	about(t, "the top", top, 5*0.6*0.6, 0.08)
}

func TestFrictionStopsACrateWhereItsEnergyEnds(t *testing.T) {
	crate := body(0, 0.5+skin, thrown(5, 0))
	l := rig.Start(t, floor(), crate)
	l.Run(120)
	about(t, "the way", l.At(crate)[0], 25/(2*0.5*g), 0.06)
}

func TestDensityDecidesWhatACollisionLeaves(t *testing.T) {
	light, heavy := body(0, 0, weightless, thrown(4, 0)), body(2, 0, weightless, func(b *physics.Body2D) { b.Density = 3 })
	l := rig.Start(t, light, heavy)
	l.Run(60)
	from := l.At(heavy)[0]
	l.Run(60)
	about(t, "their speed", l.At(heavy)[0]-from, 1, 1e-3)
}

func TestScaleMirrorAndParentsShapeTheBody(t *testing.T) {
	parent := rig.Entity("Parent", geom.Vec3{3, 0, 2})
	parent.Transform.Scale, parent.Transform.Rotation[2] = geom.Vec3{-2, 2, 2}, 90
	crate := body(-2, 0, sized(1.5, 1), func(b *physics.Body2D) { b.Center[0] = 0.25 }) // its +X is down, so 2 m of it are below its origin
	crate.Parent = parent.ID
	l := rig.Start(t, floor(), parent, crate)
	l.Run(180)
	rig.Near(t, "its place", l.At(crate), geom.Vec3{3, 2 + skin, 2}, 0.01)
}

func TestABallRollsTheSameWayInAMirror(t *testing.T) {
	for _, turn := range []func(parent, ball *scene.Transform){
		func(_, _ *scene.Transform) {}, func(p, _ *scene.Transform) { p.Scale[0] = -1 }, func(_, b *scene.Transform) { b.Scale[0] = -1 },
		func(_, b *scene.Transform) { b.Rotation[1] = 180 }, func(p, _ *scene.Transform) { p.Scale[2] = 0 },
	} {
		parent, ball := rig.Entity("Parent", geom.Vec3{}), body(0, 0.505, round, thrown(3, 0))
		ball.Parent = parent.ID
		turn(&parent.Transform, &ball.Transform)
		l := rig.Start(t, floor(), parent, ball)
		l.Run(60)
		before := *l.World.Matrix(l.Slot(ball))
		l.Run(15)
		after := l.World.Matrix(l.Slot(ball))
		about(t, "the way", after.Origin[0]-before.Origin[0], 0.5, 0.01) // a disc keeps two thirds of its speed
		about(t, "the turn", math.Asin(before.Axes[0].Cross(after.Axes[0])[2]), -1, 0.03)
	}
}

func TestABallRestsInsideAConcavePolygon(t *testing.T) {
	cup := body(0, 0, static, polygon(geom.Vec2{-2, 0}, geom.Vec2{-2, 3}, geom.Vec2{-1, 3}, geom.Vec2{-1, 1}, geom.Vec2{1, 1}, geom.Vec2{1, 3}, geom.Vec2{2, 3}, geom.Vec2{2, 0}))
	ball := body(0, 5, round)
	l := rig.Start(t, cup, ball)
	l.Run(120)
	rig.Near(t, "the ball", l.At(ball), geom.Vec3{0, 1.5, 0}, 0.011)
}

func TestARefusedBodySaysWhyOnce(t *testing.T) {
	flat := body(0, 0)
	flat.Transform.Scale[1] = 0
	dynamic := tiles(1, geom.Vec2{})
	scene.Get[physics.Body2D](dynamic).Kind = physics.Dynamic
	for why, e := range map[string]*scene.Entity{
		"crosses":           body(0, 0, polygon(geom.Vec2{0, 0}, geom.Vec2{1, 1}, geom.Vec2{1, 0}, geom.Vec2{0, 1})),
		"one line":          body(0, 0, polygon(geom.Vec2{0, 0}, geom.Vec2{1, 1}, geom.Vec2{2, 2})),
		"3 points":          body(0, 0, polygon()),
		"too thin":          body(0, 0, polygon(geom.Vec2{0, 0}, geom.Vec2{5, 0}, geom.Vec2{2, 0.001})),
		"less than 1 cm":    flat,
		"reaches further":   body(0, 0, sized(1e15, 1)),
		"from the origin":   body(1e15, 0),
		"cannot be dynamic": dynamic,
		"no Tilemap":        body(0, 0, static, func(b *physics.Body2D) { b.Shape = physics.Tiles }),
	} {
		l := rig.Start(t, e)
		l.Run(3)
		err := scene.Get[physics.Body2D](e).Check(l.World.Context(l.Slot(e)))
		if told := l.Warnings(); err == nil || !strings.Contains(err.Error(), why) || len(told) != 1 || !strings.Contains(told[0], why) {
			t.Errorf("%s: the check says %v, and play %q", why, err, told)
		}
	}
}

func TestNoValuesMakeAStepFail(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-3, 3), rapid.Float64Range(-3, 3), rapid.SampledFrom([]float64{0, 1, 1, -1, 0.01, 1e-9, 1e5, 9e5, 1e15, -1e15}))
	rapid.Check(t, func(r *rapid.T) {
		x := func() float64 { return number.Draw(r, "x") }
		all := []*scene.Entity{floor(), with(rig.Entity("Light", geom.Vec3{}), rig.With[component.Light2D](component.Light2DType))}
		for range 6 {
			e := body(x(), x(), func(b *physics.Body2D) {
				b.Kind = rapid.SampledFrom([]physics.Kind{physics.Dynamic, physics.Dynamic, physics.Static, physics.Kinematic}).Draw(r, "kind")
				b.Shape = rapid.SampledFrom([]physics.Shape{physics.Box, physics.Circle, physics.Polygon, physics.Tiles}).Draw(r, "shape")
				b.Size, b.Center, b.Points = geom.Vec2{math.Abs(x()), math.Abs(x())}, geom.Vec2{x(), x()}, nil
				b.Density, b.Bounce, b.Bullet = rapid.SampledFrom([]float64{0.001, 1, 1e5}).Draw(r, "density"), rapid.Float64Range(0, 1).Draw(r, "bounce"), x() > 0
				for range rapid.IntRange(0, 6).Draw(r, "points") {
					b.Points = append(b.Points, geom.Vec2{x(), x()})
				}
			})
			with(e, scene.Component{Type: slabsType, Data: &Slabs{[]geom.Vec2{{x(), x()}}, x()}})
			if x() > 0.5 {
				e.Transform.Scale, e.Transform.Rotation = geom.Vec3{x(), x(), x()}, geom.Vec3{x(), x(), x()}
			}
			if x() > 1 {
				e.Parent = all[len(all)-1].ID
				with(e, rig.With[spin.Spin](spin.Type), rig.With[physics.Platformer](physics.PlatformerType))
			}
			all = append(all, e)
		}
		l := rig.Start(t, all...)
		for range 20 {
			if err := l.Step(); err != nil {
				r.Fatal(err)
			}
			renderable.ShadowEdges(l.World, nil, l.Slot(all[1]), true)
		}
		for _, warning := range l.Warnings() {
			if strings.Contains(warning, "solver") {
				r.Fatal(warning)
			}
		}
	})
}

// shuttle returns a kinematic platform, 4 m wide with its top at Y = 0, that goes along a path at 1 m/s.
func shuttle(to geom.Vec3) (path, platform *scene.Entity) {
	path = rig.Entity("Path", geom.Vec3{0, -0.5, 0}, rig.With(component.PathType, func(p *component.Path) { p.Points = []geom.Vec3{{}, to} }))
	return path, with(body(0, -0.5, kinematic, sized(4, 1)), rig.With(followpath.Type, func(f *followpath.FollowPath) { f.Path, f.Speed = path.ID, 1 }))
}

func TestAKinematicBodyCarriesWhatRestsOnIt(t *testing.T) {
	path, platform := shuttle(geom.Vec3{30, 40, 0})
	crate := body(0, 0.5+skin)
	l := rig.Start(t, path, platform, crate)
	l.Run(300)
	rig.Near(t, "the crate", l.At(crate), geom.Vec3{3, 4.5 + skin, 0}, 0.05)
}

func TestADynamicChildIgnoresItsMovingParent(t *testing.T) {
	hub, crate := rig.Entity("Hub", geom.Vec3{}), body(3, 0.5+skin)
	crate.Parent = hub.ID
	axle := with(rig.Entity("Axle", geom.Vec3{}), rig.With[spin.Spin](spin.Type))
	axle.Transform.Rotation[0], hub.Transform.Rotation[0], hub.Parent = 90, -90, axle.ID
	l := rig.Start(t, floor(), axle, hub, crate)
	l.Run(100)
	rig.Near(t, "its place", l.At(crate), geom.Vec3{3, 0.5 + skin, 0}, 0.005)
	rig.Near(t, "its X", l.World.Matrix(l.Slot(crate)).Axes[0], geom.Vec3{1, 0, 0}, 0.005)
}

func TestAStaticChildGoesAlongWithItsDynamicParent(t *testing.T) {
	crate, part := body(0, 0), body(0.2, 0, static)
	part.Parent = crate.ID
	l := rig.Start(t, crate, part)
	l.Run(60)
	rig.Near(t, "the part", l.At(part), geom.Vec3{0.2, -fallen(60), 0}, 1e-8)
}

func TestATweakKeepsTheVelocity(t *testing.T) {
	crate := body(0, 0, thrown(1, 0))
	l := rig.Start(t, crate)
	l.Run(30)
	l.Tweak(crate, func(e *scene.Entity) { round(scene.Get[physics.Body2D](e)); e.Transform.Scale[0] = 2 })
	l.Run(30)
	rig.Near(t, "its place", l.At(crate), geom.Vec3{1, -fallen(60), 0}, 1e-7)
}

func TestADraggedBodyHangsWhereItIsHeldAndWakesThePile(t *testing.T) {
	lower, upper := body(0, 0.5), body(0, 1.5)
	l := rig.Start(t, floor(), lower, upper)
	l.Run(180)
	l.World.WriteBack()
	tx, held := l.World.Scene.Begin(), l.Now(lower).Copy()
	held.Transform.Position = geom.Vec3{5, 20, 0}
	if err := tx.Put(l.Slot(lower), held); err != nil {
		t.Fatal(err)
	}
	l.World.Follow(l.World.Scene.Changes())
	l.Run(120)
	rig.Near(t, "the held one", l.At(lower), geom.Vec3{5, 20, 0}, 0)
	rig.Near(t, "the other", l.At(upper), geom.Vec3{0, 0.5 + skin, 0}, 0.01)
	tx.Commit()
	l.Run(60)
	rig.Near(t, "the one let go", l.At(lower), geom.Vec3{5, 20 - fallen(60), 0}, 1e-7)
}

func TestASleeperFallsWhenItsFloorGoes(t *testing.T) {
	for name, edit := range map[string]func(*scene.Entity){
		"hidden": func(e *scene.Entity) { e.Hidden = true }, "detached": func(e *scene.Entity) { e.Remove(physics.BodyType) },
		"moved": func(e *scene.Entity) { e.Transform.Position[1] = -50 }, "deleted": nil,
	} {
		ground, crate := floor(), body(0, 0.5+skin)
		l := rig.Start(t, ground, crate)
		l.Run(120)
		if edit == nil {
			l.Delete(ground)
		} else {
			l.Tweak(ground, edit)
		}
		l.Run(60)
		about(t, name, l.At(crate)[1], 0.5+skin-fallen(60), 0.01)
	}
}

func heap(n int) []*scene.Entity {
	all := []*scene.Entity{floor()}
	for i := range n {
		all = append(all, body(float64(i%50)*1.3-30+float64(i/50%3)*0.3, 1+float64(i/50)*1.2))
	}
	return all
}

func TestLevelsRunSideBySideAndAlikeOnAnyCores(t *testing.T) {
	all := heap(150)
	run := func() (sum geom.Vec3) {
		l := rig.Start(t, all...)
		l.Run(90)
		for _, e := range all {
			sum = sum.Mul(1.01).Add(l.At(e))
		}
		return sum
	}
	cores := runtime.GOMAXPROCS(1)
	want := run()
	runtime.GOMAXPROCS(4)
	defer runtime.GOMAXPROCS(cores)
	var levels sync.WaitGroup
	for range 3 {
		levels.Go(func() { rig.Near(t, "the sum of all places", run(), want, 0) })
	}
	levels.Wait()
}

type tally struct {
	debugdraw.Sink
	points, lines int
}

func (c *tally) Point(geom.Vec3, debugdraw.Style)       { c.points++ }
func (c *tally) Line(_, _ geom.Vec3, _ debugdraw.Style) { c.lines++ }

func TestTheOverlayShowsShapesAndContacts(t *testing.T) {
	l := rig.Start(t, floor(), body(0, 0.5))
	for _, want := range []tally{{}, {points: 2, lines: 4 + 4 + 2}} {
		var got tally
		l.Run(60)
		l.World.Debug.Replay(0, &got)
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		l.Outlines = true
	}
}

func TestNaNInTheSolverIsToldAndSpoilsNoEntity(t *testing.T) {
	for _, y := range []float64{0.5, 10} { // on the floor, and in the air
		wild, bystander := body(0, y, thrown(math.NaN(), 0)), body(5, 3)
		l := rig.Start(t, floor(), wild, bystander)
		l.Run(5)
		rig.Near(t, "its place", l.At(wild), geom.Vec3{0, y, 0}, 0)
		if len(l.Warnings()) != 1 {
			t.Errorf("the warnings are %q", l.Warnings())
		}
		l.Delete(wild)
		l.Run(120)
		rig.Near(t, "the bystander", l.At(bystander), geom.Vec3{5, 0.5 + skin, 0}, 0.01)
	}
}
