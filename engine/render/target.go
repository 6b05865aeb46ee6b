package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Target is a picture on the GPU. It takes the size of whatever is drawn into it. The zero Target is ready for use.
type Target struct {
	Smooth bool // draw with four samples to a pixel

	made          [3]int32 // the width, height and samples of what follows
	texture       uint32
	framebuffers  [2]uint32 // the one with the texture, and the one with samples
	renderbuffers [2]uint32 // depth, and colour with samples
}

// Texture returns the OpenGL texture, whose first row is the picture's top. It keeps its name when the size changes.
func (t *Target) Texture() uint32 {
	if t.texture == 0 {
		t.texture = newTexture(gl.NEAREST, gl.NEAREST)
		gl.GenFramebuffers(2, &t.framebuffers[0])
		gl.GenRenderbuffers(2, &t.renderbuffers[0])
	}
	return t.texture
}

// Close frees the picture.
func (t *Target) Close() {
	gl.DeleteTextures(1, &t.texture)
	gl.DeleteFramebuffers(2, &t.framebuffers[0])
	gl.DeleteRenderbuffers(2, &t.renderbuffers[0])
	*t = Target{}
}

func (t *Target) begin(width, height int32) {
	samples, drawn := int32(0), 0
	if t.Smooth {
		samples, drawn = 4, 1
	}
	if wanted := [3]int32{width, height, samples}; wanted != t.made {
		t.made = wanted
		gl.BindTexture(gl.TEXTURE_2D, t.Texture())
		// Windows hold BGRA, top row first. A picture that does so too is copied there without shading.
		// Samples, though, may only be resolved into their own exact format.
		gl.TexImage2D(gl.TEXTURE_2D, 0, [2]int32{gl.RGBA, gl.RGBA8}[drawn], width, height, 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffers[0])
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, 0)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffers[drawn])
		for i, each := range [][2]uint32{{gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT}, {gl.RGBA8, gl.COLOR_ATTACHMENT0}}[:1+drawn] {
			gl.BindRenderbuffer(gl.RENDERBUFFER, t.renderbuffers[i])
			gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, each[0], width, height)
			gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, each[1], gl.RENDERBUFFER, t.renderbuffers[i])
		}
	}
	t.bind()
	gl.Viewport(0, 0, width, height)
}

func (t *Target) bind() { gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffers[min(t.made[2], 1)]) }

func (t *Target) end() {
	if w, h := t.made[0], t.made[1]; t.Smooth {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.framebuffers[0])
		gl.BlitFramebuffer(0, 0, w, h, 0, 0, w, h, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

// Image reads the picture back.
func (t *Target) Image() *image.NRGBA { return read(t.framebuffers[0], int(t.made[0]), int(t.made[1])) }

// WindowImage reads back what has been drawn for the window, before it is swapped.
func WindowImage(width, height int) *image.NRGBA { return read(0, width, height) }

func read(framebuffer uint32, width, height int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
	for y := range height {
		row := y
		if framebuffer == 0 {
			row = height - 1 - y
		}
		gl.ReadPixels(0, int32(row), int32(width), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix[y*picture.Stride:]))
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}
