package ldtk

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/workspace"
)

func init() {
	workspace.RegisterSceneImporter(workspace.SceneImporter{Extensions: []string{".ldtk"}, Read: read})
}

type importer struct {
	*flatmap.Import
	source *project
	sheets map[sheetKey]*flatmap.Sheet

	level *flatmap.Level      // that is being made
	ids   map[string]scene.ID // of its entities
}

type sheetKey struct {
	tileset int
	grid    float64
}

func read(ctx context.Context, i *workspace.SceneImport) error {
	source, err := decode[project](i.File)
	if err != nil {
		return err
	} else if source.Version == "" {
		return fmt.Errorf("%s is no project of LDtk's: it has no jsonVersion", i.File)
	}
	m, levels := &importer{Import: flatmap.Begin(i), source: source, sheets: map[sheetKey]*flatmap.Sheet{}}, source.Levels
	for _, w := range source.Worlds {
		levels = append(levels, w.Levels...)
	}
	for _, l := range levels {
		if l != nil && l.File != "" {
			l, err = decode[level](flatmap.Beside(i.File, l.File))
		}
		if err == nil && l != nil {
			err = cmp.Or(m.addLevel(l), ctx.Err())
		}
		if err != nil {
			return fmt.Errorf("%s: %w", i.File, err)
		}
	}
	m.End()
	return nil
}

func (m *importer) addLevel(l *level) error {
	grid := cmp.Or(m.source.Grid, 16)
	m.ids = map[string]scene.ID{}
	for _, each := range l.Layers {
		if each == nil || each.Grid <= 0 {
			return fmt.Errorf("a layer of %s has no grid", l.Name)
		} else if len(each.Auto)+len(each.Tiles) > 0 {
			grid = each.Grid
		}
		for _, e := range each.Entities {
			m.ids[e.ID] = scene.NewID()
		}
	}
	m.level = m.Level(l.Name, geom.Vec2{}, geom.Vec2{l.Width, l.Height}, grid, flatmap.Color(l.Background))
	if len(l.Fields) > 0 {
		m.Classify(m.level.Group("Level", nil), "LevelFields", geom.Color{}, geom.Vec2{}, m.fields(l.Fields, grid))
	}
	if p := l.Placement; p != nil && l.Image != "" {
		if picture, crop := m.Image(flatmap.Beside(m.File, l.Image)), geom.Vec2(p.Crop[2:]); picture.ID != "" {
			m.level.Sprite(m.level.Add("Background", nil, p.Corner), flatmap.Picture{
				Image: picture, Corner: geom.Vec2(p.Crop[:]), Region: crop, Size: geom.Vec2{crop[0] * p.Scale[0], crop[1] * p.Scale[1]}, Pivot: geom.Vec2{0, 1},
			})
		}
	}
	for _, each := range slices.Backward(l.Layers) {
		if err := m.addLayer(each, l); err != nil {
			return fmt.Errorf("%s: %w", l.Name, err)
		}
	}
	return nil
}

func (m *importer) addLayer(l *layer, in *level) (err error) {
	var def layerDef
	if i := slices.IndexFunc(m.source.Defs.Layers, func(d layerDef) bool { return d.ID == l.Def }); i >= 0 {
		def = m.source.Defs.Layers[i]
	}
	var e *scene.Entity
	if l.Type == "Entities" {
		e = m.level.Group(l.Name, nil)
		m.addEntities(l, e)
	} else if e, err = m.addTiles(l); err != nil {
		return err
	}
	m.addValues(l, def)
	e.Hidden = l.Visible != nil && !*l.Visible
	if def.ParallaxX != 0 || def.ParallaxY != 0 {
		middle := m.level.Point(geom.Vec2{in.Width / 2, in.Height / 2})
		e.Set(component.ParallaxType, &component.Parallax{Factor: geom.Vec2{1 - def.ParallaxX, 1 - def.ParallaxY}, Origin: middle, Darkened: true})
	}
	return nil
}

func (m *importer) addTiles(l *layer) (*scene.Entity, error) {
	var tiles []flatmap.Placed
	if len(l.Auto) > 0 {
		m.Warn("the rules of automatic layers are left out; their tiles are painted as LDtk placed them")
	}
	for _, t := range slices.Concat(l.Auto, l.Tiles) {
		s := m.sheet(l.Tileset, l.Grid)
		if s == nil {
			return nil, fmt.Errorf("the layer %s has tiles of a tileset that is not there", l.Name)
		}
		index := func(axis int) uint16 {
			return uint16(min(max((t.Source[axis]-float64(s.Set.Margin))/(s.Set.TileSize[axis]+float64(s.Set.Gap)), 0), 1<<13) + 1.5)
		}
		own := tilemap.Tile{Column: index(0), Row: index(1), FlipX: t.Flips&1 != 0, FlipY: t.Flips&2 != 0}
		tiles = append(tiles, flatmap.Placed{Sheet: s, Tile: own, At: t.At.Add(geom.Vec2{l.OffsetX, l.OffsetY}), Alpha: *cmp.Or(t.Alpha, new(1.0))})
	}
	return m.level.Tiles(l.Name, nil, geom.Vec2{l.Grid, l.Grid}, geom.RGB(0xffffff).Fade(l.Opacity), tiles)
}

// sheet returns a tileset as it lies on a grid, or nil. Its tags and its custom data become properties.
func (m *importer) sheet(id int, grid float64) *flatmap.Sheet {
	i := slices.IndexFunc(m.source.Defs.Tilesets, func(d tilesetDef) bool { return d.ID == id })
	if s := m.sheets[sheetKey{id, grid}]; s != nil || i < 0 || m.source.Defs.Tilesets[i].Grid < 1 {
		return s
	}
	def, picture := m.source.Defs.Tilesets[i], flatmap.Image{}
	if def.File == "" {
		m.Warn("the icons that are built into LDtk are left out")
	} else {
		picture = m.Image(flatmap.Beside(m.File, def.File))
	}
	s := flatmap.NewSheet(def.Name, picture, geom.Vec2{def.Grid, def.Grid}, geom.Vec2{grid, grid}, def.Padding, def.Spacing)
	s.Offset[1] = def.Grid - grid
	describe := func(id int, name, value string) {
		t := tilemap.Tile{Column: uint16(id%max(def.Columns, 1) + 1), Row: uint16(id/max(def.Columns, 1) + 1)}
		info := s.Set.Info(t)
		if info.Properties == nil {
			info.Properties = map[string]schema.Literal{}
		}
		info.Properties[name] = schema.Literal(value)
		s.Set.SetInfo(t, info)
	}
	for _, tag := range def.Tags {
		for _, id := range tag.Tiles {
			describe(id, tag.Value, "true")
		}
	}
	for _, data := range def.Data {
		describe(data.Tile, "data", flatmap.Text(data.Text))
	}
	m.sheets[sheetKey{id, grid}] = s
	return s
}
