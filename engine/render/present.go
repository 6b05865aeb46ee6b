package render

import "github.com/go-gl/gl/v3.3-core/gl"

// Present copies the picture to the window of the context that drew it.
func (t *Target) Present() { t.blit(t.framebuffers[0]) }

// PresentIn copies the picture to the window of another context, which shares
// textures with this one. The function enter must call its argument in that context, and come back.
func (t *Target) PresentIn(enter func(func())) {
	drawn := fence()
	var copied uintptr
	enter(func() {
		await(drawn)
		// A framebuffer belongs to one context, and sees another's changes to a texture only once that is attached anew.
		var framebuffer uint32
		gl.GenFramebuffers(1, &framebuffer)
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
		gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
		t.blit(framebuffer)
		gl.DeleteFramebuffers(1, &framebuffer)
		copied = fence()
	})
	await(copied)
}

func (t *Target) blit(from uint32) {
	width, height := t.made[0], t.made[1]
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BlitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
}

func fence() uintptr {
	sync := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	return sync
}

// await holds back the GPU, not the caller.
func await(sync uintptr) {
	gl.WaitSync(sync, 0, gl.TIMEOUT_IGNORED)
	gl.DeleteSync(sync)
}
