package gltfread

import "testing"

func TestJointsAndWeightsFollowTheirVertices(t *testing.T) {
	m := triangle().
		accessor(`"type":"VEC4","componentType":5123,"count":3`, []uint16{0, 1, 2, 3, 300, 0, 0, 0, 7, 8, 0, 0}).
		accessor(`"type":"VEC4","componentType":5121,"normalized":true,"count":3`, []uint8{64, 64, 64, 64, 255, 0, 0, 0, 0, 0, 0, 0}).
		accessor(`"type":"SCALAR","componentType":5121,"count":3`, []uint8{1, 2, 0}).
		primitive(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"indices":3`).mesh(t)
	equal(t, m.Positions[0], [3]float32{1, 0, 0})
	equal(t, m.Joints, [][4]float32{{300}, {7, 8}, {0, 1, 2, 3}})
	equal(t, m.Weights, [][4]float32{{1}, {}, {0.25, 0.25, 0.25, 0.25}})
}
