//go:build cgo

package benchmark

import (
	"fmt"
	"testing"
)

// BenchmarkPrefab changes one field of 10,000 lights: through the prefab of ten entities that has them, and as plain entities.
func BenchmarkPrefab(b *testing.B) {
	for _, way := range []string{"instances", "entities"} {
		b.Run(way, func(b *testing.B) {
			c := level{"flat", 1000}.open(b)
			c.run("newscene torches; add cube Torch; add pointlight Flame; parent Torch")
			for range 8 {
				c.run("add cube; parent Torch")
			}
			c.run("select Torch; prefab Torch; array 9999 2 0 0")
			if way == "instances" {
				c.run("editprefab Torch; select Flame")
			} else {
				c.run("select Torch; unpack; select Flame")
			}
			for i := 1; b.Loop(); i++ {
				c.run(fmt.Sprint("set Light.range ", i))
			}
		})
	}
}
