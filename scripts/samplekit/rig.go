package main

import (
	"encoding/binary"
	"math"

	"plinth/engine/geom"
)

// joint stands unturned at a place of the model. Its parent comes before it.
type joint struct {
	name   string
	parent int
	at     vec
}

// binding shares a vertex between two joints.
type binding struct {
	joints [2]int
	second float64 // the weight of that one
}

// clip is a loop. Pose gives, for a phase from 0 to 360, each joint's Euler degrees, and how far the first is lifted.
type clip struct {
	name    string
	seconds float64
	pose    func(phase float64) (turns map[int]vec, lift float64)
}

// joint adds one where the frame has that place, and returns its index. The first has the parent -1.
func (m *model) joint(name string, parent int, at vec) int {
	m.joints = append(m.joints, joint{name, parent, m.frame.Point(at)})
	return len(m.joints) - 1
}

// bending binds all that build adds to two joints, of which one stands above the other. They share what lies near the second's height.
func (m *model) bending(first, second int, build func()) {
	from := len(m.matte.vertices)
	build()
	const blend = 0.16
	height := m.joints[second].at[1]
	side := math.Copysign(1, height-m.joints[first].at[1])
	for i := from; i < len(m.matte.vertices); i++ {
		v := &m.matte.vertices[i]
		v.binding.joints[0] = first
		if first != second {
			v.binding = binding{[2]int{first, second}, min(max(0.5+side*(v.position[1]-height)/blend, 0), 1)}
		}
	}
}

func floats(numbers ...float64) (data []byte) {
	for _, x := range numbers {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(geom.Snap(x, 1e-6))))
	}
	return data
}

// rig adds the skin and the clips of a model whose only surface has been written. Joint i is node i + 1.
func (w *glbWriter) rig(m *model, document object) {
	var joints, weights, binds []byte
	for _, v := range m.matte.vertices {
		second := toByte(v.binding.second)
		shares := [2]byte{255 - second, second}
		for i, share := range shares {
			joints = append(joints, byte(v.binding.joints[i])*min(share, 1))
		}
		joints, weights = append(joints, 0, 0), append(weights, shares[0], shares[1], 0, 0)
	}
	attributes, count := w.primitives[0]["attributes"].(object), len(m.matte.vertices)
	attributes["JOINTS_0"] = w.accessor(joints, vertexBuffer, object{"type": "VEC4", "componentType": unsignedByte, "count": count})
	attributes["WEIGHTS_0"] = w.accessor(weights, vertexBuffer, object{"type": "VEC4", "componentType": unsignedByte, "count": count, "normalized": true})

	nodes, members := []object{{"name": m.name, "mesh": 0, "skin": 0}}, []int{}
	for i, j := range m.joints {
		offset := j.at
		if j.parent >= 0 {
			children, _ := nodes[j.parent+1]["children"].([]int)
			nodes[j.parent+1]["children"], offset = append(children, i+1), j.at.Sub(m.joints[j.parent].at)
		}
		nodes, members = append(nodes, object{"name": j.name, "translation": geom.RoundVec(offset)}), append(members, i+1)
		binds = append(binds, floats(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -j.at[0], -j.at[1], -j.at[2], 1)...)
	}
	var clips []object
	for _, c := range m.clips {
		clips = append(clips, w.clip(m, c))
	}
	document["nodes"], document["scenes"], document["animations"] = nodes, []object{{"name": m.name, "nodes": []int{0, 1}}}, clips
	document["skins"] = []object{{"joints": members, "inverseBindMatrices": w.accessor(binds, 0, object{"type": "MAT4", "componentType": float, "count": len(members)})}}
}

func (w *glbWriter) clip(m *model, c clip) object {
	const keys = 25
	var times, places []byte
	turns := make([][]byte, len(m.joints))
	for key := range keys {
		part := float64(key) / (keys - 1)
		pose, lift := c.pose(360 * part)
		place := m.joints[0].at.Add(vec{0, lift, 0})
		times, places = append(times, floats(c.seconds*part)...), append(places, floats(place[:]...)...)
		for i := range turns {
			q := new(geom.Euler(pose[i])).Quat()
			turns[i] = append(turns[i], floats(q[:]...)...)
		}
	}
	input := w.accessor(times, 0, object{"type": "SCALAR", "componentType": float, "count": keys, "min": []float64{0}, "max": []float32{float32(c.seconds)}})
	var samplers, channels []object
	add := func(joint int, path, kind string, data []byte) {
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": joint + 1, "path": path}})
		samplers = append(samplers, object{"input": input, "output": w.accessor(data, 0, object{"type": kind, "componentType": float, "count": keys})})
	}
	add(0, "translation", "VEC3", places)
	for i, data := range turns {
		add(i, "rotation", "VEC4", data)
	}
	return object{"name": c.name, "samplers": samplers, "channels": channels}
}
