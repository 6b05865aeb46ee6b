package tilemap

import (
	"cmp"
	"image"
	"iter"

	"plinth/engine/asset"
	"plinth/engine/component"
)

// TileLayer makes it a [component.TileSource].
func (t *Tilemap) TileLayer(assets *asset.Library) component.TileLayer {
	g := t.Grid(assets)
	set := cmp.Or(g.Tileset, &Tileset{Gap: t.Gap})
	l := component.TileLayer{
		Source: cmp.Or(t.Tileset, t.Image), Texture: g.Texture, Sheet: image.Pt(g.Sheet.Columns, g.Sheet.Rows), First: g.Sheet.Pixels(Tile{Column: 1, Row: 1}), Gap: set.Gap,
		CellSize: t.CellSize, Span: g.Span(), Color: t.Color, Order: t.Order, Sharp: t.Filter == "sharp", Invisible: t.Invisible,
		Painted: g.placed(false), Added: g.placed(true),
	}
	for _, name := range set.TerrainNames() {
		l.Terrains = append(l.Terrains, component.TileTerrain{Name: name, Color: set.Terrains[name].Color})
	}
	l.Describe = func(at image.Point) component.TileDescription {
		tile := Tile{Column: uint16(at.X + 1), Row: uint16(at.Y + 1)}
		info := set.Info(tile)
		shape, polygons := g.ShapeOf(tile)
		d := component.TileDescription{
			Polygons: polygons, OneWay: shape == OneWay, Ladder: shape == Ladder, Joins: ParseJoins(info.Joins), Chance: info.Chance, Properties: info.Properties,
		}
		for _, f := range info.Frames {
			if shown, err := ParseTile(f.Tile); err == nil && g.Sheet.Has(shown) { // any other is among the problems
				d.Frames = append(d.Frames, component.TileFrame{Tile: shown.point(), Seconds: f.Seconds})
			}
		}
		return d
	}
	return l
}

func (t Tile) point() image.Point { return image.Pt(int(t.Column)-1, int(t.Row)-1) }

func (g Grid) placed(added bool) iter.Seq2[image.Point, component.PlacedTile] {
	return func(yield func(image.Point, component.PlacedTile) bool) {
		for cell, t := range g.Pictures(added) {
			if !yield(image.Point(cell), component.PlacedTile{Tile: t.point(), FlipX: t.FlipX, FlipY: t.FlipY, Transposed: t.Transposed}) {
				return
			}
		}
	}
}
