package blockout_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/world"
)

// Boxes on a lattice of half metres have many faces and edges in common, and counting cells gives their volume exactly.
func TestCarvedBoxesHoldTheCellsThatAreLeft(t *testing.T) {
	d := newDesigner(t)
	for seed := range uint64(40) {
		random, far := rand.New(rand.NewPCG(seed, 1)), 10000*float64(seed%2)
		d.ask(fmt.Sprintf("newscene s%d; shape box %v 0 0 %v 4 4; set name T", seed, far, far+4))
		left := map[[3]int]bool{}
		for i := range 512 {
			left[[3]int{i % 8, i / 8 % 8, i / 64}] = true
		}
		for range 6 {
			var from, to geom.Vec3
			for i := range from {
				from[i] = float64(random.IntN(9)-1) / 2
				to[i] = from[i] + float64(1+random.IntN(5))/2
			}
			d.ask(fmt.Sprint("shape box ", from[0]+far, from[1], from[2], to[0]+far, to[1], to[2], "; carve T"))
			for cell := range left {
				if (&geom.Box{Min: from, Max: to}).Distance(geom.Vec3{float64(cell[0]) + 0.5, float64(cell[1]) + 0.5, float64(cell[2]) + 0.5}.Mul(0.5)) == 0 {
					delete(left, cell)
				}
			}
			d.wantVolume("select T", float64(len(left))/8)
		}
	}
}

func TestAfterAnyEditsAWorldShowsWhatANewOneWould(t *testing.T) {
	d := newDesigner(t)
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 2))
		n := func(limit int) int { return random.IntN(limit) }
		d.ask(fmt.Sprint("newscene s", seed, "; add empty"))
		var lines []string
		for step := range 45 {
			x, z, other := n(4)*2, n(4)*2, fmt.Sprint("E", n(step+1))
			named := fmt.Sprint("; set name E", step)
			line := []string{
				fmt.Sprint("room ", x, z, x+2+2*n(2), z, x+4, z+4, x, z+4, " --base ", float64(n(2))*3.25, named),
				fmt.Sprint("shape box ", x, -1, z, x+3, 1+n(4), z+2, named),
				fmt.Sprint("add cone; scale 3 3 3; move ", x, 1, z, named, "; carve"),
				fmt.Sprint("add walls; move ", x, 0, z, named),
				fmt.Sprint("move ", n(5)-2, 0, n(5)-2), "rotate 0 45 0", "scale 1.5 1 1", "carve " + other, "carve", "parent " + other, "unparent",
				"delete", "duplicate", "set visible false", "set visible true", "detach Cutter", "undo", "undo; undo", "redo", "opening door", "makesolid",
				fmt.Sprint("vertex ", x, 0, z, "; move 1 0 0"), fmt.Sprint("prefab P", seed, "x", step), "select " + other, "select " + other, "select " + other,
			}[n(26)]
			if line[:4] == "undo" && step < 8 {
				continue
			}
			lines = append(lines, line)
			_ = d.Run(line) // it may be refused
			live := d.Document().World
			if step%5 != 4 {
				continue
			}
			fresh := world.New(live.Scene, live.Assets)
			for slot, e := range live.Scene.All() {
				if got, want := drawnVolume(live, slot), drawnVolume(fresh, slot); math.Abs(got-want) > 1e-3 {
					t.Fatalf("seed %d: %s shows %v m³, and in a new world %v, after %q", seed, e.Name, got, want, lines)
				} else if b, shows := blockout.Carved(live, slot); shows && !b.Closed() {
					t.Fatalf("seed %d: %s is not closed after %q", seed, e.Name, lines)
				}
			}
		}
	}
}
