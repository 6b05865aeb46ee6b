package render

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// The causes of a picture that could not be drawn.
var (
	ErrVideoMemory = errors.New("the graphics card is out of memory, so the picture may be incomplete; turn on compression for large textures, or use fewer views")
	ErrFramebuffer = errors.New("the graphics driver cannot draw a picture of this size or kind; make it smaller, or turn smoothing off")
)

// checkErrors takes OpenGL's. Drawing into a framebuffer that is incomplete is one of them.
func (r *Renderer) checkErrors() {
	for range 8 { // a context that is lost has errors without end
		switch code := gl.GetError(); code {
		case gl.NO_ERROR:
			return
		case gl.OUT_OF_MEMORY:
			r.failure = ErrVideoMemory
			r.free(nil, nil) // what is not in view makes room for the next picture
		case gl.INVALID_FRAMEBUFFER_OPERATION:
			r.failure = ErrFramebuffer
		default:
			if r.failure == nil {
				r.failure = fmt.Errorf("%w (OpenGL error %#x)", ErrFramebuffer, code)
			}
		}
	}
}

// TakeFailure says, once, why a picture since the last call was not drawn whole. The renderer can still be used.
func (r *Renderer) TakeFailure() error {
	err := r.failure
	r.failure = nil
	return err
}
