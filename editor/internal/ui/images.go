package ui

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/inkyblackness/imgui-go/v4"
	"golang.org/x/image/draw"
)

const (
	firstImage = 1 << 30 // texture IDs from here on are the numbers of images, not OpenGL's names
	maxImages  = 256     // that are kept while they are out of view
)

// images numbers those that have been shown. A number is never used again.
type images struct {
	numbers map[sizedImage]uint32
	shown   map[uint32]sizedImage // in this frame
	count   uint32
}

// sizedImage is a picture with the pixels that it covers.
type sizedImage struct {
	picture *image.NRGBA
	size    image.Point
}

// scaled does the work of mipmaps, whose first use stalls a software rasteriser for a tenth of a second.
func (s sizedImage) scaled() *image.NRGBA {
	to := image.NewNRGBA(image.Rectangle{Max: s.size})
	draw.BiLinear.Scale(to, to.Rect, s.picture, s.picture.Rect, draw.Src, nil)
	return to
}

func (m *images) begin() {
	if m.numbers == nil {
		m.numbers, m.shown = map[sizedImage]uint32{}, map[uint32]sizedImage{}
	}
	if len(m.numbers) > len(m.shown)+maxImages {
		for picture, number := range m.numbers {
			if m.shown[number].picture == nil {
				delete(m.numbers, picture)
			}
		}
	}
	clear(m.shown)
}

// Image fills r with a picture, which must never change.
func (c *canvas) Image(r Rect, picture *image.NRGBA) {
	m := &c.images
	from, to := c.corners(r)
	sized := sizedImage{picture, image.Pt(max(1, int(to.X-from.X+0.5)), max(1, int(to.Y-from.Y+0.5)))}
	number := m.numbers[sized]
	if number == 0 {
		number = firstImage + m.count
		m.numbers[sized], m.count = number, m.count+1
	}
	m.shown[number] = sized
	imgui.WindowDrawList().AddImageV(imgui.TextureID(number), from, to, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, 0xffffffff)
}

// uploadImages gives each image of the frame a texture.
func (p *Painter) uploadImages(shown map[uint32]sizedImage) {
	if len(p.images) > len(shown)+maxImages {
		p.freeImages()
	}
	for number, sized := range shown {
		if p.images[number] != 0 {
			continue
		}
		picture := sized.scaled()
		var texture uint32
		gl.GenTextures(1, &texture)
		gl.BindTexture(gl.TEXTURE_2D, texture)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
		p.images[number] = texture
	}
}

func (p *Painter) freeImages() {
	for _, texture := range p.images {
		gl.DeleteTextures(1, &texture)
	}
	clear(p.images)
}
