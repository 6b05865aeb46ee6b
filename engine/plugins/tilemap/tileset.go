package tilemap

import (
	"sync/atomic"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// TilesetKind is that of a [Tileset]'s file.
const TilesetKind asset.Kind = "tileset"

// Tileset is a sheet of tiles that Tilemaps share, with what each tile is and does.
type Tileset struct {
	Image    asset.ID            `asset:"image" help:"The sheet of tiles."`
	TileSize geom.Vec2           `range:"1,4096" unit:"px" step:"0.25" help:"Of one tile in the sheet."`
	Margin   int                 `range:"0,4096" unit:"px" step:"0.1" help:"Above the sheet's first row, and left of its first column."`
	Gap      int                 `range:"0,4096" unit:"px" step:"0.1" help:"Between two tiles of the sheet."`
	Span     geom.Vec2           `range:"0.01,64" unit:"cells" step:"0.01" help:"How far a tile reaches from its cell's bottom left."`
	Shape    Shape               `choices:"guess,none,full" help:"How a tile collides that has no shape of its own. A guess goes by which of its pixels are clear."`
	Terrains map[string]Terrain  `help:"By name. A terrain is painted as a whole, and takes the tiles that join."`
	Patterns map[string]Pattern  `help:"By name. A pattern adds tiles at the cells that match it, such as grass on top."`
	Tiles    map[string]TileInfo `show:"none" help:"What has been set for single tiles, by their names."`

	compiled atomic.Pointer[rules]
}

// Tilesets is their kind of document.
var Tilesets = content.RegisterDocument(TilesetKind, Tileset{TileSize: geom.Vec2{16, 16}, Span: geom.Vec2{1, 1}, Shape: Guess},
	schema.Info{Help: "A sheet of tiles, with their shapes, terrains and animations.", Icon: "tiles"})

// Terrain is something that is painted as a whole, such as ground or water.
type Terrain struct {
	Order int        `range:"-1000,1000" step:"0.1" help:"Where two meet, the higher one takes the tiles that lead over to the lower."`
	Color geom.Color `help:"Of its marks on the sheet."`
}

// Pattern adds a tile at each painted cell that matches. A condition is a terrain's name, empty or painted, and may begin with not.
type Pattern struct {
	On     string  `help:"What the cell must be: a terrain's name, or painted. It may begin with not."`
	Above  string  `omit:"initial" help:"What the cell above must be: a terrain's name, painted or empty, with or without not. Leave it blank for anything."`
	Below  string  `omit:"initial" help:"Likewise."`
	Left   string  `omit:"initial" help:"Likewise."`
	Right  string  `omit:"initial" help:"Likewise."`
	Tiles  string  `help:"One of these is added, such as A9, or A9:C9."`
	At     string  `choices:"here,above,below,left,right" help:"The cell that it is added to. It collides with nothing."`
	Chance float64 `range:"0,1" step:"0.005" help:"The part of the matching cells that get one."`
}

// Initialize makes it a [schema.Initializer].
func (p *Pattern) Initialize() { p.On, p.Chance = "painted", 1 }

// TileInfo is what has been set for one tile.
type TileInfo struct {
	Shape    Shape         `choices:"usual,guess,none,full,one-way,ladder,rising,falling,polygon" omit:"initial"`
	Polygons [][]geom.Vec2 `range:"-64,64" omit:"initial"` // from 0 0 at the tile's top left to 1 1 at its bottom right
	// Joins has the terrains of its three by three parts, in rows from the top left, with a dot for none.
	Joins      string                    `omit:"initial"`
	Chance     float64                   `range:"0,1e6" omit:"initial"` // among those that fit equally; with 0 it is only painted by hand
	Frames     []Frame                   `omit:"initial"`
	Properties map[string]schema.Literal `omit:"initial"`
}

// Initialize makes it a [schema.Initializer].
func (t *TileInfo) Initialize() { t.Shape, t.Chance = Usual, 1 }

// Frame is one picture of an animated tile.
type Frame struct {
	Tile    string
	Seconds float64 `range:"0.001,3600"`
}

// Info returns what is set for a tile's picture, or else the defaults.
func (s *Tileset) Info(t Tile) TileInfo {
	info, ok := s.Tiles[t.Plain().String()]
	if !ok {
		info.Initialize()
	}
	return info
}

// SetInfo is for the caller's own copy. It leaves out a tile that has only defaults.
func (s *Tileset) SetInfo(t Tile, info TileInfo) {
	name := t.Plain().String()
	if info.Shape == Usual && info.Chance == 1 && info.Joins == "" && len(info.Polygons)+len(info.Frames)+len(info.Properties) == 0 {
		delete(s.Tiles, name)
	} else if s.Tiles == nil {
		s.Tiles = map[string]TileInfo{name: info}
	} else {
		s.Tiles[name] = info
	}
}

// Sheet cuts up a texture.
func (s *Tileset) Sheet(texture *asset.Texture) Sheet {
	return cut(texture, s.TileSize, s.Margin, s.Gap)
}
