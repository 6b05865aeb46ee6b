// Package tilemap is a grid of tiles from a sheet, stored in strips that merge. It has no system.
package tilemap

import (
	"fmt"
	"image"
	"math"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Tilemap is a grid in its entity's XY plane. Cell 0 0 has its bottom left at the origin, and Y counts upward.
type Tilemap struct {
	Image    asset.ID          `asset:"image" help:"The sheet of tiles. Without one, each tile is a plain rectangle."`
	TileSize geom.Vec2         `range:"1,4096" unit:"px" step:"0.25" help:"Of one tile in the sheet."`
	Margin   int               `range:"0,4096" unit:"px" step:"0.1" help:"Above the sheet's first row, and left of its first column."`
	Gap      int               `range:"0,4096" unit:"px" step:"0.1" help:"Between two tiles of the sheet."`
	CellSize geom.Vec2         `range:"0.001,10000" unit:"m" step:"0.01" help:"Of one cell of the grid."`
	Color    geom.Color        `help:"Multiplies the image."`
	Order    int               `range:"-1000000,1000000" step:"0.1" help:"A higher one is drawn over a lower, as with sprites."`
	Filter   string            `choices:"sharp,smooth" help:"Sharp shows the image's pixels as squares."`
	Tiles    map[string]string `show:"none" help:"What has been painted, in strips of 16 cells of a row."`
}

// Type is the schema of [Tilemap].
var Type = schema.Register(Tilemap{TileSize: geom.Vec2{16, 16}, CellSize: geom.Vec2{1, 1}, Color: geom.RGB(0xffffff), Filter: "sharp"},
	schema.Info{Help: "A grid that is painted with tiles from a sheet.", Icon: "tilemap", Kind: true, Group: "2D"})

// Sheet is how an image is cut into tiles. Two that are equal cut alike.
type Sheet struct {
	Columns, Rows int
	image, tile   image.Point
	margin, gap   int
}

// Sheet cuts up a texture. Only whole tiles count.
func (t *Tilemap) Sheet(texture *asset.Texture) Sheet {
	s := Sheet{image: texture.Image.Size, margin: t.Margin, gap: t.Gap}
	s.tile = image.Pt(max(1, int(math.Round(t.TileSize[0]))), max(1, int(math.Round(t.TileSize[1]))))
	count := func(pixels, tile int) int { return min(max(pixels-s.margin+s.gap, 0)/(tile+s.gap), maxSheet) }
	s.Columns, s.Rows = count(s.image.X, s.tile.X), count(s.image.Y, s.tile.Y)
	return s
}

// Has reports whether the sheet reaches to a tile.
func (s Sheet) Has(t Tile) bool { return int(t.Column) <= s.Columns && int(t.Row) <= s.Rows }

// Pixels returns where a tile lies in the image.
func (s Sheet) Pixels(t Tile) image.Rectangle {
	corner := image.Pt(s.margin+(int(t.Column)-1)*(s.tile.X+s.gap), s.margin+(int(t.Row)-1)*(s.tile.Y+s.gap))
	return image.Rectangle{Min: corner, Max: corner.Add(s.tile)}
}

// Last returns the tile at the bottom right.
func (s Sheet) Last() Tile { return Tile{Column: uint16(s.Columns), Row: uint16(s.Rows)} }

// Check makes it [component.Checked]. It does not read the tiles; Generate tells what is wrong with those.
func (t *Tilemap) Check(c scene.Context) error {
	texture, err := c.Assets.Texture(t.Image)
	if texture == nil || err != nil {
		return nil // a missing image is a problem of its own
	}
	if s := t.Sheet(texture); s.Columns*s.Rows == 0 {
		return fmt.Errorf("no tile of %d by %d pixels fits into its image, which is %d by %d", s.tile.X, s.tile.Y, s.image.X, s.image.Y)
	}
	return nil
}
