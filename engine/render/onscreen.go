package render

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/internal/onscreen"
)

// keptPictures is for how many pictures a painted text is kept after its last use.
const keptPictures = 8

type textKey struct {
	component.Text // without its colours and its anchor
	density        float32
}

type paintedText struct {
	texture *asset.Texture
	density float64
	idle    int // pictures
}

// drawOnScreen draws what is anchored to the screen, in a space whose unit is a pixel and whose origin is the picture's top left.
func (r *Renderer) drawOnScreen(p *Picture) {
	for key, painted := range r.texts {
		painted.idle++
		if painted.idle > keptPictures {
			r.freeTexture(painted.texture)
			delete(r.texts, key)
		}
	}
	items := onscreen.Items(p.World, &p.View, p.unseen())
	if len(items) == 0 {
		return
	}
	pixels := geom.View{Pose: geom.Identity(), Ortho: p.View.Size[1], Near: -1, Far: 1, Size: p.View.Size}
	pixels.Pose.Origin = geom.Vec3{p.View.Size[0] / 2, -p.View.Size[1] / 2}
	r.setCamera(&pixels, true)
	blend()
	gl.Disable(gl.DEPTH_TEST)
	for i := range items {
		item, m, unit := &items[i], p.World.Matrix(items[i].Slot), p.View.Size[1]/onscreen.Height
		corner, _ := item.View.Project(m.Point(item.Box.Corner(2)))
		place := screenPlace{geom.Vec2{math.Round(corner[0]), -math.Round(corner[1])}, m.Axes[0].Vec2().Mul(unit), m.Axes[1].Vec2().Mul(-unit)}
		if item.Text != nil {
			r.drawText(item.Text, place)
		} else {
			texture, _ := p.World.Assets.Texture(item.Image.Image) // what is wrong with it is among the problems
			r.drawSprites(component.Square(), texture, []spriteInstance{place.instance(item.Image.Size, item.Image.Color, item.Image.Filter == "sharp")}, false)
		}
	}
}

// screenPlace is an item's top left, and one of its units to the right and downward.
type screenPlace struct{ corner, right, down geom.Vec2 }

func (s screenPlace) instance(size geom.Vec2, color geom.Color, sharp bool) spriteInstance {
	instance := spriteInstance{Region: component.WholeRegion, Cell: [3]float32{1, 1}}
	instance.Tint = color
	if sharp {
		instance.Cell[2] = 1
	}
	for i, row := range [2]*[4]float32{&instance.Row0, &instance.Row1} {
		*row = with(geom.Vec3{s.right[i] * size[0], -s.down[i] * size[1]}, s.corner[i]+s.down[i]*size[1])
	}
	return instance
}

func (r *Renderer) drawText(t *component.Text, place screenPlace) {
	key := textKey{component.Text{Text: t.Text, Size: t.Size, Width: t.Width, Align: t.Align}, float32(max(place.right.Len(), place.down.Len()))}
	if key.density < 1e-3 {
		return
	}
	painted := r.texts[key]
	if painted == nil {
		pixels, density := onscreen.Paint(t, float64(key.density))
		painted = &paintedText{texture: &asset.Texture{Image: asset.NewImage(pixels)}, density: density}
		r.texts[key] = painted
	}
	painted.idle = 0
	size, below := geom.Vec2{float64(painted.texture.Image.Size.X), float64(painted.texture.Image.Size.Y)}.Mul(1/painted.density), place
	drop := math.Ceil(t.Size * painted.density / 20)
	below.corner = below.corner.Add(geom.Vec2{drop, -drop})
	shadow := t.Shadow.Fade(float64(t.Color[3]) / 255)
	r.drawSprites(component.Square(), painted.texture, []spriteInstance{below.instance(size, shadow, false), place.instance(size, t.Color, false)}, false)
}
