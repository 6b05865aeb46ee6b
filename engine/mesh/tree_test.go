package mesh

import (
	"math/rand/v2"
	"testing"

	"plinth/engine/geom"
)

func TestATreeFindsEachFaceThatTouchesABoxAndFewOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	somewhere := func() geom.Vec3 { return geom.Vec3{random.Float64(), random.Float64(), random.Float64()} }
	for _, faces := range []int{500, ManyFaces + 3} {
		m := new(Mesh)
		for range faces {
			at := somewhere().Mul(100)
			for range 3 {
				m.Positions, m.Indices = append(m.Positions, geom.Narrow(at.Add(somewhere()))), append(m.Indices, uint32(len(m.Indices)))
			}
		}
		m.Measure()
		tree := NewTree(m)
		for range 20 {
			at, found := somewhere().Mul(90), map[int32]bool{}
			b := geom.Box{Min: at, Max: at.Add(geom.Vec3{10, 10, 10})}
			tree.Box(&b, func(face int32) bool {
				found[face] = true
				return true
			})
			for face := range faces {
				if p := m.Corner(3 * face); b.Holds(geom.Box{Min: p, Max: p}) && !found[int32(face)] {
					t.Fatalf("face %d of %d is not found", face, faces)
				}
			}
			if len(found) > faces/40 {
				t.Fatalf("a thousandth of the space gives %d of %d faces", len(found), faces)
			}
		}
	}
}
