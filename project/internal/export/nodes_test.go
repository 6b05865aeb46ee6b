package export

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"
	"github.com/qmuntal/gltf/modeler"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

func TestNodesKeepTheTreeAndItsNames(t *testing.T) {
	room, odd, other, last := scene.NewEntity("Room"), cube(`扉 "1" \ 100%s`), cube("Room"), cube("Last")
	odd.Parent, other.Parent = room.ID, room.ID
	doc := exported(t, worldOf(nil, room, last, odd, other))
	var tree string
	for _, n := range doc.Nodes {
		tree += fmt.Sprint(n.Name, n.Children, "; ")
	}
	same(t, "the nodes", tree, `Room[1 2]; 扉 "1" \ 100%s[]; Room[]; Last[]; `)
	same(t, "the top level", fmt.Sprint(doc.Scenes[*doc.Scene].Nodes), "[0 3]")
	same(t, "the extras", fmt.Sprint(doc.Nodes[3].Extras), "map[plinth:map[asset:builtin:cube components:map[] id:"+last.ID.String()+" visible:true]]")
}

func TestANodeMapsPointsAsItsTransformDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var entities []*scene.Entity
	for range 300 {
		e := scene.NewEntity("E")
		for i := range 3 {
			e.Transform.Position[i], e.Transform.Rotation[i], e.Transform.Scale[i] = random.NormFloat64(), 400*random.NormFloat64(), float64(random.IntN(4)-1)
		}
		entities = append(entities, e)
	}
	entities[0].Transform.Scale = geom.Vec3{}
	for i, n := range exported(t, worldOf(nil, entities...)).Nodes {
		p, m := geom.Vec3{1, 2, 3}, entities[i].Transform.Matrix()
		turn := mgl64.Quat{W: n.Rotation[3], V: geom.Vec3(n.Rotation[:3])}
		got, want := turn.Rotate(geom.Vec3{n.Scale[0], 2 * n.Scale[1], 3 * n.Scale[2]}).Add(n.Translation), m.Point(p)
		near(t, fmt.Sprint(entities[i].Transform), got[:], want[:]...)
	}
}

func TestWhatIsNotVisibleKeepsOnlyItsNode(t *testing.T) {
	off, child, concealed := cube("Off"), cube("Child"), cube("Concealed")
	off.Hidden, child.Parent = true, off.ID
	child.Set(component.LightType, component.LightType.New())
	child.Set(component.CameraType, component.CameraType.New())
	w := worldOf(nil, off, child, concealed)
	w.Conceal([]scene.Slot{w.Scene.Slot(concealed.ID)}, true)
	doc := exported(t, w)
	for i, n := range doc.Nodes {
		same(t, n.Name+" has a mesh", n.Mesh != nil, i == 2)
		same(t, n.Name+" is visible", n.Extras.(map[string]any)["plinth"].(map[string]any)["visible"].(bool), i != 0)
	}
	same(t, "cameras and lights", len(doc.Cameras)+len(doc.Extensions), 0)
}

func TestAModelsPartsAreNodesThatShareItsMesh(t *testing.T) {
	moved := geom.Identity()
	moved.Origin = geom.Vec3{1, 2, 3}
	surface := asset.Surface{Mesh: mesh.Primitive("cube"), Material: asset.Plain(geom.RGB(0))}
	first, child := showing("First", modelID), scene.NewEntity("Child")
	child.Parent = first.ID
	doc := exported(t, worldOf(modelOf([]asset.Surface{surface, surface}, geom.Identity(), moved), first, child, showing("Second", modelID)))
	same(t, "the children", fmt.Sprint(doc.Nodes[0].Children, doc.Nodes[2].Children), "[3 4 1] [5 6]")
	same(t, "a part", fmt.Sprint(doc.Nodes[6].Name, doc.Nodes[6].Translation), "Part B[1 2 3]")
	same(t, "meshes", len(doc.Meshes), 1)
	same(t, "primitives", len(doc.Meshes[0].Primitives), 2)
}

func TestAShearedAndMirroredPartStillFacesOutward(t *testing.T) {
	shear := geom.Affine{Axes: [3]geom.Vec3{{-1, 0, 0}, {2, 1, 0}, {0, 0, 1}}, Origin: geom.Vec3{0, 7, 0}}
	doc := exported(t, worldOf(modelOf([]asset.Surface{{Mesh: mesh.Primitive("cube"), Material: asset.Plain(geom.RGB(0))}}, shear), showing("M", modelID)))
	p := primitiveOf(doc, 1)
	near(t, "the origin", doc.Nodes[1].Translation[:], 0, 7, 0)
	near(t, "the bounds", doc.Accessors[p.Attributes[gltf.POSITION]].Max, 1.5, 0.5, 0.5)
	positions, err := modeler.ReadPosition(doc, doc.Accessors[p.Attributes[gltf.POSITION]], nil)
	check(t, err)
	normals, err := modeler.ReadNormal(doc, doc.Accessors[p.Attributes[gltf.NORMAL]], nil)
	check(t, err)
	indices, err := modeler.ReadIndices(doc, doc.Accessors[*p.Indices], nil)
	check(t, err)
	same(t, "indices", len(indices), 36)
	for i := 0; i < len(indices); i += 3 {
		a, b, c := geom.Wide(positions[indices[i]]), geom.Wide(positions[indices[i+1]]), geom.Wide(positions[indices[i+2]])
		front, normal := geom.Unit(b.Sub(a).Cross(c.Sub(a))), geom.Wide(normals[indices[i]])
		near(t, "a normal", normal[:], front[:]...)
		same(t, "a face is turned outward", front.Dot(a) > 0, true)
	}
}

func TestLightsAndCamerasAreInGltfsUnits(t *testing.T) {
	light := func(change func(*component.Light)) *scene.Entity {
		return with(scene.NewEntity("L"), component.LightType, change)
	}
	doc := exported(t, worldOf(nil,
		light(func(l *component.Light) {
			l.Kind, l.Color, l.Intensity, l.Range, l.Angle, l.InnerAngle = component.SpotLight, geom.RGB(0xff8000), 3, 7, 45, 30
		}),
		light(func(l *component.Light) { l.Kind = component.Sun }), light(func(l *component.Light) { l.Range = 0 }),
		with(scene.NewEntity("C"), component.CameraType, func(c *component.Camera) { c.FOV = 90 }),
		with(scene.NewEntity("C"), component.CameraType, func(c *component.Camera) { c.Projection, c.Size = component.Orthographic, 18 })))
	lights := doc.Extensions[lightspunctual.ExtensionName].(lightspunctual.Lights)
	spot := lights[0]
	same(t, "the kinds", spot.Type+" "+lights[1].Type+" "+lights[2].Type, "spot directional point")
	same(t, "the third node's", doc.Nodes[2].Extensions[lightspunctual.ExtensionName].(lightspunctual.LightIndex), 2)
	near(t, "the spot", append(spot.Color[:], *spot.Intensity, *spot.Range, *spot.Spot.OuterConeAngle, spot.Spot.InnerConeAngle), 1, 0.2158605, 0, 3*683*math.Pi*0.07*7*7, 7, math.Pi/4, math.Pi/6)
	same(t, "a light that reaches nothing", *lights[2].Intensity, 0)
	lens, box := doc.Cameras[*doc.Nodes[3].Camera].Perspective, doc.Cameras[*doc.Nodes[4].Camera].Orthographic
	near(t, "the cameras", []float64{lens.Yfov, lens.Znear, *lens.Zfar, box.Xmag, box.Ymag}, math.Pi/2, 0.1, 1000, 16, 9)
}
