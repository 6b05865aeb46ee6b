package tiled

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/variable"
)

func (x *exporter) addTileset(t *tileset) *tileset {
	t.FirstID, x.next, x.Tilesets = x.next, x.next+uint32(t.Count), append(x.Tilesets, t)
	return t
}

// tileset returns that of a Tilemap, which it adds to the map the first time.
func (x *exporter) tileset(g placedGrid) *tileset {
	style := g.Style
	style.Seed = 0
	if t := x.sets[style]; t != nil {
		return t
	}
	set, first := cmp.Or(g.Tileset, &tilemap.Tileset{Image: g.of.Image, Gap: g.of.Gap}), g.Sheet.Pixels(tilemap.Tile{Column: 1, Row: 1})
	t := x.addTileset(&tileset{
		Name: asset.Stem(x.w.Assets.Path(cmp.Or(g.of.Tileset, g.of.Image))), TileWidth: first.Dx(), TileHeight: first.Dy(), Margin: first.Min.X, Spacing: set.Gap,
		Count: g.Sheet.Columns * g.Sheet.Rows, Columns: g.Sheet.Columns, Pictured: x.image(set.Image, &g.Texture.Image.Pixels().NRGBA),
	})
	x.sets[style] = t
	if int(float64(x.TileWidth)*g.Span()[0]+0.5) != t.TileWidth {
		t.RenderSize = "grid"
	}
	if len(set.Patterns) > 0 {
		x.warn("the patterns of " + t.Name + " are left out; what they have added is a layer of its own")
	}
	terrains, names := &wangSet{Name: t.Name, Type: "corner"}, set.TerrainNames()
	for _, name := range names {
		terrains.Colors = append(terrains.Colors, wangColor{name, spellColor(set.Terrains[name].Color), -1, 1})
	}
	for id := range t.Count {
		own := tilemap.Tile{Column: uint16(id%t.Columns + 1), Row: uint16(id/t.Columns + 1)}
		if described := describe(g.Style, set.Info(own), own); described != nil {
			t.Tiles = append(t.Tiles, described)
		}
		if joins, marks := tilemap.ParseJoins(set.Info(own).Joins), make(numbers, len(wangParts)); joins != (tilemap.Joins{}) {
			for i, part := range wangParts {
				marks[i] = slices.Index(names, joins[part]) + 1
			}
			terrains.Type, terrains.Tiles = "mixed", append(terrains.Tiles, wangTile{id, marks})
		}
	}
	if names != nil {
		t.WangSets = []*wangSet{terrains}
	}
	return t
}

// describe returns nil for a tile that has nothing but its picture.
func describe(s tilemap.Style, info tilemap.TileInfo, t tilemap.Tile) *tile {
	own, size := &tile{ID: indexOf(s.Sheet, t)}, s.Sheet.Pixels(t).Size()
	if info.Chance != 1 {
		own.Probability = &info.Chance
	}
	for _, f := range info.Frames {
		shown, _ := tilemap.ParseTile(f.Tile) // what is wrong with it is among the problems
		own.Frames = append(own.Frames, frame{max(indexOf(s.Sheet, shown), 0), int(f.Seconds*1000 + 0.5)})
	}
	for _, name := range slices.Sorted(maps.Keys(info.Properties)) {
		kinds := map[variable.Kind]string{variable.Number: "float", variable.Bool: "bool", variable.Text: "string"}
		own.Properties = append(own.Properties, newProperty(name, kinds[info.Properties[name].Value().Kind()], string(info.Properties[name])))
	}
	shape, polygons := s.ShapeOf(t)
	if shape == tilemap.OneWay || shape == tilemap.Ladder {
		own.Properties = append(own.Properties, newProperty(shapeProperty, "string", strconv.Quote(string(shape))))
	}
	for i, polygon := range polygons {
		o := &object{ID: i + 1, Visible: new(flag(true)), Width: float64(size.X), Height: float64(size.Y)}
		for _, p := range polygon {
			if shape != tilemap.Full {
				o.Width, o.Height, o.Polygon = 0, 0, append(o.Polygon, point{p[0] * float64(size.X), p[1] * float64(size.Y)})
			}
		}
		own.Shapes = cmp.Or(own.Shapes, &layer{Type: "objectgroup", DrawOrder: "index", Visible: new(flag(true)), Opacity: new(1.0)})
		own.Shapes.Objects = append(own.Shapes.Objects, o)
	}
	if own.Probability == nil && own.Frames == nil && own.Properties == nil && own.Shapes == nil {
		return nil
	}
	return own
}
