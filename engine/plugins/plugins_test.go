package plugins

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/collider"
	"plinth/engine/plugins/followpath"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/lookat"
	"plinth/engine/plugins/spin"
	"plinth/engine/plugins/trigger"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
)

// crowd is the same for the same arguments: nested entities with several components each, which link to each other.
func crowd(n int, actions bool) (all []*scene.Entity) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(size float64) geom.Vec3 {
		return geom.Vec3{random.Float64() - 0.5, random.Float64() / 20, random.Float64() - 0.5}.Mul(size)
	}
	anyone := func() scene.ID { return scene.ID(1 + random.IntN(n)) }
	for i := range n {
		at := some(100)
		e := rig.Shape("cube", at, at.Add(geom.Vec3{1, 1, 1}))
		e.ID, e.Name = scene.ID(i+1), fmt.Sprint("E", i)
		if i > 0 && random.IntN(3) == 0 {
			e.Parent, e.Transform.Position = scene.ID(1+random.IntN(i)), some(5)
		}
		zone := &trigger.Trigger{Size: geom.Vec3{9, 9, 9}, Enabled: true, By: anyone() * scene.ID(random.IntN(2))}
		if actions {
			zone.Enter = []action.Action{{Do: action.Set, Target: 1 + anyone()%50, Field: "Transform.scale.y", Value: fmt.Sprint(1 + random.Float64())}}
			zone.Leave = []action.Action{{Do: action.Hide, Target: anyone()}, {Do: action.Show, Target: anyone()}}
		}
		for _, c := range []struct {
			oneIn int
			scene.Component
		}{
			{2, scene.Component{Type: spin.Type, Data: &spin.Spin{Speed: 100 * random.Float64()}}},
			{2, scene.Component{Type: component.PathType, Data: &component.Path{Points: []geom.Vec3{some(9), some(9), some(9)}}}},
			{3, scene.Component{Type: followpath.Type, Data: &followpath.FollowPath{Path: anyone(), Speed: 9, End: followpath.Bounce, Face: true}}},
			{3, scene.Component{Type: lookat.Type, Data: &lookat.LookAt{Target: anyone() * scene.ID(random.IntN(2))}}},
			{4, scene.Component{Type: trigger.Type, Data: zone}},
			{4, rig.With[collider.Collider](collider.Type)},
			{n / 4, rig.With[walker.Walker](walker.Type)},
		} {
			if random.IntN(c.oneIn) == 0 {
				e.Set(c.Type, c.Data)
			}
		}
		all = append(all, e)
	}
	floor := rig.Shape("cube", geom.Vec3{-200, -1, -200}, geom.Vec3{200, 0, 200})
	floor.ID = scene.ID(n + 1)
	return append(all, floor)
}

func TestAnyNumberOfCoresGivesTheSameBytes(t *testing.T) {
	var want []byte
	for _, cores := range []int{1, 2, 7} {
		level := crowd(5000, true)
		l := rig.Start(t, level...)
		l.Tasks.Cores = cores
		l.Hold(10, "forward", "turnLeft")
		l.Delete(level[7])
		l.Hold(10, "jump", "right")
		got := fmt.Append(nil, l.Warnings())
		for slot, e := range l.World.Scene.All() {
			got = fmt.Append(got, e.Hidden, *l.World.Local(slot), *l.World.Matrix(slot))
		}
		if want == nil {
			want = got
		} else if !bytes.Equal(got, want) {
			t.Errorf("%d cores differ from one", cores)
		}
	}
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	for _, n := range []int{300, 2500} { // few moves, and many
		l := rig.Start(t, crowd(n, false)...)
		l.Tasks.Cores = 2
		l.Input.Force("forward", 1)
		l.Input.Force("turnLeft", 1)
		l.Run(40)
		if got := testing.AllocsPerRun(30, func() { l.Run(1); l.View(geom.Vec2{16, 9}) }); got != 0 {
			t.Errorf("with %d entities a step allocates %g times", n, got)
		}
	}
}
