// Package tilemap is a grid of tiles from a sheet, stored in strips that merge. Terrains are stored as
// they were painted, and take the tiles that join only when they are shown.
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
	Tileset   asset.ID   `asset:"tileset" help:"Its sheet, with the shapes, terrains and animations of the tiles. It takes the place of the next four fields."`
	Image     asset.ID   `asset:"image" when:"tileset=" help:"The sheet of tiles. Without one, each tile is a plain rectangle."`
	TileSize  geom.Vec2  `range:"1,4096" unit:"px" when:"tileset=" step:"0.25" help:"Of one tile in the sheet."`
	Margin    int        `range:"0,4096" unit:"px" when:"tileset=" step:"0.1" help:"Above the sheet's first row, and left of its first column."`
	Gap       int        `range:"0,4096" unit:"px" when:"tileset=" step:"0.1" help:"Between two tiles of the sheet."`
	CellSize  geom.Vec2  `range:"0.001,10000" unit:"m" step:"0.01" help:"Of one cell of the grid."`
	Color     geom.Color `help:"Multiplies the image."`
	Order     int        `range:"-1000000,1000000" step:"0.1" help:"A higher one is drawn over a lower, as with sprites."`
	Filter    string     `choices:"sharp,smooth" help:"Sharp shows the image's pixels as squares."`
	Seed      int        `range:"0,1000000" step:"0.1" help:"Another one picks other variants for its terrains and patterns."`
	Invisible bool       `help:"The game does not draw it. It still collides, and the editor shows it faintly."`
	Tiles     Strips     `show:"none" help:"What has been painted, in strips of 16 cells of a row."`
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

// cut counts only whole tiles.
func cut(texture *asset.Texture, tile geom.Vec2, margin, gap int) Sheet {
	s := Sheet{image: texture.Image.Size, margin: margin, gap: gap}
	s.tile = image.Pt(max(1, int(math.Round(tile[0]))), max(1, int(math.Round(tile[1]))))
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

// TileAt returns the tile that is nearest to a pixel.
func (s Sheet) TileAt(pixel geom.Vec2) Tile {
	index := func(at float64, tile, count int) uint16 {
		return uint16(min(max(int(at-float64(s.margin)+float64(s.gap)/2)/(tile+s.gap), 0), count-1) + 1)
	}
	return Tile{Column: index(pixel[0], s.tile.X, s.Columns), Row: index(pixel[1], s.tile.Y, s.Rows)}
}

// Count makes it [component.Tiled].
func (t *Tilemap) Count() (n int) {
	for range t.Tiles.Painted() {
		n++
	}
	return n
}

// FormatVersion makes it [component.Versioned]. The first had no tilesets and no turned tiles.
func (t *Tilemap) FormatVersion() int {
	if t.Tileset != "" || t.Invisible {
		return 2
	}
	for _, tile := range t.Tiles.Painted() {
		if tile.Transposed || tile.Terrain != "" {
			return 2
		}
	}
	return 1
}

// Check makes it [component.Checked]. It does not read the tiles; Generate tells what is wrong with those.
func (t *Tilemap) Check(c scene.Context) error {
	g := t.Grid(c.Assets) // a missing asset is a problem of its own
	if s := g.Sheet; g.Texture != nil && s.Columns*s.Rows == 0 {
		return fmt.Errorf("no tile of %d by %d pixels fits into its image, which is %d by %d", s.tile.X, s.tile.Y, s.image.X, s.image.Y)
	} else if err := g.Tileset.rules().err; err != nil {
		return fmt.Errorf("in its tileset, %w", err)
	}
	return nil
}
