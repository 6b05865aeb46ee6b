package blockout_test

import (
	"fmt"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// BenchmarkDrag times one step of a drag, without drawing, among L-shaped solids that all differ. Each cutter targets them all. The corner is of a room that shares a wall and a door.
func BenchmarkDrag(b *testing.B) {
	for _, side := range []int{10, 100} {
		d := newDesigner(b)
		for i := range side * side {
			x, z := 5*(i%side), 5*(i/side)
			d.ask(fmt.Sprint("solid ", x, z, x+4, z, x+4, z+2, x+2, z+2, x+2, z+4, x, z+4, " --height ", 2+float64(i)/10000))
		}
		d.ask("selectall; group Level; add column Cut; move 1 0.5 1; carve Level")
		d.ask("add sphere Ball; scale 2 2 2; move 11 2 1; carve Level; add box Block; move 16.5 0.5 1.5; carve Level; room 0 -9 8 -9 8 -3 0 -3; opening door; room 8 -9 14 -9 14 -3 8 -3; opening door 8 -6")
		for name, line := range map[string]string{
			"vertex": `select "Solid 12"; vertex 9 2 5`, "box": "select Block", "cylinder": "select Cut", "sphere": "select Ball", "corner": "select Room; vertex 8 0 -3",
		} {
			b.Run(fmt.Sprint(name, "/", side*side), func(b *testing.B) {
				d.ask(line)
				doc := d.Document()
				gesture := doc.Begin()
				defer gesture.Cancel()
				for step := 0; b.Loop(); step++ {
					d.must(gesture.Update(edit.Motion{Kind: scene.Move, Offset: geom.Vec3{float64(step%400) / 500, 0, float64(step%397) / 1000}}.Op()))
				}
				if first, _ := blockout.Carved(doc.World, doc.Scene.Named("Solid")[0]); len(first.Faces) < 20 {
					b.Fatal("nothing is carved")
				}
			})
		}
	}
}
