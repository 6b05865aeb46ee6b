package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"plinth/engine/geom"
)

// Constants of the glTF 2.0 specification.
const (
	unsignedByte  = 5121
	unsignedShort = 5123
	float         = 5126
	vertexBuffer  = 34962
	indexBuffer   = 34963
	unlit         = "KHR_materials_unlit"
)

type object = map[string]any

type glbWriter struct {
	data                                    []byte
	views, accessors, materials, primitives []object
}

// encodeGLB writes no normals: glTF then shades flat, and faces can share their vertices.
func encodeGLB(m *model) ([]byte, error) {
	if count := len(m.matte.vertices) + len(m.glow.vertices) + len(m.veil.vertices); count >= math.MaxUint16 {
		return nil, fmt.Errorf("%d vertices are too many for 16-bit indices", count)
	}
	var w glbWriter
	w.surface(&m.matte, object{"name": "matte"})
	w.surface(&m.glow, object{"name": "glow", "extensions": object{unlit: object{}}})
	w.surface(&m.veil, object{"name": "veil", "extensions": object{unlit: object{}}, "alphaMode": "BLEND"})
	document := object{
		"asset":     object{"version": "2.0", "generator": "Plinth samplekit"},
		"scene":     0,
		"scenes":    []object{{"name": m.name, "nodes": []int{0}}},
		"nodes":     []object{{"name": m.name, "mesh": 0}},
		"meshes":    []object{{"name": m.name, "primitives": w.primitives}},
		"materials": w.materials,
	}
	if m.joints != nil {
		w.rig(m, document)
	}
	document["accessors"], document["bufferViews"], document["buffers"] = w.accessors, w.views, []object{{"byteLength": len(w.data)}}
	if len(m.glow.triangles)+len(m.veil.triangles) > 0 {
		document["extensionsUsed"] = []string{unlit}
	}
	text, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	text = padded(text, ' ')
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat(
		[]byte("glTF"), word(2), word(28+len(text)+len(w.data)),
		word(len(text)), []byte("JSON"), text,
		word(len(w.data)), []byte("BIN\x00"), w.data), nil
}

func (w *glbWriter) surface(s *surface, material object) {
	if len(s.triangles) == 0 {
		return
	}
	var positions, colors, indices []byte
	bounds := geom.EmptyBox()
	for _, v := range s.vertices {
		var stored [3]float32
		for axis := range 3 {
			stored[axis] = float32(geom.Snap(v.position[axis], 1e-4))
			positions = binary.LittleEndian.AppendUint32(positions, math.Float32bits(stored[axis]))
			colors = append(colors, toByte(math.Pow(max(v.color[axis], 0), 2.2)))
		}
		colors = append(colors, toByte(v.alpha))
		bounds.Add(geom.Wide(stored))
	}
	for _, triangle := range s.triangles {
		for _, i := range triangle {
			indices = binary.LittleEndian.AppendUint16(indices, uint16(i))
		}
	}
	count := len(s.vertices)
	w.primitives = append(w.primitives, object{
		"material": len(w.materials),
		"attributes": object{
			"POSITION": w.accessor(positions, vertexBuffer,
				object{"type": "VEC3", "componentType": float, "count": count, "min": bounds.Min, "max": bounds.Max}),
			"COLOR_0": w.accessor(colors, vertexBuffer,
				object{"type": "VEC4", "componentType": unsignedByte, "count": count, "normalized": true}),
		},
		"indices": w.accessor(indices, indexBuffer,
			object{"type": "SCALAR", "componentType": unsignedShort, "count": 3 * len(s.triangles)}),
	})
	material["pbrMetallicRoughness"] = object{"metallicFactor": 0, "roughnessFactor": 0.9}
	w.materials = append(w.materials, material)
}

// accessor stores data in a buffer view of its own, and returns the accessor's index.
func (w *glbWriter) accessor(data []byte, target int, accessor object) int {
	accessor["bufferView"] = len(w.views)
	view := object{"buffer": 0, "byteOffset": len(w.data), "byteLength": len(data)}
	w.views = append(w.views, view)
	if target != 0 {
		view["target"] = target
	}
	w.data = padded(append(w.data, data...), 0)
	w.accessors = append(w.accessors, accessor)
	return len(w.accessors) - 1
}

func padded(data []byte, fill byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, fill)
	}
	return data
}

func toByte(x float64) byte { return byte(math.Round(255 * min(x, 1))) }
