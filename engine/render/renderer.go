// Package render draws a World with OpenGL 3.3 core. One batcher draws
// everything, with instance layouts taken from shader reflection. All calls
// must come from the thread whose context is current.
package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Renderer owns all that is on the GPU.
type Renderer struct {
	batcher
	software bool
	textures map[*asset.Texture]uint32
	solid    solidPass
	grid     []gridLine
	debug    debugPass
}

// Picture is what to draw.
type Picture struct {
	World      *world.World
	View       geom.View
	ViewID     int // for the debug primitives that name their view
	Background geom.Color
	Grid       float64    // the step of the grid; 0 draws none
	Tinted     *scene.Set // entities to tint as selected, or nil
}

// Stats counts the geometry pass of one picture.
type Stats struct{ DrawCalls, Objects, Triangles int }

// New starts the renderer in the current context.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("the editor needs OpenGL 3.3, and this driver lacks %w", err)
	}
	r := &Renderer{batcher: newBatcher(), textures: map[*asset.Texture]uint32{}}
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

// Forget frees the meshes and textures on the GPU. Those still in use are uploaded again when they are drawn.
func (r *Renderer) Forget() {
	r.forgetMeshes()
	for _, texture := range r.textures {
		gl.DeleteTextures(1, &texture)
	}
	clear(r.textures)
	r.solid = solidPass{}
}

// Close frees all that the renderer holds.
func (r *Renderer) Close() {
	r.Forget()
	r.debug.atlas.free()
	r.close()
}

// Finish waits until the GPU has done all that it was given.
func (r *Renderer) Finish() { gl.Finish() }

// Draw draws the scene, the grid, the scene's debug buffer and the global one, in that order.
func (r *Renderer) Draw(t *Target, p Picture) Stats {
	t.begin(int32(p.View.Size[0]), int32(p.View.Size[1]))
	gl.Disable(gl.SCISSOR_TEST)
	gl.DepthMask(true)
	gl.ClearColor(float32(p.Background[0])/255, float32(p.Background[1])/255, float32(p.Background[2])/255, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)

	// Positions are taken relative to the camera, so that far from the origin they do not shake.
	origin := geom.Narrow(p.View.Pose.Origin)
	r.setGlobals(globals{
		viewProjection: narrow(&p.View, geom.Wide(origin)), origin: origin,
		back: geom.Narrow(p.View.Pose.Axes[2]), size: [2]float32{float32(p.View.Size[0]), float32(p.View.Size[1])},
	})
	r.solid.gather(&p)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.BLEND)
	r.drawOpaque(p.World)

	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	gl.DepthMask(false)
	if p.Grid > 0 {
		r.drawGrid(&p.View, p.Grid, geom.Wide(origin))
	}
	r.drawBlended(p.World)

	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	r.drawDebug(&p.View, p.ViewID, &p.World.Debug, debugdraw.Global)
	t.end()
	return r.solid.stats
}

// narrow returns the view's matrix, upside down as a Target is.
func narrow(view *geom.View, origin geom.Vec3) (m mgl32.Mat4) {
	for i, x := range view.Clip(origin) {
		if m[i] = float32(x); i%4 == 1 {
			m[i] = -m[i]
		}
	}
	return m
}
