package gltfread

import (
	"fmt"
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

func TestEveryComponentTypeDecodes(t *testing.T) {
	for _, c := range []struct {
		component       int
		values          any
		raw, normalized [3]float32
	}{
		{5120, []int8{-128, 0, 127}, [3]float32{-128, 0, 127}, [3]float32{-1, 0, 1}},
		{5121, []uint8{0, 51, 255}, [3]float32{0, 51, 255}, [3]float32{0, 0.2, 1}},
		{5122, []int16{-32767, 0, 32767}, [3]float32{-32767, 0, 32767}, [3]float32{-1, 0, 1}},
		{5123, []uint16{0, 13107, 65535}, [3]float32{0, 13107, 65535}, [3]float32{0, 0.2, 1}},
		{5125, []uint32{0, 1 << 31, 0}, [3]float32{0, 1 << 31, 0}, [3]float32{0, 0.5, 0}},
		{5126, []float32{-2.5, 0, 7}, [3]float32{-2.5, 0, 7}, [3]float32{-2.5, 0, 7}},
	} {
		for normalized, want := range map[bool][3]float32{false: c.raw, true: c.normalized} {
			f := triangle().set("extensionsRequired", `["KHR_mesh_quantization"]`).primitive(`"attributes":{"POSITION":1},"mode":0`).
				accessor(fmt.Sprintf(`"type":"VEC3","count":1.0,"componentType":%d,"normalized":%v`, c.component, normalized), c.values)
			equal(t, f.mesh(t).Positions[0], want)
		}
	}
}

func TestStridedAccessorMayEndWithItsLastElement(t *testing.T) {
	f := triangle().view(`"byteStride":8,`, []uint8{9, 1, 2, 3, 9, 9, 9, 9, 9, 4, 5, 6}).
		accessor(`"type":"VEC3","componentType":5121,"count":2,"bufferView":1,"byteOffset":1`, nil).
		primitive(`"attributes":{"POSITION":1},"mode":1`)
	equal(t, f.mesh(t).Positions, [][3]float32{{1, 2, 3}, {4, 5, 6}})
}

func sparse(base string, index uint16) *fixture {
	return triangle().view("", []uint16{index}).view("", []float32{7, 8, 9}).primitive(`"attributes":{"POSITION":1},"mode":0`).
		accessor(base+`"type":"VEC3","componentType":5126,"count":3,
			"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":2}}`, nil)
}

func TestSparseValuesOverlayDataOrZeros(t *testing.T) {
	equal(t, sparse(`"bufferView":0,`, 2).mesh(t).Positions, [][3]float32{{}, {1, 0, 0}, {7, 8, 9}})
	equal(t, sparse("", 2).mesh(t).Positions, [][3]float32{{}, {}, {7, 8, 9}})
}

func TestModesBecomeLists(t *testing.T) {
	for mode, want := range []struct {
		mode    mesh.Mode
		indices []uint32
	}{
		{mesh.Points, []uint32{0, 1, 2, 3, 4}},
		{mesh.Lines, []uint32{0, 1, 2, 3}},
		{mesh.Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
		{mesh.Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4}},
		{mesh.Triangles, []uint32{0, 1, 2}},
		{mesh.Triangles, []uint32{0, 1, 2, 1, 3, 2, 2, 3, 4}},
		{mesh.Triangles, []uint32{1, 2, 0, 2, 3, 0, 3, 4, 0}},
	} {
		for _, indices := range []string{"", `,"indices":2`} {
			m := triangle().accessor(`"type":"VEC3","componentType":5126,"count":5`, nil).
				accessor(`"type":"SCALAR","componentType":5121,"count":5`, []uint8{0, 1, 2, 3, 4}).
				primitive(fmt.Sprintf(`"attributes":{"POSITION":1,"NORMAL":1},"mode":%d%s`, mode, indices)).mesh(t)
			equal(t, m.Mode, want.mode)
			equal(t, m.Indices, want.indices)
		}
	}
}

func TestMissingNormalsAreFlatAndBoundsAreMeasured(t *testing.T) {
	m := triangle().
		accessor(`"type":"VEC3","componentType":5121,"count":5,"min":[0,0,0],"max":[7,7,7]`, []uint8{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 9, 9, 9}).
		accessor(`"type":"SCALAR","componentType":5125,"count":9`, []uint32{0, 1, 2, 0, 2, 3, 1, 1, 1}).
		accessor(`"type":"VEC2","componentType":5121,"count":5`, []uint8{0, 0, 1, 0, 2, 0, 3, 0, 4, 0}).
		primitive(`"attributes":{"POSITION":1,"TEXCOORD_0":3},"indices":2`).mesh(t)
	equal(t, m.Bounds, geom.Box{Max: geom.Vec3{1, 1, 1}})
	for i, source := range []float32{0, 1, 2, 0, 2, 3, 1, 1, 1} {
		equal(t, m.Normals[m.Indices[i]], [][3]float32{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}[i/3])
		equal(t, m.UVs[0][m.Indices[i]], [2]float32{source, 0})
	}
}

func TestNormalsAndTangentsEndUpUnit(t *testing.T) {
	nan := float32(math.NaN())
	m := triangle().accessor(`"type":"VEC3","componentType":5126,"count":3`, []float32{5, 0, 0, 0, 0, 0, nan, 0, 0}).
		accessor(`"type":"VEC4","componentType":5126,"count":3`, []float32{0, 2, 0, -1, 1, 0, 0, 1, nan, 0, 0, nan}).
		primitive(`"attributes":{"POSITION":0,"NORMAL":1,"TANGENT":2}`).mesh(t)
	equal(t, m.Normals, [][3]float32{{1, 0, 0}, {0, 0, 1}, {0, 0, 1}})
	equal(t, m.Tangents, [][4]float32{{0, 1, 0, -1}, {1, 0, 0, 1}, {1, 0, 0, 1}})
}

func TestVertexColoursWithoutAlphaAreOpaque(t *testing.T) {
	for kind, want := range map[string][4]float32{"VEC3": {1, 0.2, 0, 1}, "VEC4": {1, 0.2, 0, 0.4}} {
		m := triangle().accessor(`"type":"`+kind+`","componentType":5121,"normalized":true,"count":3`, []uint8{255, 51, 0, 102, 11: 0}).
			primitive(`"attributes":{"POSITION":0,"COLOR_0":1}`).mesh(t)
		equal(t, m.Colors[0], want)
	}
}

func TestTheTexturesUVSetGetsASlot(t *testing.T) {
	for set := range 3 {
		f := triangle().textured(dataURI(pixel(1))).
			set("materials", fmt.Sprintf(`[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"texCoord":%d}}}]`, set)).
			primitive(`"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2,"TEXCOORD_2":3},"material":0`)
		for i := range uint8(3) {
			f.accessor(`"type":"VEC2","componentType":5121,"count":3`, []uint8{i, 5: 0})
		}
		s := firstSurface(f.model(t))
		equal(t, s.Mesh.UVs[s.Material.UVSet][0][0], float32(set))
	}
}

func TestEqualPrimitivesShareMeshAndMaterial(t *testing.T) {
	const one = `{"primitives":[{"attributes":{"POSITION":0},"material":0}]}`
	m := triangle().set("materials", "[{}]").set("meshes", "["+one+","+one+"]").model(t)
	if m.Shapes[0].Surfaces[0] != m.Shapes[1].Surfaces[0] {
		t.Error("the surfaces are copies")
	}
}

func TestPrimitiveWithoutPositionsIsLeftOut(t *testing.T) {
	m, _, warnings := files{"m": triangle().primitive(`"attributes":{}`).gltf()}.read(t, "m")
	equal(t, len(m.Shapes[0].Surfaces), 0)
	mentions(t, fmt.Sprint(warnings), "nothing to draw")
}
