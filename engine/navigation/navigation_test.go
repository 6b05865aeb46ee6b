package navigation

import (
	"math"
	"math/rand/v2"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

type vec = geom.Vec3

func shape(primitive string, low, high vec) *scene.Entity {
	e := scene.NewEntity(primitive)
	e.Transform.Position, e.Transform.Scale = low.Add(high).Mul(0.5), high.Sub(low)
	e.Set(component.ModelType, &component.Model{Asset: asset.Primitive(primitive)})
	return e
}

func block(low, high vec) *scene.Entity { return shape("cube", low, high) }

func ground() *scene.Entity { return block(vec{-20, -1, -20}, vec{20, 0, 20}) }

func meshOf(entities ...*scene.Entity) *Mesh {
	s, _ := scene.Load(nil, entities)
	w := world.New(s, asset.NewLibrary(nil))
	return New(w, new(collision.Index).Update(w, nil), DefaultSize)
}

func TestWaysHaveTheLengthsThatGeometryGives(t *testing.T) {
	wall := func(door float64) []*scene.Entity {
		return []*scene.Entity{ground(), block(vec{-20, 0, -0.1}, vec{0.03, 3, 0.1}), block(vec{0.03 + door, 0, -0.1}, vec{20, 3, 0.1})}
	}
	for name, c := range map[string]struct {
		level          []*scene.Entity
		from, to       vec
		length, within float64 // or 0 if there is no way
	}{
		"straight":       {[]*scene.Entity{ground()}, vec{-15, 0, -9}, vec{15, 0, 7}, 34, 1e-6},
		"far out":        {[]*scene.Entity{block(vec{9980, -1, -20}, vec{10020, 0, 20})}, vec{9985, 0, -9}, vec{10015, 0, 7}, 34, 1e-6},
		"round a wall":   {[]*scene.Entity{ground(), block(vec{-4, 0, -0.1}, vec{9, 3, 0.1})}, vec{0, 0, -3}, vec{0, 0, 3}, 10.6, 0.3},
		"a door":         {wall(0.9), vec{0.5, 0, -3}, vec{0.5, 0, 3}, 6, 0.01},
		"a slit":         {wall(0.5), vec{0.3, 0, -3}, vec{0.3, 0, 3}, 0, 0},
		"a step":         {[]*scene.Entity{ground(), block(vec{-9, 0, 0}, vec{9, 0.5, 9})}, vec{0, 0, -3}, vec{0, 0.5, 3}, 6.1, 0.2},
		"a ledge":        {[]*scene.Entity{ground(), block(vec{-9, 0, 0}, vec{9, 0.6, 9})}, vec{0, 0, -3}, vec{0, 0.6, 3}, 0, 0},
		"a ramp":         {[]*scene.Entity{ground(), shape("wedge", vec{-2, 0, -4}, vec{2, 3, 0}), block(vec{-2, 0, -9}, vec{2, 3, -4})}, vec{0, 0, 2}, vec{0, 3, -6}, 9, 0.15},
		"a steep ramp":   {[]*scene.Entity{ground(), shape("wedge", vec{-2, 0, -2}, vec{2, 3, 0}), block(vec{-2, 0, -9}, vec{2, 3, -2})}, vec{0, 0, 2}, vec{0, 3, -6}, 0, 0},
		"under a beam":   {[]*scene.Entity{ground(), block(vec{-20, 1.9, -1}, vec{20, 3, 1})}, vec{0, 0, -3}, vec{0, 0, 3}, 6, 1e-6},
		"a lower beam":   {[]*scene.Entity{ground(), block(vec{-20, 1.7, -1}, vec{20, 3, 1})}, vec{0, 0, -3}, vec{0, 0, 3}, 0, 0},
		"a gap":          {[]*scene.Entity{block(vec{-9, -1, -9}, vec{9, 0, -1}), block(vec{-9, -1, 1}, vec{9, 0, 9})}, vec{0, 0, -3}, vec{0, 0, 3}, 0, 0},
		"the next floor": {[]*scene.Entity{ground(), block(vec{-9, 3, -9}, vec{9, 3.2, 9})}, vec{0, 0, -3}, vec{0, 3.2, 3}, 0, 0},
	} {
		path := meshOf(c.level...).Between(c.from, c.to)
		if path.Reached != (c.length > 0) || path.Reached && math.Abs(path.Length()-c.length) > c.within {
			t.Errorf("%s: reached %v after %g m, by %.2f", name, path.Reached, path.Length(), path.Points)
		}
	}
}

func TestInRandomLevelsEveryTileIsBuiltAndEveryWayIsClear(t *testing.T) {
	reached := 0
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 5))
		some := func(size float64) vec { return vec{r.Float64() - 0.5, 0, r.Float64() - 0.5}.Mul(size) }
		level := []*scene.Entity{block(vec{-12, -1, -12}, vec{12, 0, 12})}
		var walls []*scene.Entity
		for i := range 30 {
			low := some(20)
			e := shape([]string{"cube", "cube", "wedge", "sphere", "cylinder"}[i%5], low, low.Add(vec{0.1 + 3*r.Float64(), 0.2 + 3*r.Float64(), 0.1 + 3*r.Float64()}))
			e.Transform.Rotation[1] = 360 * r.Float64()
			level = append(level, e)
			if i%5 < 2 && e.Transform.Scale[1] > 1.5 {
				walls = append(walls, e)
			}
		}
		m := meshOf(level...)
		for range 10 {
			path := m.Between(some(22), some(22))
			if !path.Reached {
				continue
			}
			reached++
			for i := 1; i < len(path.Points); i++ {
				for share := 0.0; share <= 1; share += 0.02 {
					at := path.Points[i-1].Add(path.Points[i].Sub(path.Points[i-1]).Mul(share))
					for _, wall := range walls {
						matrix := wall.Transform.Matrix()
						into, _ := matrix.Inverse()
						p, first := into.Point(at.Add(vec{0, 1, 0})), into.Point(path.Points[0])
						if max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) < 0.5 && max(math.Abs(first[0]), math.Abs(first[2])) > 0.5 {
							t.Fatalf("seed %d: the way %.2f goes through a wall at %.2f", seed, path.Points, at)
						}
					}
				}
			}
		}
		for _, key := range m.Used() {
			if err := m.tile(key).err; err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
	}
	if reached < 250 {
		t.Errorf("only %d of 400 ways were found", reached)
	}
}
