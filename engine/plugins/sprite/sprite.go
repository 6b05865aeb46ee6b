// Package sprite shows images, and the frames of sheets, as flat rectangles.
package sprite

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Sprite is a rectangle in its entity's XY plane.
type Sprite struct {
	Image     asset.ID   `asset:"image" help:"Without one, a plain rectangle."`
	Color     geom.Color `help:"Multiplies the image."`
	Size      geom.Vec2  `range:"0,1e9" unit:"m" help:"Its width and height."`
	Pivot     geom.Vec2  `range:"-1000,1000" step:"0.005" help:"Where the entity's origin lies in it: 0 0 is the bottom left, and 1 1 the top right."`
	FlipX     bool       `help:"Mirrors it left to right, about the pivot."`
	FlipY     bool       `help:"Mirrors it top to bottom, about the pivot."`
	FacesLeft bool       `help:"Its image faces left, so a Platformer mirrors it to go right."`
	Order     int        `range:"-1000000,1000000" step:"0.1" help:"A higher one is drawn over a lower. Of two with the same, the nearer is, and then the later in the tree."`
	Filter    string     `choices:"sharp,smooth" help:"Sharp shows the image's pixels as squares."`

	Animation string `help:"A tag of an Aseprite file, which plays with the file's own timing in place of the grid below. Empty plays all its frames."`

	RegionCorner geom.Vec2 `range:"0,65536" unit:"px" step:"0.25" help:"The top left of the part of the image that is used."`
	RegionSize   geom.Vec2 `range:"0,65536" unit:"px" step:"0.25" help:"Of that part. 0 reaches to the image's edge."`
	Columns      int       `range:"1,4096" step:"0.1" help:"Cuts the region into so many frames across."`
	Rows         int       `range:"1,4096" step:"0.1" help:"And into so many down."`
	Gap          int       `range:"0,4096" unit:"px" step:"0.1" help:"Between two frames."`
	Frame        int       `range:"0,16777215" step:"0.1" help:"The one that shows, or the first of an animation. They count from 0, in rows from the top left."`
	Frames       int       `range:"1,4096" step:"0.1" help:"With more than 1, it goes through so many in turn."`
	Rate         float64   `range:"0,1000" unit:"/s" step:"0.05" help:"Frames a second."`
	Loop         bool      `help:"Without this it stays on the last frame."`
	Playing      bool      `help:"While this is off, it shows the first frame."`
}

// Type is the schema of [Sprite].
var Type = schema.Register(Sprite{
	Color: geom.RGB(0xffffff), Size: geom.Vec2{1, 1}, Pivot: geom.Vec2{0.5, 0.5}, Filter: "sharp",
	Columns: 1, Rows: 1, Frames: 1, Rate: 10, Loop: true, Playing: true,
}, schema.Info{Help: "Shows an image, or a frame of a sheet, as a flat rectangle.", Icon: "sprite", Kind: true, Group: "2D"})

// Generate makes it a [component.Generator].
func (s *Sprite) Generate(g component.Builder) {
	texture, _ := g.Assets().Texture(s.Image) // what is wrong with it is among the problems
	flat := &component.Sprite{Order: s.Order, Sharp: s.Filter == "sharp", Regions: s.regions(texture)}
	flat.Cell = geom.Vec2{float64(flat.Regions[0].Size[0]), float64(flat.Regions[0].Size[1])}
	if texture != nil && texture.Flipbook != nil {
		texture = texture.Flipbook.Sheet
	}
	m := geom.Identity()
	for i, flipped := range [2]bool{s.FlipX, s.FlipY} {
		m.Axes[i][i] = s.Size[i]
		if flipped {
			m.Axes[i][i] = -s.Size[i]
		}
		m.Origin[i] = -s.Pivot[i] * m.Axes[i][i]
	}
	g.Add(flat.Mesh(component.Square(), texture, s.Color, m))
}

// region returns the part of an image of that size which is used, in pixels, cut to what there is.
func (s *Sprite) region(image geom.Vec2) (corner, size geom.Vec2) {
	for i := range 2 {
		corner[i] = min(s.RegionCorner[i], image[i]-1)
		size[i] = image[i] - corner[i]
		if s.RegionSize[i] > 0 {
			size[i] = min(size[i], s.RegionSize[i])
		}
	}
	return corner, size
}

func sizeOf(t *asset.Texture) geom.Vec2 {
	return geom.Vec2{float64(t.Image.Size.X), float64(t.Image.Size.Y)}
}

// NaturalSize returns the size at which a frame in a texture has so many pixels to a metre.
func (s *Sprite) NaturalSize(t *asset.Texture, pixels float64) geom.Vec2 {
	return geom.RoundVec(s.framePixels(t).Mul(1 / pixels).Vec3(0)).Vec2()
}

func (s *Sprite) framePixels(t *asset.Texture) geom.Vec2 {
	_, size := s.region(sizeOf(t))
	if t.Flipbook != nil {
		return size
	}
	along := func(pixels float64, frames int) float64 {
		return max(pixels-float64(s.Gap*(frames-1)), 1) / float64(frames)
	}
	return geom.Vec2{along(size[0], s.Columns), along(size[1], s.Rows)}
}

// regions goes on from the sheet's last frame with its first.
func (s *Sprite) regions(t *asset.Texture) []component.Region {
	if t == nil {
		return []component.Region{component.WholeRegion}
	}
	if t.Flipbook != nil {
		return s.flipbookRegions(t)
	}
	all, image := make([]component.Region, s.Frames), sizeOf(t)
	for n := range all {
		corner, size := s.FramePixels(t, (s.Frame+n)%(s.Columns*s.Rows))
		for i := range 2 {
			all[n].Corner[i], all[n].Size[i] = float32(corner[i]/image[i]), float32(size[i]/image[i])
		}
	}
	return all
}

// FramePixels returns where a frame of its grid lies in a texture.
func (s *Sprite) FramePixels(t *asset.Texture, frame int) (corner, size geom.Vec2) {
	corner, _ = s.region(sizeOf(t))
	size = s.framePixels(t)
	return corner.Add(geom.Vec2{float64(frame%s.Columns) * (size[0] + float64(s.Gap)), float64(frame/s.Columns) * (size[1] + float64(s.Gap))}), size
}

// FormatVersion makes it [component.Versioned]. The first had no gaps, and all images faced right.
func (s *Sprite) FormatVersion() int {
	if s.Gap > 0 || s.FacesLeft {
		return 2
	}
	return 1
}

// Check makes it [component.Checked].
func (s *Sprite) Check(c scene.Context) error {
	if last, cells := s.Frame+s.Frames-1, s.Columns*s.Rows; last >= cells {
		return fmt.Errorf("it goes up to frame %d, and %d columns by %d rows end at frame %d", last, s.Columns, s.Rows, cells-1)
	}
	if t, err := c.Assets.Texture(s.Image); t != nil && err == nil && c.Assets.Pending() == 0 {
		if image, end := sizeOf(t), s.RegionCorner.Add(geom.Vec2{max(s.RegionSize[0], 1), max(s.RegionSize[1], 1)}); end[0] > image[0] || end[1] > image[1] {
			return fmt.Errorf("its region reaches past the image, which is %g by %g pixels", image[0], image[1])
		}
	}
	return s.checkAnimation(c.Assets)
}

// Asset makes it a [component.AssetHolder].
func (s *Sprite) Asset() (*asset.ID, asset.Kind) { return &s.Image, asset.ImageKind }

// FitAsset gives it the size at which its image has the scene's pixels to a metre.
func (s *Sprite) FitAsset(c scene.Context) error {
	texture, err := c.Assets.Texture(s.Image)
	if err == nil {
		s.Size = s.NaturalSize(texture, component.Scene2DOf(c.Scene).Pixels)
	}
	return err
}

// WithGait makes it a [component.GaitShower]: it faces the way that it goes, and it plays while it runs.
func (s *Sprite) WithGait(heading float64, standing bool) schema.Data {
	flipped, playing := s.FlipX, heading != 0 && standing
	if heading != 0 {
		flipped = heading < 0 != s.FacesLeft
	}
	if flipped == s.FlipX && playing == s.Playing {
		return nil
	}
	own := *s
	own.FlipX, own.Playing = flipped, playing
	return &own
}
