package gltfread

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

func TestTransformsScaleThenTurnThenMove(t *testing.T) {
	m := triangle().set("nodes", `[{"translation":[10,0,0],"rotation":[0,1,0,1],"scale":[2,1,1]},
		{"matrix":[0,0,-2,0, 0,1,0,0, 1,0,0,0, 10,0,0,1]}, {"scale":[0,0,0]}]`).model(t)
	for i, want := range []geom.Vec3{{10, 0, -2}, {10, 0, -2}, {}} {
		equal(t, m.Nodes[i].Matrix.Point(geom.Axis(0)), want)
	}
}

func TestDefaultSceneComesFirstAndKeysDiffer(t *testing.T) {
	m := triangle().set("nodes", "[{},{}]").set("scene", "2").set("scenes", `[{"nodes":[0]},{"nodes":[0,1]},{"name":"Night","nodes":[1]}]`).model(t)
	equal(t, m.Scenes, []asset.Scene{{Key: "Night", Roots: []int{1}}, {Key: "Scene", Roots: []int{0}}, {Key: "Scene#2", Roots: []int{0, 1}}})
}

func TestFilesWithoutScenesOrNodesStillShow(t *testing.T) {
	f := triangle().set("scenes", "").set("nodes", `[{},{"children":[0]},{}]`)
	equal(t, f.model(t).Scenes[0].Roots, []int{1, 2})
	m := f.set("nodes", "").model(t)
	if len(m.Scenes[0].Roots) != 1 || m.Nodes[0].Shape != &m.Shapes[0] {
		t.Errorf("got %+v", m)
	}
}

func TestLightsCamerasAndTheNamesOfTheirNodes(t *testing.T) {
	light := func(i int) string { return fmt.Sprintf(`{"extensions":{"KHR_lights_punctual":{"light":%d}}},`, i) }
	m := triangle().set("meshes", `[{"name":"Door"}]`).
		set("extensions", `{"KHR_lights_punctual":{"lights":[{"type":"directional","intensity":`+fmt.Sprint(asset.Lux(1))+`},
			{"type":"spot","color":[1,0,0],"intensity":`+fmt.Sprint(asset.Candela(4, 9))+`,"range":9,"spot":{"innerConeAngle":`+fmt.Sprint(math.Pi/6)+`}}]}}`).
		set("cameras", `[{"type":"perspective","perspective":{"yfov":`+fmt.Sprint(math.Pi/3)+`,"znear":1}},
			{"type":"orthographic","orthographic":{"xmag":1,"ymag":3,"znear":0,"zfar":8}}]`).
		set("nodes", "["+light(0)+light(1)+`{"camera":0},{"camera":1,"name":"Top"},{"mesh":0,"name":" "},{}]`).model(t)
	equal(t, *m.Nodes[0].Light, asset.Light{Kind: "sun", Color: geom.RGB(0xffffff), Intensity: 1})
	equal(t, *m.Nodes[1].Light, asset.Light{Kind: "spot", Color: geom.RGB(0xff0000), Intensity: 4, Range: 9, Inner: 30, Outer: 45})
	equal(t, *m.Nodes[2].Camera, asset.Camera{FOV: 60, Near: 1})
	equal(t, *m.Nodes[3].Camera, asset.Camera{Ortho: 6, Far: 8})
	for i, want := range []string{"Sun", "Spot light", "Camera", "Top", "Door", "Node"} {
		equal(t, m.Nodes[i].Name, want)
	}
}

func TestShapeKeysComeFromNames(t *testing.T) {
	cases := [][3]string{ // mesh, node, key
		{"Wall", "Left", "Wall"},
		{"", "Door", "Door"},
		{"", "", "mesh"},
		{"", "", "mesh#3"},
		{"mesh#2", "", "mesh#2"},
		{"Cube", "A", "Cube/A"},
		{"Cube", "B", "Cube/B"},
		{"Cube", "B", "Cube/B#2"},
		{"scene:1", "", "mesh:scene:1"},
	}
	var meshes, nodes []string
	for i, c := range cases {
		meshes, nodes = append(meshes, fmt.Sprintf(`{"name":%q}`, c[0])), append(nodes, fmt.Sprintf(`{"name":%q,"mesh":%d}`, c[1], i))
	}
	m := triangle().set("meshes", "["+strings.Join(meshes, ",")+"]").set("nodes", "["+strings.Join(nodes, ",")+"]").model(t)
	for i, c := range cases {
		equal(t, m.Shapes[i].Key, c[2])
	}
}

func TestAChainOfAMillionNodesLoads(t *testing.T) {
	const count = 1_000_000
	nodes := []byte("[")
	for i := 1; i < count; i++ {
		nodes = fmt.Appendf(nodes, `{"children":[%d]},`, i)
	}
	equal(t, len(triangle().set("nodes", string(nodes)+`{"mesh":0}]`).model(t).Nodes), count)
}

func TestANodeThatIsListedTwiceOrBesideItsParentShowsOnce(t *testing.T) {
	for _, listed := range []string{"0,0", "1,0", "0,1"} {
		m := triangle().set("nodes", `[{"children":[1]},{"mesh":0}]`).set("scenes", `[{"nodes":[`+listed+`]}]`).model(t)
		if submeshes, _ := m.Submeshes(""); len(submeshes) != 1 {
			t.Errorf("with the nodes %s it shows %d times", listed, len(submeshes))
		}
	}
}
