package component

import (
	"image"
	"iter"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// TileSource is a [Tiled] component that can be exported as tiles.
type TileSource interface {
	Tiled
	// TileLayer may load assets, so no task may call it.
	TileLayer(*asset.Library) TileLayer
}

// TileLayer is such a component as it shows, for another engine. A tile is its column and row in the sheet, from 0 at the top left.
type TileLayer struct {
	Source    asset.ID       // its tileset, or else its image
	Texture   *asset.Texture // or nil, for plain rectangles
	Sheet     image.Point    // columns and rows
	First     image.Rectangle
	Gap       int
	CellSize  geom.Vec2
	Span      geom.Vec2 // in cells, from a cell's bottom left
	Color     geom.Color
	Order     int
	Sharp     bool
	Invisible bool
	Terrains  []TileTerrain
	Describe  func(tile image.Point) TileDescription
	// Painted has the tiles that collide, and Added those that patterns put over them. Y counts upward.
	Painted, Added iter.Seq2[image.Point, PlacedTile]
}

// TileTerrain is what tiles join as.
type TileTerrain struct {
	Name  string
	Color geom.Color
}

// PlacedTile is the picture in a cell. It is transposed before it is flipped.
type PlacedTile struct {
	Tile                     image.Point
	FlipX, FlipY, Transposed bool
}

// TileDescription is what one tile is and does.
type TileDescription struct {
	Polygons       [][]geom.Vec2 // from 0 0 at its top left to 1 1
	OneWay, Ladder bool
	Joins          [9]string // the terrains of its parts, in rows from the top left
	Chance         float64
	Frames         []TileFrame
	Properties     map[string]schema.Literal
}

// TileFrame is one picture of an animated tile.
type TileFrame struct {
	Tile    image.Point
	Seconds float64
}
