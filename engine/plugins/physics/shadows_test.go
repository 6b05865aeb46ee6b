package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/physics"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func lit(e *scene.Entity) *scene.Entity {
	return with(e, rig.With[component.Light2D](component.Light2DType))
}

func lamp(x, y float64) *scene.Entity { return lit(rig.Entity("Lamp", geom.Vec3{x, y, 0})) }

func wantEdges(t *testing.T, what string, l *rig.Level, light *scene.Entity, want int) {
	t.Helper()
	if got := renderable.ShadowEdges(l.World, nil, l.Slot(light), false); len(got) != want {
		t.Errorf("%s: got %d edges, want %d", what, len(got), want)
	}
}

func TestAWallShadowsWithoutPlayAndHasItsInsideOnTheLeft(t *testing.T) {
	for _, scale := range []float64{2, -2} {
		light, wall := lamp(0, 0), body(3, 0, static)
		wall.Transform.Scale[0] = scale
		s, _ := scene.Load(nil, []*scene.Entity{light, wall, body(4.5, 4.5, static)}) // within the light's square, and not its circle
		edges, area := renderable.ShadowEdges(world.New(s, asset.NewLibrary(nil)), nil, s.Slot(light.ID), false), 0.0
		for _, e := range edges {
			area += (e.From[0]*e.To[1] - e.From[1]*e.To[0]) / 2
		}
		about(t, "the area inside the edges", area, 2, 1e-9)
	}
}

func TestShadowsFollowEdits(t *testing.T) {
	light, wall := lamp(0, 0), body(3, 0, static)
	l := rig.Start(t, light, wall)
	for _, c := range []struct {
		what   string
		entity *scene.Entity
		edit   func(*scene.Entity)
		edges  int
	}{
		{"at first", wall, func(*scene.Entity) {}, 4},
		{"just out of reach", wall, func(e *scene.Entity) { e.Transform.Position[0] = 5.55 }, 0},
		{"the light comes after it", light, func(e *scene.Entity) { e.Transform.Position[0] = 0.1 }, 4},
		{"a smaller light", light, func(e *scene.Entity) { scene.Get[component.Light2D](e).Radius = 2 }, 0},
		{"a wider wall", wall, func(e *scene.Entity) { e.Transform.Scale[0] = 8 }, 4},
		{"hidden", wall, func(e *scene.Entity) { e.Hidden = true }, 0},
		{"shown", wall, func(e *scene.Entity) { e.Hidden = false }, 4},
		{"the light is inside", light, func(e *scene.Entity) { e.Transform.Position[0] = 3 }, 0},
		{"the light is above", light, func(e *scene.Entity) { e.Transform.Position[1] = 1 }, 4},
		{"it casts none", wall, func(e *scene.Entity) { scene.Get[physics.Body2D](e).Shadows = false }, 0},
		{"it casts one", wall, func(e *scene.Entity) { scene.Get[physics.Body2D](e).Shadows = true }, 4},
	} {
		l.Tweak(c.entity, c.edit)
		wantEdges(t, c.what, l, light, c.edges)
	}
	l.World.Conceal([]scene.Slot{l.Slot(wall)}, true)
	wantEdges(t, "concealed", l, light, 0)
	if len(renderable.ShadowEdges(l.World, nil, l.Slot(light), true)) != 4 {
		t.Error("a concealed wall casts nothing in the game")
	}
	l.World.Conceal([]scene.Slot{l.Slot(wall)}, false)
	l.World.Reload()
	wantEdges(t, "after a reload", l, light, 4)
	l.Delete(wall)
	wantEdges(t, "deleted", l, light, 0)
}

func TestALightIsNotShadowedByItsBearer(t *testing.T) {
	bearer, lantern := lit(body(0, 0, func(b *physics.Body2D) { b.Center[0] = 2 })), lamp(0, 2)
	lantern.Parent = bearer.ID
	l := rig.Start(t, bearer, lantern)
	wantEdges(t, "its own", l, bearer, 0)
	wantEdges(t, "its child", l, lantern, 0)
}

func TestOnlyTheNearEdgesOfTilesShadow(t *testing.T) {
	var cells []geom.Vec2
	for i := range 1000 {
		cells = append(cells, geom.Vec2{float64(i) * 20, 0})
	}
	light, level := lamp(100, 3), tiles(1, cells...)
	l := rig.Start(t, light, level)
	wantEdges(t, "at first", l, light, 4)
	l.Tweak(level, func(e *scene.Entity) { s := scene.Get[Slabs](e); s.Corners = append(s.Corners, geom.Vec2{98, 3}) })
	wantEdges(t, "with one more", l, light, 8)
	l.Tweak(level, func(e *scene.Entity) { e.Transform.Position[0] = 10 })
	wantEdges(t, "moved", l, light, 0)
}

func TestShadowsAreReadWhileAHeapFallsAndEqualFreshOnes(t *testing.T) {
	light := lamp(0, 6)
	l := rig.Start(t, append(heap(1100), light)...) // so many that the world swaps them on all cores
	sorted := func() (all []string) {
		for _, e := range renderable.ShadowEdges(l.World, nil, l.Slot(light), true) {
			all = append(all, fmt.Sprintf("%.6f", e))
		}
		slices.Sort(all)
		return all
	}
	for range 20 {
		l.Begin()
		sorted()
		if err := l.Finish(); err != nil {
			t.Fatal(err)
		}
	}
	followed := sorted()
	l.World.Reload()
	if len(followed) == 0 || !slices.Equal(followed, sorted()) {
		t.Errorf("it has followed to %d edges, and a fresh one has %d", len(followed), len(sorted()))
	}
}
