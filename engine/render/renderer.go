// Package render draws a World with OpenGL 3.3 core. One batcher draws
// everything, with instance layouts taken from shader reflection. All calls
// must come from the thread whose context is current.
package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/lod"
	"plinth/engine/internal/occlusion"
	"plinth/engine/job"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Renderer owns all that is on the GPU.
type Renderer struct {
	Timing bool // measure each Draw, for GPUTime
	// Tolerance is the pixels by which a level of detail may stray. New sets it.
	Tolerance float64
	// Wake, unless nil, is called on another goroutine when there is a better picture to draw.
	Wake func()
	S3TC bool // upload compiled textures as they are; New sets it if the driver can

	batcher
	timer       timer
	software    bool
	skipsDecode bool // the driver can read an sRGB texture as it is stored
	maxSide     int  // of a texture
	failure     error
	streaming   streaming
	cache       job.Cache // of the project that is being drawn
	textures    map[textureKey]*gpuTexture
	grid        []gridLine
	debug       debugPass

	levels                  lod.Store
	occluders               occlusion.Buffer
	seen, casters, outlined grouping
	creases                 creasePass
	cut                     cutPass
	mask                    Target // of what is outlined
	backdrops               backdrops
	blended                 blending
	receivers               receivers
	particles               particlePass
	poses                   rowBuffer
	poseRows                [][4]float32
	tinting                 bool  // the picture that is being drawn has a selection to tint
	stats                   Stats // of the picture that is being drawn
	userShaders             map[asset.ID]*userShader

	gbuffers                 []*gbuffer // the last used is last
	lights                   []light
	litBoxes                 []geom.Box // of the lamps among them
	sunMaps, lampMaps        shadowMaps
	lightMap                 lightMap
	texts                    map[textKey]*paintedText
	cube                     skyCube
	skyLights                []skyLight // the last made is last
	ambientMacros, fogMacros string     // for the picture that is being drawn
	pictures                 int        // counts the lit ones
}

// Picture is what to draw.
type Picture struct {
	World      *world.World
	View       geom.View
	ViewID     int // for the debug primitives that name their view
	Shading    renderable.Shading
	Time       float64    // seconds that the level has run, for shaders
	Background geom.Color // where there is no sky
	Bare       bool       // without the debug buffers, which [Renderer.Mark] can add
	Grid       float64    // the step of the grid; 0 draws none
	Tinted     *scene.Set // entities to tint as selected, or nil
	Cutaway    renderable.Cutaway
	FullDetail bool // draw all that is in the frustum, and each mesh as it is
	Game       bool // as a player sees it: with what this user has concealed, and with no grid
}

// Layer is a picture that takes a part of a target. Where its Background has no alpha, the layers before it show.
type Layer struct {
	Picture
	Corner geom.Vec2 // pixels from the target's top left
}

// Stats counts the geometry pass of one picture.
type Stats struct {
	DrawCalls, Objects, Triangles int
	ShadowMaps                    int // that had to be drawn again
}

// Add counts another picture too.
func (s *Stats) Add(more Stats) {
	*s = Stats{s.DrawCalls + more.DrawCalls, s.Objects + more.Objects, s.Triangles + more.Triangles, s.ShadowMaps + more.ShadowMaps}
}

// New starts the renderer in the current context.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("the engine needs OpenGL 3.3, and this driver lacks %w", err)
	}
	r := &Renderer{Tolerance: 1, batcher: newBatcher(), textures: map[textureKey]*gpuTexture{}, userShaders: map[asset.ID]*userShader{}, texts: map[textKey]*paintedText{}}
	r.sunMaps = shadowMaps{unit: sunShadowUnit, texels: sunTexels, perLight: cascades, most: maxSunMaps}
	r.lampMaps = shadowMaps{unit: lampShadowUnit, texels: lampTexels, perLight: 6, most: shadowedLamps}
	r.S3TC = hasExtension("GL_EXT_texture_compression_s3tc") && hasExtension("GL_EXT_texture_sRGB")
	r.skipsDecode = hasExtension("GL_EXT_texture_sRGB_decode")
	var maxSide int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &maxSide)
	r.maxSide = int(maxSide)
	name := strings.ToLower(gl.GoStr(gl.GetString(gl.RENDERER)))
	for _, software := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		r.software = r.software || strings.Contains(name, software)
	}
	for _, shader := range []string{"solid", "grid", "debug"} { // a driver that cannot compile them should say so now
		if _, err := r.compiled(shader, ""); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Software reports whether the CPU does the drawing, so that every pixel counts.
func (r *Renderer) Software() bool { return r.software }

// Close frees all that the renderer holds.
func (r *Renderer) Close() {
	r.Forget()
	r.debug.atlas.free()
	r.timer.free()
	r.mask.Close()
	r.poses.free()
	r.lightMap.free()
	for _, l := range r.skyLights {
		l.free()
	}
	r.sunMaps.free()
	r.lampMaps.free()
	for _, g := range r.gbuffers {
		g.free()
	}
	r.close()
}

// Finish waits until the GPU has done all that it was given.
func (r *Renderer) Finish() { gl.Finish() }

// Collect takes in what has been made in the background. Drawing does so too.
func (r *Renderer) Collect() {
	r.levels.Collect()
	r.stream()
}

// Pending counts the jobs that will still change a picture or its cost.
func (r *Renderer) Pending() int { return r.levels.Pending() + r.streaming.pending }

// Version changes when such jobs have made the pictures before out of date.
func (r *Renderer) Version() int { return r.levels.Version() + r.streaming.version }
