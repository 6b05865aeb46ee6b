package export

import (
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// nodeTables hold JSON, with a comma before each node. An entity's node has that entity's index.
type nodeTables struct {
	nodes     []byte
	partNodes []byte // these follow the entities
	parts     int
}

func (e *encoder) addEntity(index int) {
	entity := &e.entities[index]
	b := appendNode(e.nodes, entity.Name, (*geom.Transform)(&entity.Transform))
	var children []int
	var own *asset.Node // that the entity's node stands for
	rest := e.surfaces[entity.surfaces[0]:entity.surfaces[1]]
	if entity.rig != nil {
		children, rest = e.addRig(entity), nil
	}
	for len(rest) > 0 {
		part := firstPart(rest)
		rest = rest[len(part):]
		if children == nil && len(rest) == 0 && part[0].submesh.Matrix == geom.Identity() {
			own = entity.nodeOf(part[0].submesh)
			b = appendIndex(b, `,"mesh":`, e.mesh(part, own, false, deformation{}))
		} else {
			children = append(children, e.addPart(part, entity.nodeOf(part[0].submesh)))
		}
	}
	if entity.rig == nil {
		children = append(children, e.addSockets(entity)...)
	}
	camera := scene.Get[component.Camera](entity.Entity)
	if camera != nil && !entity.hidden && entity.cameraInto != nil {
		children, camera = append(children, e.addCameraInFront(entity, camera)), nil
	}
	b = appendChildren(b, append(children, e.siblings(index+1, entity.end)...))
	if camera != nil && !entity.hidden {
		b = appendIndex(b, `,"camera":`, e.camera(entity.Name, camera))
	}
	if light := scene.Get[component.Light](entity.Entity); light != nil && !entity.hidden {
		b = append(appendIndex(b, `,"extensions":{"KHR_lights_punctual":{"light":`, e.light(entity.Name, light)), "}}"...)
	}
	b = e.appendExtras(append(b, `,"extras":`...), entity.Entity)
	if own != nil && len(own.Extras) > len("{}") && !strings.Contains(own.Extras, `"plinth":`) {
		b = append(append(b[:len(b)-1], ','), own.Extras[1:]...)
	}
	e.nodes = append(b, '}')
}

func appendChildren(b []byte, children []int) []byte {
	if len(children) == 0 {
		return b
	}
	before := `,"children":[`
	for _, child := range children {
		b, before = appendIndex(b, before, child), ","
	}
	return append(b, ']')
}

// firstPart returns the leading surfaces that come from one node of a model.
func firstPart(surfaces []surface) []surface {
	first, n := surfaces[0].submesh, 1
	for n < len(surfaces) && surfaces[n].submesh.Name == first.Name && surfaces[n].submesh.Matrix == first.Matrix {
		n++
	}
	return surfaces[:n]
}

// addPart returns the part's node. No node can have shear, so that goes into the vertices.
func (e *encoder) addPart(part []surface, node *asset.Node) int {
	sub := part[0].submesh
	place, exact := sub.Matrix.Decompose(geom.Vec3{})
	if !exact {
		place = geom.At(sub.Matrix.Origin)
	}
	b := appendIndex(appendNode(e.partNodes, sub.Name, &place), `,"mesh":`, e.mesh(part, node, !exact, deformation{}))
	e.partNodes = append(appendNodeExtras(b, node), '}')
	e.parts++
	return len(e.entities) + e.parts - 1
}

// appendNode leaves the node's object open.
func appendNode(b []byte, name string, t *geom.Transform) []byte {
	b = schema.AppendText(append(b, `,{"name":`...), name)
	if t.Position != (geom.Vec3{}) {
		b = appendNumbers(append(b, `,"translation":`...), t.Position[:])
	}
	if t.Rotation != (geom.Vec3{}) {
		q := quaternion(t.Rotation)
		b = appendNumbers(append(b, `,"rotation":`...), q[:])
	}
	if t.Scale != (geom.Vec3{1, 1, 1}) {
		b = appendNumbers(append(b, `,"scale":`...), t.Scale[:])
	}
	return b
}

// quaternion returns x, y, z and w of the rotation Ry * Rx * Rz.
func quaternion(degrees geom.Vec3) (xyzw [4]float64) {
	q := mgl64.QuatIdent()
	for _, axis := range [3]int{1, 0, 2} {
		sin, cos := geom.SinCos(degrees[axis] / 2)
		q = q.Mul(mgl64.Quat{W: cos, V: geom.Axis(axis).Mul(sin)})
	}
	for i, x := range q.V.Vec4(q.W) {
		xyzw[i] = geom.Round(x)
	}
	return xyzw
}

func appendNumbers(b []byte, numbers []float64) []byte {
	before := byte('[')
	for _, x := range numbers {
		b, before = schema.AppendNumber(append(b, before), x), ','
	}
	return append(b, ']')
}

func appendIndex(b []byte, before string, index int) []byte {
	return strconv.AppendInt(append(b, before...), int64(index), 10)
}
