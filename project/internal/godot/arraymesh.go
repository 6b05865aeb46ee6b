package godot

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/project/internal/godot/tscn"
)

// The bits of a surface's format, as in Godot's Mesh.ArrayFormat. Its layout is that of 4.2 and later.
const (
	hasPositions, hasNormals, hasTangents, hasColors, hasUVs, hasSecondUVs = 1, 2, 4, 8, 16, 32
	hasBones, hasWeights, hasIndices, secondLayout                         = 1 << 10, 1 << 11, 1 << 12, 1 << 35
)

var primitives = map[mesh.Mode]int{mesh.Points: 0, mesh.Lines: 1, mesh.Triangles: 3}

// arraySurface returns one of an ArrayMesh's, for the caller's own compact mesh. Its morphs are those of the whole ArrayMesh.
func arraySurface(m *mesh.Mesh, uvs uvMapping, skinned bool, morphs int) tscn.Value {
	m.Measure()
	format := hasPositions | hasIndices | secondLayout
	if m.Mode == mesh.Triangles {
		format |= hasNormals | hasTangents
		if m.Normals == nil { // as with tiles, which are unlit
			m.Normals = slices.Repeat([][3]float32{{0, 0, 1}}, len(m.Positions))
		}
	}
	entries := []tscn.Entry{{Key: "aabb", Value: tscn.AABB(m.Bounds)}}
	add := func(key string, v tscn.Value) { entries = append(entries, tscn.Entry{Key: key, Value: v}) }
	if data, bits := attributeData(m, uvs); bits != 0 {
		format |= bits
		add("attribute_data", tscn.Bytes(data))
	}
	if morphs > 0 {
		var data []byte
		for _, morph := range append(m.Morphs, make([]mesh.Morph, morphs)...)[:morphs] {
			data = append(data, vertexData(m, morph)...)
		}
		add("blend_shapes", tscn.Bytes(data))
	}
	if skinned {
		format |= hasBones | hasWeights
		var boxes []tscn.Value
		for _, box := range m.JointBounds {
			boxes = append(boxes, tscn.AABB(box))
		}
		add("bone_aabbs", tscn.Array(boxes...))
		add("skin_data", tscn.Bytes(skinData(m)))
	}
	add("format", tscn.Int(format))
	add("index_count", tscn.Int(len(m.Indices)))
	add("index_data", tscn.Bytes(indexData(m)))
	add("primitive", tscn.Int(primitives[m.Mode]))
	add("vertex_count", tscn.Int(len(m.Positions)))
	add("vertex_data", tscn.Bytes(vertexData(m, mesh.Morph{})))
	return tscn.Dictionary(entries...)
}

func appendFloats(b []byte, numbers ...float32) []byte {
	for _, x := range numbers {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(x))
	}
	return b
}

// appendUnit takes numbers from 0 to 1.
func appendUnit(b []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		b = binary.LittleEndian.AppendUint16(b, uint16(min(max(x, 0), 1)*math.MaxUint16+0.5))
	}
	return b
}

// vertexData has all positions, and then each normal with its tangent.
func vertexData(m *mesh.Mesh, morph mesh.Morph) (data []byte) {
	morphed := func(own, added [][3]float32, i int) geom.Vec3 {
		if added == nil {
			return geom.Wide(own[i])
		}
		return geom.Wide(own[i]).Add(geom.Wide(added[i]))
	}
	for i := range m.Positions {
		p := geom.Narrow(morphed(m.Positions, morph.Positions, i))
		data = appendFloats(data, p[:]...)
	}
	for i := 0; i < len(m.Positions) && m.Mode == mesh.Triangles; i++ {
		normal := geom.Unit(morphed(m.Normals, morph.Normals, i))
		tangent, _ := geom.Perpendiculars(cmp.Or(normal, geom.Axis(1)))
		side := float32(1)
		if m.Tangents != nil {
			tangent, side = geom.Wide([3]float32(m.Tangents[i][:3])), m.Tangents[i][3]
		}
		n, t := octahedral(normal), octahedral(tangent)
		t[1] = 0.5 + math.Copysign(max(t[1], 1.0/math.MaxInt16)/2, float64(side))
		if t[0] == 0 && t[1] == 1 { // Godot takes that for a compressed tangent, and this is the same direction
			t[0] = 1
		}
		data = appendUnit(data, n[0], n[1], t[0], t[1])
	}
	return data
}

// octahedral maps a direction into the unit square.
func octahedral(d geom.Vec3) geom.Vec2 {
	d = d.Mul(1 / cmp.Or(math.Abs(d[0])+math.Abs(d[1])+math.Abs(d[2]), 1))
	if d[2] < 0 {
		d[0], d[1] = math.Copysign(1-math.Abs(d[1]), d[0]), math.Copysign(1-math.Abs(d[0]), d[1])
	}
	return geom.Vec2{d[0]/2 + 0.5, d[1]/2 + 0.5}
}

func attributeData(m *mesh.Mesh, uvs uvMapping) (data []byte, format int) {
	first, second := m.UVs[uvs.set], m.UVs[1]
	for i := range m.Positions {
		if m.Colors != nil {
			format |= hasColors
			c := m.Colors[i] // as sRGB, which alone all of Godot's renderers show alike
			color := geom.Linear(float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3]))
			data = append(data, color[:]...)
		}
		if first != nil {
			format |= hasUVs
			for _, row := range uvs.rows {
				data = appendFloats(data, row[0]*first[i][0]+row[1]*first[i][1]+row[2])
			}
		}
		if second != nil {
			format |= hasSecondUVs
			data = appendFloats(data, second[i][:]...)
		}
	}
	return data, format
}

func skinData(m *mesh.Mesh) (data []byte) {
	for i, weights := range m.Weights {
		for _, joint := range m.Joints[i] {
			data = binary.LittleEndian.AppendUint16(data, uint16(joint))
		}
		for _, weight := range weights {
			data = appendUnit(data, float64(weight))
		}
	}
	return data
}

// indexData turns triangles round, since in Godot the front is clockwise.
func indexData(m *mesh.Mesh) (data []byte) {
	for corners := range slices.Chunk(m.Indices, m.Mode.Corners()) {
		for _, index := range slices.Backward(corners) {
			if len(m.Positions) > 1<<16 {
				data = binary.LittleEndian.AppendUint32(data, index)
			} else {
				data = binary.LittleEndian.AppendUint16(data, uint16(index))
			}
		}
	}
	return data
}
