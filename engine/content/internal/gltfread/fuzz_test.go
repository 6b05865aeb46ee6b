package gltfread

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

func soundSeeds() [][]byte {
	rich := sparse(`"bufferView":0,`, 1).textured("").view("", pixel(1)).set("images", `[{"bufferView":3}]`).
		accessor(`"type":"SCALAR","componentType":5121,"count":4`, []uint8{0, 1, 2, 1}).
		accessor(`"type":"VEC2","componentType":5123,"count":3,"bufferView":0,"byteOffset":4`, nil).
		primitive(`"attributes":{"POSITION":1,"NORMAL":0,"COLOR_0":0,"TEXCOORD_0":3},"indices":2,"material":0,"mode":5`).
		set("nodes", `[{"children":[1],"rotation":[0,0,0,1]},{"mesh":0,"scale":[1,2,3]}]`)
	return [][]byte{rich.glb(), rich.gltf(), triangle().glb()}
}

func TestChangedDigitsGiveAnErrorOrASoundModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seed := soundSeeds()[0]
	var places []int
	for i, b := range seed {
		if b >= '0' && b <= '9' {
			places = append(places, i)
		}
	}
	for range 2000 {
		data := bytes.Clone(seed)
		for range 1 + random.IntN(3) {
			data[places[random.IntN(len(places))]] = '0' + byte(random.IntN(10))
		}
		readAnything(t, data)
	}
}

func FuzzModel(f *testing.F) {
	for _, data := range soundSeeds() {
		f.Add(data)
	}
	for _, c := range damages() {
		f.Add(c.data)
	}
	f.Fuzz(readAnything)
}

func readAnything(t *testing.T, data []byte) {
	if model, _, _, err := Model(files{"m": data}.fs(), "m"); err == nil {
		checkPromises(t, model)
	}
}

// checkPromises holds a model to what the comments of packages asset and mesh say.
func checkPromises(t *testing.T, model *asset.Model) {
	t.Helper()
	keys := map[string]bool{"": true}
	for _, shape := range model.Shapes {
		if keys[shape.Key] || strings.HasPrefix(shape.Key, "scene:") {
			t.Fatalf("key %q", shape.Key)
		}
		keys[shape.Key] = true
		for _, s := range shape.Surfaces {
			m := s.Mesh
			if len(m.Indices) == 0 || len(m.Indices)%m.Mode.Corners() != 0 || s.Material == nil || m.Mode == mesh.Triangles && m.Normals == nil {
				t.Fatalf("surface %+v", s)
			}
			for _, n := range []int{len(m.Normals), len(m.Tangents), len(m.Colors), len(m.UVs[0]), len(m.UVs[1])} {
				if n != 0 && n != len(m.Positions) {
					t.Fatalf("%d values for %d vertices", n, len(m.Positions))
				}
			}
			for _, n := range m.Normals {
				if !(math.Abs(geom.Wide(n).Len()-1) < 1e-5) {
					t.Fatalf("normal %v", n)
				}
			}
			for i := range m.Indices {
				if m.Bounds.Distance(m.Corner(i)) != 0 {
					t.Fatalf("%v is outside %v", m.Corner(i), m.Bounds)
				}
			}
		}
	}
	if len(model.Scenes) == 0 {
		t.Fatal("no scene")
	}
}
