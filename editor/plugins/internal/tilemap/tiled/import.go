package tiled

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/project/workspace"
)

func init() {
	workspace.RegisterSceneImporter(workspace.SceneImporter{Extensions: []string{".tmx", ".tmj", ".json"}, Read: read})
}

type importer struct {
	*flatmap.Import
	level    *flatmap.Level
	source   *tiledMap
	grid     geom.Vec2
	sheets   []*sheet // as the map's tilesets
	external map[string]*sheet
	ids      map[int]scene.ID // of the objects' entities
}

// inherited is what a group does to the layers in it.
type inherited struct {
	parent         *scene.Entity
	offset, factor geom.Vec2
	color          geom.Color
}

func read(ctx context.Context, i *workspace.SceneImport) error {
	source, err := decode[tiledMap](i.File)
	switch {
	case err != nil:
		return err
	case source.Orientation == "" || min(source.TileWidth, source.TileHeight) < 1:
		return fmt.Errorf("%s is no map of Tiled's: it has no orientation or no size of tile", i.File)
	case source.Orientation != "orthogonal":
		return fmt.Errorf("%s has a grid that is %.20s, and Plinth has only orthogonal ones", i.File, source.Orientation)
	}
	m := &importer{Import: flatmap.Begin(i), source: source, grid: geom.Vec2{float64(source.TileWidth), float64(source.TileHeight)}, external: map[string]*sheet{}, ids: map[int]scene.ID{}}
	if err := m.make(ctx); err != nil {
		return fmt.Errorf("%s: %w", i.File, err)
	}
	m.End()
	return nil
}

func (m *importer) make(ctx context.Context) error {
	slices.SortStableFunc(m.source.Tilesets, func(a, b *tileset) int { return cmp.Compare(a.FirstID, b.FirstID) })
	for _, t := range m.source.Tilesets {
		s, err := m.loadSheet(t, m.File)
		if err != nil {
			return err
		}
		m.sheets = append(m.sheets, s)
	}
	var cells image.Rectangle
	m.survey(m.source.Layers, &cells)
	if !m.source.Infinite || flag(cells.Empty()) {
		cells = image.Rect(0, 0, max(m.source.Width, 1), max(m.source.Height, 1))
	}
	m.level = m.Level(flatmap.Stem(m.File), m.pixel(cells.Min.X, cells.Min.Y), m.pixel(cells.Dx(), cells.Dy()), m.grid[0], parseColor(m.source.Background))
	if fields := m.fields(m.source.Properties); fields != nil {
		m.Classify(m.level.Group("Map", nil), "MapProperties", geom.Color{}, geom.Vec2{}, fields)
	}
	return m.addLayers(ctx, m.source.Layers, inherited{factor: geom.Vec2{1, 1}, color: geom.RGB(0xffffff)})
}

func (m *importer) pixel(x, y int) geom.Vec2 {
	return geom.Vec2{float64(x) * m.grid[0], float64(y) * m.grid[1]}
}

func (m *importer) fields(all properties) []flatmap.Field {
	return all.fields("", func(object int) scene.ID { return m.ids[object] })
}

// survey finds the cells that chunks cover, and gives each object an ID, so that others can link to it.
func (m *importer) survey(layers []*layer, cells *image.Rectangle) {
	for _, l := range layers {
		for _, c := range l.chunks() {
			*cells = cells.Union(image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height))
		}
		for _, o := range l.Objects {
			if o.ID != 0 {
				m.ids[o.ID] = scene.NewID()
			}
		}
		m.survey(l.Layers, cells)
	}
}

func (m *importer) addLayers(ctx context.Context, layers []*layer, above inherited) error {
	for _, l := range layers {
		own, tint := above, cmp.Or(parseColor(l.Tint), geom.RGB(0xffffff)).Fade(*cmp.Or(l.Opacity, new(1.0)))
		own.offset = own.offset.Add(geom.Vec2{l.OffsetX, l.OffsetY})
		own.factor = geom.Vec2{own.factor[0] * *cmp.Or(l.ParallaxX, new(1.0)), own.factor[1] * *cmp.Or(l.ParallaxY, new(1.0))}
		for i := range tint {
			own.color[i] = uint8((int(own.color[i])*int(tint[i]) + 127) / 255)
		}
		e, err := m.addLayer(ctx, l, own)
		if err != nil {
			return err
		} else if e == nil {
			continue
		}
		e.Hidden, e.Locked = l.Visible != nil && !bool(*l.Visible), bool(l.Locked)
		if own.factor != above.factor || l.RepeatX || l.RepeatY {
			origin := m.level.Point(geom.Vec2{m.source.ParallaxX, m.source.ParallaxY})
			e.Set(component.ParallaxType, &component.Parallax{Factor: own.factor, Origin: origin, RepeatX: bool(l.RepeatX), RepeatY: bool(l.RepeatY), Darkened: true})
		}
		if fields := m.fields(l.Properties); fields != nil || l.Class != "" {
			m.Classify(e, cmp.Or(l.Class, "LayerProperties"), geom.Color{}, geom.Vec2{}, fields)
		}
	}
	return ctx.Err()
}

// addLayer returns nil for an element that is none.
func (m *importer) addLayer(ctx context.Context, l *layer, own inherited) (*scene.Entity, error) {
	switch l.kind() {
	case "layer":
		tiles, err := m.tilesOf(l, own.offset)
		if err != nil {
			return nil, fmt.Errorf("the layer %s: %w", l.Name, err)
		}
		return m.level.Tiles(l.Name, own.parent, m.grid, own.color, tiles)
	case "imagelayer":
		e := m.level.Add(l.Name, own.parent, own.offset)
		if l.image().Source != "" {
			picture := m.image(l.image(), m.File)
			m.level.Sprite(e, flatmap.Picture{Image: picture, Size: geom.Vec2{float64(picture.Size.X), float64(picture.Size.Y)}, Pivot: geom.Vec2{0, 1}, Color: own.color})
		}
		return e, nil
	case "objectgroup":
		own.parent = m.level.Group(l.Name, own.parent)
		return own.parent, m.addObjects(l, own)
	case "group":
		own.parent = m.level.Group(l.Name, own.parent)
		return own.parent, m.addLayers(ctx, l.Layers, own)
	}
	return nil, nil
}

// find returns the sheet of a global ID, and the tile's own ID in that.
func (m *importer) find(global uint32) (*sheet, int, error) {
	for i, t := range slices.Backward(m.source.Tilesets) {
		if t.FirstID <= global&idBits {
			return m.sheets[i], int(global&idBits - t.FirstID), nil
		}
	}
	return nil, 0, fmt.Errorf("the tile %d is in none of the map's tilesets", global&idBits)
}

func (m *importer) tilesOf(l *layer, offset geom.Vec2) (tiles []flatmap.Placed, err error) {
	for _, c := range l.chunks() {
		ids, err := l.ids(c)
		if err != nil {
			return nil, err
		}
		for i, global := range ids {
			if global&idBits == 0 {
				continue
			}
			s, id, err := m.find(global)
			if err != nil {
				return nil, err
			} else if len(tiles) == flatmap.MaxTiles {
				return nil, fmt.Errorf("it has more than %d tiles", flatmap.MaxTiles)
			}
			t := s.tile(id)
			t.FlipX, t.FlipY, t.Transposed = global&flippedX != 0, global&flippedY != 0, global&transposed != 0
			tiles = append(tiles, flatmap.Placed{Sheet: s.Sheet, Tile: t, At: m.pixel(c.X+i%c.Width, c.Y+i/c.Width).Add(offset).Add(s.slack(id, t)), Alpha: 1})
		}
	}
	return tiles, nil
}

// slack moves a small image of a collection back to its cell's corner, when a flip has taken it to the other side of its place.
func (s *sheet) slack(id int, t tilemap.Tile) (shift geom.Vec2) {
	room := s.Set.TileSize.Sub(s.size(id))
	if t.Transposed {
		room = geom.Vec2{room[1], room[0]}
	}
	if t.FlipX != t.Transposed {
		shift[0] = -room[0]
	}
	if t.FlipY != t.Transposed {
		shift[1] = room[1]
	}
	return shift
}
