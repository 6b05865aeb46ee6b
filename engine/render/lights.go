package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

const (
	// forwardLights is how many of the nearest lights shine on blended surfaces.
	forwardLights = 16
	// scissoredLights is how many of the nearest are kept to the pixels that they reach, at the price of a draw call each.
	scissoredLights = 32
	// wideSpot is the cosine of the angle from which a spot has a point light's volume and shadow.
	wideSpot = 0.5
	// maxRange keeps a light's volume within what float32 can square.
	maxRange = 1e9
)

// lightData is a light as shading.glsl unpacks it.
type lightData struct{ Place, Aim, Glow, Shadow [4]float32 }

type lightInstance struct {
	Row0, Row1, Row2 [4]float32 // of its volume
	lightData
}

// light is one that may reach what is in view.
type light struct {
	*component.Light
	lightInstance
	slot     scene.Slot
	pose     geom.Affine // it shines along -Z
	distance float64     // from the camera to its range; below 0 for a sun
	volume   *mesh.Mesh
	pixels   image.Rectangle // outside which it lights nothing
	lit      []geom.Box      // what it lights, or nil if that is not known
}

// aimed returns the pose at a place that looks along a direction, as shadows.glsl makes it.
func aimed(at, forward geom.Vec3) geom.Affine {
	up := geom.Vec3{0, 1, 0}
	if math.Abs(float64(float32(forward[1]))) > 0.9 {
		up = geom.Vec3{0, 0, 1}
	}
	right := geom.Unit(forward.Cross(up))
	return geom.Affine{Axes: [3]geom.Vec3{right, right.Cross(forward), forward.Mul(-1)}, Origin: at}
}

// gatherLights sorts them: suns, and then the nearest first. Those that light nothing keep their ranks, by which shadows are given out.
func (r *Renderer) gatherLights(p *Picture) {
	w, f, off := p.World, p.View.Frustum(geom.Vec2{}, p.View.Size), p.unseen()
	r.lights, r.litBoxes = r.lights[:0], r.litBoxes[:0]
	for _, m := range w.Members(component.LightType) {
		l, matrix := light{Light: m.Data.(*component.Light), slot: m.Slot, distance: -1}, w.Matrix(m.Slot)
		if w.Flags(m.Slot)&off != 0 || l.Intensity == 0 || !matrix.Within(1e30) {
			continue
		}
		if l.Kind != component.Sun {
			reach := geom.Vec3{l.Range, l.Range, l.Range}
			if l.Range == 0 || l.Kind == component.SpotLight && l.Angle == 0 || !f.MayTouch(geom.Box{Min: matrix.Origin.Sub(reach), Max: matrix.Origin.Add(reach)}) {
				continue
			}
			l.distance = max(matrix.Origin.Sub(p.View.Pose.Origin).Len()-l.Range, 0)
		}
		forward := geom.Unit(matrix.Axes[2]).Mul(-1)
		if forward == (geom.Vec3{}) {
			forward = matrix.Orthonormal().Axes[2].Mul(-1)
		}
		l.pose = aimed(matrix.Origin, forward)
		l.describe(geom.Wide(geom.Narrow(p.View.Pose.Origin)))
		l.pixels = image.Rect(0, 0, int(p.View.Size[0]), int(p.View.Size[1]))
		if l.Kind == component.Sun && r.receivers.known {
			l.lit = r.receivers.boxes
		} else if r.receivers.known && l.Shader == "" {
			from := len(r.litBoxes)
			r.litBoxes, l.pixels = r.receivers.reached(r.litBoxes, &r.occluders, matrix.Origin, l.Range)
			l.lit = r.litBoxes[from:]
		}
		r.lights = append(r.lights, l)
	}
	slices.SortStableFunc(r.lights, func(a, b light) int { return cmp.Compare(a.distance, b.distance) })
}

func with(v geom.Vec3, w float64) [4]float32 {
	return [4]float32{float32(v[0]), float32(v[1]), float32(v[2]), float32(w)}
}

// describe fills in the instance, for a camera at origin.
func (l *light) describe(origin geom.Vec3) {
	reach := min(l.Range, maxRange)
	outer, inner, size := -3.0, -2.0, geom.Vec3{reach, reach, reach}
	l.volume = ballMesh
	switch l.Kind {
	case component.Sun:
		l.volume, reach = screenMesh, 0
	case component.SpotLight:
		sin, cos := geom.SinCos(l.Angle)
		_, inner = geom.SinCos(l.InnerAngle)
		outer, inner = cos, max(inner, cos+1e-4)
		if float32(outer) > wideSpot {
			l.volume, size[0], size[1] = coneMesh, reach*sin/cos, reach*sin/cos
		}
	}
	for i, row := range [...]*[4]float32{&l.Row0, &l.Row1, &l.Row2} {
		axes := &l.pose.Axes
		*row = with(geom.Vec3{axes[0][i] * size[0], axes[1][i] * size[1], axes[2][i] * size[2]}, l.pose.Origin[i])
	}
	l.lightData = lightData{
		with(l.pose.Origin.Sub(origin), reach), with(l.pose.Axes[2].Mul(-1), outer), with(l.Color.Light().Mul(l.Intensity), inner),
		[4]float32{-1, float32(l.ShadowStrength), float32(l.ShadowSoftness), float32(max(l.ShadowDistance, 1e-3))},
	}
}

// lightGroup is the lights of one draw call.
type lightGroup struct {
	volume   *mesh.Mesh
	shader   *userShader
	uniforms string
	shadowed bool
	pixels   image.Rectangle
}

// drawLights adds each light where the far side of its volume lies behind a surface, which also holds with the camera inside it.
func (r *Renderer) drawLights(p *Picture) {
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.GREATER)
	gl.Enable(gl.DEPTH_CLAMP)
	gl.FrontFace(gl.CCW) // in a Target, which is upside down, these are the far sides
	var order []lightGroup
	members := map[lightGroup][]*light{}
	for i := range r.lights {
		l := &r.lights[i]
		if l.pixels.Empty() {
			continue
		}
		key := lightGroup{volume: l.volume, shadowed: l.Shadow[0] >= 0, pixels: image.Rect(0, 0, int(p.View.Size[0]), int(p.View.Size[1]))}
		if i < scissoredLights {
			key.pixels = l.pixels
		}
		if u := r.userShader(p.World.Assets, l.Shader); u != nil && u.light {
			key.shader, key.uniforms = u, string(u.appendUniforms(nil, &l.Inputs))
		}
		if members[key] == nil {
			order = append(order, key)
		}
		members[key] = append(members[key], l)
	}
	gl.Enable(gl.SCISSOR_TEST)
	for _, key := range order {
		gl.Scissor(int32(key.pixels.Min.X), int32(key.pixels.Min.Y), int32(key.pixels.Dx()), int32(key.pixels.Dy()))
		r.drawLightGroup(p, key, members[key])
	}
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.DEPTH_CLAMP)
}

func (r *Renderer) drawLightGroup(p *Picture, g lightGroup, lights []*light) {
	instances, inputs := make([]lightInstance, len(lights)), make([]*asset.Inputs, len(lights))
	for i, l := range lights {
		instances[i], inputs[i] = l.lightInstance, &l.Inputs
	}
	sun := g.volume == screenMesh
	var program *program
	if g.shader != nil {
		program = r.useUser(g.shader, r.fogMacros, p.World.Assets, inputs[0])
	}
	if program == nil {
		program = r.use("light", r.fogMacros+macros(option{!g.shadowed || !sun, "NO_SUN_SHADOWS "}, option{!g.shadowed || sun, "NO_LAMP_SHADOWS "}))
	}
	gl.Enable(gl.CULL_FACE)
	if sun {
		gl.Disable(gl.CULL_FACE)
	}
	draw(&r.batcher, program, g.volume, instances, inputs...)
}
