package ui

import (
	_ "embed"
	"errors"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/inkyblackness/imgui-go/v4"
)

var (
	//go:embed shaders/ui.vert
	vertexShader string
	//go:embed shaders/ui.frag
	fragmentShader string
)

// Painter draws a UI's frames with OpenGL, into the window.
type Painter struct {
	*objects
	size, atlas int32  // uniforms
	uploaded    [2]int // the version of the fonts, and the number of icons
	split       [2]float32
	frame       image.Point       // its size
	images      map[uint32]uint32 // their textures, by number
	damage      damage
}

// objects stand apart because OpenGL may only be handed memory that has no Go pointers in it.
type objects struct {
	program, array, texture uint32
	buffers                 [2]uint32
	reader                  uint32 // the framebuffer that pictures are copied through
	// The frame is kept in a texture, with its top row first as a window has it, so that a part of it can be painted alone.
	kept, canvas uint32
}

// NewPainter needs a current context.
func NewPainter() (*Painter, error) {
	p := &Painter{objects: &objects{program: gl.CreateProgram()}, images: map[uint32]uint32{}}
	for stage, source := range map[uint32]string{gl.VERTEX_SHADER: vertexShader, gl.FRAGMENT_SHADER: fragmentShader} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(p.program, shader)
		gl.DeleteShader(shader)
	}
	var linked int32
	gl.LinkProgram(p.program)
	gl.GetProgramiv(p.program, gl.LINK_STATUS, &linked)
	if linked != gl.TRUE {
		return nil, errors.New("this OpenGL driver cannot build its shader")
	}
	p.size, p.atlas = gl.GetUniformLocation(p.program, gl.Str("u_Size\x00")), gl.GetUniformLocation(p.program, gl.Str("u_Atlas\x00"))
	gl.GenTextures(1, &p.texture)
	gl.GenFramebuffers(1, &p.reader)
	gl.GenTextures(1, &p.kept)
	gl.GenFramebuffers(1, &p.canvas)
	gl.GenBuffers(2, &p.buffers[0])
	gl.GenVertexArrays(1, &p.array)
	gl.BindVertexArray(p.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.buffers[0])
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, p.buffers[1])
	stride, position, uv, color := imgui.VertexBufferLayout()
	gl.VertexAttribPointerWithOffset(0, 2, gl.FLOAT, false, int32(stride), uintptr(position))
	gl.VertexAttribPointerWithOffset(1, 2, gl.FLOAT, false, int32(stride), uintptr(uv))
	gl.VertexAttribPointerWithOffset(2, 4, gl.UNSIGNED_BYTE, true, int32(stride), uintptr(color))
	for location := range uint32(3) {
		gl.EnableVertexAttribArray(location)
	}
	return p, nil
}

// Close frees what is on the GPU.
func (p *Painter) Close() {
	p.freeImages()
	gl.DeleteProgram(p.program)
	gl.DeleteTextures(1, &p.texture)
	gl.DeleteFramebuffers(1, &p.reader)
	gl.DeleteTextures(1, &p.kept)
	gl.DeleteFramebuffers(1, &p.canvas)
	gl.DeleteBuffers(2, &p.buffers[0])
	gl.DeleteVertexArrays(1, &p.array)
}

func (p *Painter) upload(u *UI) {
	gl.BindTexture(gl.TEXTURE_2D, p.texture)
	if p.uploaded == [2]int{u.fonts.version, len(u.icons.places)} {
		return
	}
	p.uploaded = [2]int{u.fonts.version, len(u.icons.places)}
	fonts, iconRows := imgui.CurrentIO().Fonts().TextureDataAlpha8(), 0
	if u.icons.image != nil {
		iconRows = u.icons.image.Rect.Dy()
	}
	rows := int32(fonts.Height + iconRows)
	p.split = [2]float32{float32(fonts.Height) / float32(rows), 1 / float32(rows)}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, atlasWidth, rows, 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, atlasWidth, int32(fonts.Height), gl.RED, gl.UNSIGNED_BYTE, fonts.Pixels)
	if iconRows > 0 {
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(fonts.Height), atlasWidth, int32(iconRows), gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(u.icons.image.Pix))
	}
	for name, value := range map[uint32]int32{
		gl.TEXTURE_MIN_FILTER: gl.LINEAR, gl.TEXTURE_MAG_FILTER: gl.LINEAR,
		gl.TEXTURE_SWIZZLE_R: gl.ONE, gl.TEXTURE_SWIZZLE_G: gl.ONE, gl.TEXTURE_SWIZZLE_B: gl.ONE, gl.TEXTURE_SWIZZLE_A: gl.RED,
	} {
		gl.TexParameteri(gl.TEXTURE_2D, name, value)
	}
}

// Paint draws what has changed in the frame that has ended, and the pictures if they have. It reports whether it has
// given the window a frame, which it does anyway with always.
func (p *Painter) Paint(u *UI, newPictures, always bool) bool {
	parts := p.damage.find(u)
	for _, picture := range u.pictures {
		if newPictures && !picture.Empty() {
			parts = joined(parts, picture)
		}
	}
	if parts == nil && !always {
		return false
	}
	size := imgui.RenderedDrawData().DisplaySize()
	width, height := int32(size.X), int32(size.Y)
	gl.BindFramebuffer(gl.FRAMEBUFFER, p.canvas)
	if frame := image.Pt(int(width), int(height)); frame != p.frame {
		p.frame = frame
		gl.BindTexture(gl.TEXTURE_2D, p.kept)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, p.kept, 0)
	}
	gl.Viewport(0, 0, width, height)
	p.paintParts(u, parts)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, p.canvas)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	gl.BlitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	return true
}

func (p *Painter) paintParts(u *UI, parts []image.Rectangle) {
	data, background := imgui.RenderedDrawData(), vec4(PanelColor)
	size := data.DisplaySize()
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.Enable(gl.SCISSOR_TEST)
	defer gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(background.X, background.Y, background.Z, 1)
	for _, part := range parts {
		scissor(part)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	p.uploadImages(u.images.shown)
	p.upload(u)
	gl.UseProgram(p.program)
	gl.Uniform2f(p.size, size.X, size.Y)
	gl.BindVertexArray(p.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.buffers[0])
	for _, list := range data.CommandLists() {
		p.paintList(list, u.pictures, parts)
	}
}

func scissor(r image.Rectangle) {
	gl.Scissor(int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()))
}

// paintList is given where each picture lies, by its texture.
func (p *Painter) paintList(list imgui.DrawList, pictures map[uint32]image.Rectangle, parts []image.Rectangle) {
	vertices, vertexBytes := list.VertexBuffer()
	indices, indexBytes := list.IndexBuffer()
	gl.BufferData(gl.ARRAY_BUFFER, vertexBytes, vertices, gl.STREAM_DRAW)
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, indexBytes, indices, gl.STREAM_DRAW)
	for _, c := range list.Commands() {
		for _, part := range parts {
			if clip := clipOf(c).Intersect(part); !clip.Empty() {
				p.paintCommand(c, clip, pictures)
			}
		}
	}
}

func (p *Painter) paintCommand(c imgui.DrawCommand, clip image.Rectangle, pictures map[uint32]image.Rectangle) {
	texture := uint32(c.TextureID())
	if picture, ok := pictures[texture]; ok {
		p.copyPicture(texture, picture, picture.Intersect(clip))
		return
	}
	if texture >= firstImage {
		gl.BindTexture(gl.TEXTURE_2D, p.images[texture])
		gl.Uniform2f(p.atlas, 1, 0)
	} else {
		gl.BindTexture(gl.TEXTURE_2D, p.texture)
		gl.Uniform2f(p.atlas, p.split[0], p.split[1])
	}
	scissor(clip)
	gl.DrawElementsBaseVertexWithOffset(gl.TRIANGLES, int32(c.ElementCount()), gl.UNSIGNED_SHORT, uintptr(2*c.IndexOffset()), int32(c.VertexOffset()))
}

// copyPicture copies a part of the picture and does not shade it, which a software renderer does several times as fast.
func (p *Painter) copyPicture(texture uint32, picture, part image.Rectangle) {
	from := part.Sub(picture.Min)
	gl.Disable(gl.SCISSOR_TEST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, p.reader)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
	gl.BlitFramebuffer(int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
		int32(part.Min.X), int32(part.Min.Y), int32(part.Max.X), int32(part.Max.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	gl.Enable(gl.SCISSOR_TEST)
}
