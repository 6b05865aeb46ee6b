package export

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
)

// lightTables are not shared between nodes: some importers take a light's or a camera's place from only one.
type lightTables struct{ lights []*lightspunctual.Light }

// leastAngle, in degrees, keeps a spot's angles apart, as glTF demands.
const leastAngle = 1e-3

// pictureShape is the width over the height of an orthographic camera, which glTF cannot leave open.
const pictureShape = 16.0 / 9

func (e *encoder) light(name string, l *component.Light) int {
	out := &lightspunctual.Light{Name: name, Type: lightspunctual.TypeDirectional, Color: new([3]float64(geom.RoundVec(l.Color.Light()))), Intensity: new(geom.Round(asset.Lux(l.Intensity)))}
	if l.Kind != component.Sun {
		out.Type = lightspunctual.TypePoint
		*out.Intensity = min(geom.Round(asset.Candela(l.Intensity, l.Range)), math.MaxFloat32)
		if l.Range > 0 {
			out.Range = new(l.Range)
		}
	}
	if l.Kind == component.SpotLight {
		outer := max(l.Angle, leastAngle)
		out.Type, out.Spot = lightspunctual.TypeSpot, &lightspunctual.Spot{
			InnerConeAngle: mgl64.DegToRad(min(l.InnerAngle, outer-leastAngle)), OuterConeAngle: new(min(mgl64.DegToRad(outer), math.Pi/2)),
		}
	}
	return push(&e.lights, out)
}

func (e *encoder) finishLights() {
	if len(e.lights) > 0 {
		e.use(lightspunctual.ExtensionName)
		e.doc.Extensions = gltf.Extensions{lightspunctual.ExtensionName: map[string]lightspunctual.Lights{"lights": e.lights}}
	}
}

func (e *encoder) camera(name string, c *component.Camera) int {
	view, out := c.View(new(geom.Identity()), geom.Vec2{}), &gltf.Camera{Name: name}
	if half := view.Ortho / 2; half > 0 {
		out.Orthographic = &gltf.Orthographic{Xmag: half * pictureShape, Ymag: half, Znear: view.Near, Zfar: view.Far}
	} else {
		out.Perspective = &gltf.Perspective{Yfov: mgl64.DegToRad(view.FOV), Znear: view.Near, Zfar: &view.Far}
	}
	return push(&e.doc.Cameras, out)
}
