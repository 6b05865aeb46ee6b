package gltfread

import (
	"bytes"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

type damage struct {
	cause string
	data  []byte
}

func damages() []damage {
	with := func(key, value string) []byte { return triangle().set(key, value).gltf() }
	as := func(primitive, accessor string, values any) []byte {
		return triangle().accessor(accessor, values).primitive(primitive).gltf()
	}
	const position, indexed = `"attributes":{"POSITION":1}`, `"attributes":{"POSITION":0},"indices":1`
	const vec3 = `"type":"VEC3","componentType":5126,`
	return []damage{
		{"empty", nil},
		{"git lfs pull", []byte(lfsPointer)},
		{"git lfs pull", triangle().text("pointer.bin")},
		{"UTF-16", []byte("\xff\xfe{\x00")},
		{"line 3: not valid JSON", []byte("{\n\n]")},
		{"line 2: the file holds git's conflict", []byte("{\n<<<<<<< HEAD\n")},
		{"truncated", triangle().gltf()[:50]},
		{"truncated", triangle().glb()[:50]},
		{"truncated", triangle().text(dataURI([]byte{1}))},
		{"not a glTF", []byte("[]")},
		{"asset.version", []byte("{}")},
		{"glTF 1.0", []byte(`{"accessors":{"a":{}},"asset":{"version":"1.0"}}`)},
		{"glTF 1.0", bytes.Replace(triangle().glb(), []byte("glTF\x02"), []byte("glTF\x01"), 1)},
		{"glTF 2.1", with("asset", `{"version":"2.1","minVersion":"2.1"}`)},
		{"KHR_draco_mesh_compression", with("extensionsRequired", `["KHR_draco_mesh_compression"]`)},
		{`"gone.bin": the file is missing`, triangle().text("gone.bin")},
		{"no uri", triangle().text("")},
		{"base64", triangle().text("data:;base64,!!")},
		{"buffer 1 does not exist", with("bufferViews", `[{"buffer":1}]`)},
		{"ends at byte 37", with("bufferViews", `[{"byteOffset":1,"byteLength":36}]`)},
		{"stride 4", with("bufferViews", `[{"byteStride":4,"byteLength":36}]`)},
		{"buffer view 9 does not exist", as(position, vec3+`"count":3,"bufferView":9`, nil)},
		{"count of 2000000000", as(position, vec3+`"count":2000000000,"bufferView":0`, nil)},
		{"limit", as(position, vec3+`"count":2000000000`, nil)},
		{"limit", as(position, vec3+`"count":1e18`, nil)},
		{"component type 7", as(position, `"type":"VEC3","componentType":7`, nil)},
		{"not VEC3", as(position, `"type":"MAT4","componentType":5126,"count":3`, nil)},
		{"vertex 1 is NaN", as(position, vec3+`"count":3`, []float32{4: float32(math.NaN()), 8: 0})},
		{"infinite", as(position, vec3+`"count":3`, []float32{8: float32(math.Inf(1))})},
		{"NORMAL has 2", as(`"attributes":{"POSITION":0,"NORMAL":1}`, vec3+`"count":2`, nil)},
		{"index 3 is out of range", as(indexed, `"type":"SCALAR","componentType":5121,"count":3`, []uint8{0, 1, 3})},
		{"not unsigned", as(indexed, `"type":"SCALAR","componentType":5126,"count":3`, nil)},
		{"sparse index 3", sparse("", 3).gltf()},
		{"accessor 1 does not exist", triangle().primitive(position).gltf()},
		{"material 0 does not exist", triangle().primitive(`"material":0`).gltf()},
		{"mode 7", triangle().primitive(`"attributes":{"POSITION":0},"mode":7`).gltf()},
		{"texture 0 does not exist", with("materials", `[{"normalTexture":{"index":0}}]`)},
		{"image 0 does not exist", with("textures", `[{"source":0}]`)},
		{"sampler 0 does not exist", with("textures", `[{"sampler":0}]`)},
		{"mesh 1 does not exist", with("nodes", `[{"mesh":1}]`)},
		{"line 6: /nodes/0/mesh: -1", with("nodes", `[{"mesh":-1}]`)},
		{"line 6: /nodes/0/scale", with("nodes", `[{"scale":[1,1e999,1]}]`)},
		{"camera 0 does not exist", with("nodes", `[{"camera":0}]`)},
		{"node 1 does not exist", with("nodes", `[{"children":[1]}]`)},
		{"cycle", with("nodes", `[{"children":[0]}]`)},
		{"cycle", with("nodes", `[{"children":[1]},{"children":[2]},{"children":[1]}]`)},
		{"cycle", with("nodes", `[{},{},{"children":[1,3]},{"children":[2]}]`)},
		{"two parents", with("nodes", `[{"children":[2]},{"children":[2]},{}]`)},
		{"transform of node 1", with("nodes", `[{"scale":[1e30,1,1],"children":[1]},{"scale":[1e30,1,1]}]`)},
		{"scene 1 does not exist", with("scene", "1")},
		{"node 1 does not exist", with("scenes", `[{"nodes":[1]}]`)},
	}
}

func TestDamageIsNamedAndCostsLittleMemory(t *testing.T) {
	for _, c := range damages() {
		t.Run(c.cause, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, _, _, err := Model(files{"kit/m.gltf": c.data, "kit/pointer.bin": []byte(lfsPointer)}.fs(), "kit/m.gltf")
			runtime.ReadMemStats(&after)
			if err == nil {
				t.Fatal("no error")
			}
			mentions(t, err.Error(), "kit/m.gltf: ", c.cause)
			if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
				t.Errorf("allocated %d bytes", used)
			}
		})
	}
}

func TestListsStopAtTheLimit(t *testing.T) {
	err := json.Unmarshal([]byte("["+strings.Repeat("0,", maxEntries)+"0]"), new(list[whole]))
	if err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, data := range [][]byte{triangle().glb(), triangle().gltf()} {
		for n := range data {
			if _, _, _, err := Model(files{"m": data[:n]}.fs(), "m"); err == nil {
				t.Fatalf("read %d of %d bytes", n, len(data))
			}
		}
	}
}
