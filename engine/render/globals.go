package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"plinth/engine/geom"
)

// ownUnits is the texture units that a program has for itself. The global samplers have the next.
// No stage can use more than the 16 that OpenGL promises it.
const ownUnits = 7

var globalSamplers = []string{"g_Albedo", "g_Normal", "g_Material", "g_Emission", "g_Depth", "g_SunShadows", "g_LampShadows", "g_Panorama", "g_SkyCube", "g_Poses", "g_Morphs", "g_SkyLight"}

// The places in globalSamplers.
const (
	albedoUnit = ownUnits + iota
	_
	_
	_
	depthUnit
	sunShadowUnit
	lampShadowUnit
	panoramaUnit
	skyCubeUnit
	posesUnit
	morphsUnit
	skyLightUnit
	spareUnit
)

func bindUnit(unit int32, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(kind, texture)
	gl.ActiveTexture(gl.TEXTURE0)
}

// globals are the uniforms named g_*. A program is given those that it uses once, until they next change.
type globals struct {
	viewProjection, unproject mgl32.Mat4
	origin, back              [3]float32
	size                      [2]float32
	pixel                     [2]float32
	ortho, time               float32
	skyColors                 [3][3]float32
	sky                       [2]float32
	ambient                   [3]float32
	skyShare                  float32
	volumes                   []volumeData
	fog                       [4]float32
	fogStart                  float32
	cascades                  [maxSunMaps * cascades]mgl32.Mat4
	lights                    []lightData
}

func (g *globals) give(name string, at int32) {
	switch name {
	case "g_ViewProjection":
		gl.UniformMatrix4fv(at, 1, false, &g.viewProjection[0])
	case "g_Unproject":
		gl.UniformMatrix4fv(at, 1, false, &g.unproject[0])
	case "g_Origin":
		gl.Uniform3fv(at, 1, &g.origin[0])
	case "g_Back":
		gl.Uniform3fv(at, 1, &g.back[0])
	case "g_Size":
		gl.Uniform2fv(at, 1, &g.size[0])
	case "g_Pixel":
		gl.Uniform2fv(at, 1, &g.pixel[0])
	case "g_SkyShare":
		gl.Uniform1f(at, g.skyShare)
	case "g_VolumeCount":
		gl.Uniform1i(at, int32(len(g.volumes)))
	case "g_Volumes":
		if len(g.volumes) > 0 {
			gl.Uniform4fv(at, 6*int32(len(g.volumes)), &g.volumes[0].Rows[0][0])
		}
	case "g_Ortho":
		gl.Uniform1f(at, g.ortho)
	case "g_Time":
		gl.Uniform1f(at, g.time)
	case "g_SkyTop":
		gl.Uniform3fv(at, 1, &g.skyColors[0][0])
	case "g_SkyHorizon":
		gl.Uniform3fv(at, 1, &g.skyColors[1][0])
	case "g_SkyGround":
		gl.Uniform3fv(at, 1, &g.skyColors[2][0])
	case "g_Sky":
		gl.Uniform2fv(at, 1, &g.sky[0])
	case "g_Ambient":
		gl.Uniform3fv(at, 1, &g.ambient[0])
	case "g_Fog":
		gl.Uniform4fv(at, 1, &g.fog[0])
	case "g_FogStart":
		gl.Uniform1f(at, g.fogStart)
	case "g_Cascades":
		gl.UniformMatrix4fv(at, int32(len(g.cascades)), false, &g.cascades[0][0])
	case "g_LightCount":
		gl.Uniform1i(at, int32(len(g.lights)))
	case "g_Lights":
		if len(g.lights) > 0 {
			gl.Uniform4fv(at, 4*int32(len(g.lights)), &g.lights[0].Place[0])
		}
	}
}

// setCamera sets the camera. Positions are taken relative to it, so that far from the origin they do not shake.
// A picture is drawn upside down, as a Target is; a shadow map is not.
func (b *batcher) setCamera(view *geom.View, upsideDown bool) {
	g := b.globals
	g.origin, g.back, g.size = geom.Narrow(view.Pose.Origin), geom.Narrow(view.Pose.Axes[2]), [2]float32{float32(view.Size[0]), float32(view.Size[1])}
	clip := view.Clip(geom.Wide(g.origin))
	g.ortho, g.pixel = 0, [2]float32{float32(view.PixelAt(0)), float32(view.PixelAt(1) - view.PixelAt(0))}
	if view.Ortho > 0 {
		g.ortho = 1
	}
	if upsideDown {
		clip = mgl64.Scale3D(1, -1, 1).Mul4(clip)
	}
	g.viewProjection, g.unproject = narrow(clip), narrow(invert(clip))
	b.frame++
}

// invert scales the rows first, since a determinant that is merely small counts as zero for mathgl.
func invert(m mgl64.Mat4) mgl64.Mat4 {
	even := mgl64.Ident4()
	for row := range 4 {
		even.Set(row, row, 1/m.Row(row).Len())
	}
	return even.Mul4(m).Inv().Mul4(even)
}

func narrow(wide mgl64.Mat4) (m mgl32.Mat4) {
	for i, x := range wide {
		m[i] = float32(x)
	}
	return m
}

// linear returns a colour's red, green and blue as light, times a factor.
func linear(c geom.Color, factor float64) [3]float32 { return geom.Narrow(c.Light().Mul(factor)) }
