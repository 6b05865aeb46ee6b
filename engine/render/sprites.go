package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

type spriteInstance struct {
	surfaceInstance
	Region component.Region
	Cell   [3]float32 // its size in the texture, and 1 for sharp
}

func newSpriteInstance(instance *surfaceInstance, o *renderable.Object) spriteInstance {
	flat := o.Sprite()
	s := spriteInstance{*instance, o.Region(), [3]float32{float32(flat.Cell[0]), float32(flat.Cell[1])}}
	if flat.Sharp {
		s.Cell[2] = 1
	}
	return s
}

// drawSprites is one draw call. With linear, it draws into the light of a lit picture, whose alpha marks what is unlit.
func (r *Renderer) drawSprites(shape *mesh.Mesh, texture *asset.Texture, sprites []spriteInstance, linear bool) {
	p := r.use("sprite", macros(option{linear, "LINEAR "}))
	r.bindWhole(p.units["u_Maps"], texture, asEncoded)
	gl.Disable(gl.CULL_FACE)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	if !linear {
		gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
		defer blend()
	}
	draw(&r.batcher, p, shape, sprites)
}
