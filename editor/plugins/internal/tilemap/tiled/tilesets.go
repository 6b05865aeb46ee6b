package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// The properties that say what Tiled has no word for.
const (
	shapeProperty    = "plinthShape"
	collidesProperty = "collides" // as Phaser's maps have it
)

// sheet is a tileset as it is imported. A collection of images is packed into one, each at the bottom left of its place.
type sheet struct {
	*flatmap.Sheet
	source  *tileset
	columns int
	places  map[int]int       // of a collection's tiles, by ID
	sizes   map[int]geom.Vec2 // likewise
	byID    map[int]*tile
}

func (s *sheet) tile(id int) tilemap.Tile {
	place, packed := s.places[id]
	if !packed {
		place = id
	}
	const most = 1 << 14
	return tilemap.Tile{Column: uint16(min(max(place, 0)%s.columns+1, most)), Row: uint16(min(max(place, 0)/s.columns+1, most))}
}

func (s *sheet) size(id int) geom.Vec2 { return cmp.Or(s.sizes[id], s.Set.TileSize) }

func (m *importer) loadSheet(named *tileset, file string) (*sheet, error) {
	t := named
	if named.Source != "" {
		file = flatmap.Beside(file, named.Source)
		if m.external[file] != nil {
			return m.external[file], nil
		}
		var err error
		t, err = decode[tileset](file)
		if err != nil {
			return nil, err
		}
	}
	s := &sheet{source: t, byID: map[int]*tile{}}
	picture, size := flatmap.Image{}, geom.Vec2{float64(t.TileWidth), float64(t.TileHeight)}
	if t.image().Source == "" {
		picture, size = m.pack(s, file)
		t.Margin, t.Spacing = 0, 0
	} else {
		picture = m.image(t.image(), file)
		s.columns = cmp.Or(t.Columns, (cmp.Or(picture.Size.X, t.image().Width)-t.Margin+t.Spacing)/max(t.TileWidth+t.Spacing, 1))
	}
	s.Sheet, s.columns = flatmap.NewSheet(cmp.Or(t.Name, flatmap.Stem(file)), picture, size, m.grid, t.Margin, t.Spacing), max(s.columns, 1)
	s.Offset = t.Offset.vector()
	if t.RenderSize == "grid" {
		s.Set.Span = geom.Vec2{1, 1}
	}
	for _, each := range t.Tiles {
		s.byID[each.ID] = each
		s.describe(each)
	}
	m.addTerrains(s)
	if named.Source != "" {
		m.external[file] = s
	}
	return s, nil
}

// image makes the pixels of its transparent colour clear.
func (m *importer) image(named xmlImage, from string) flatmap.Image {
	file, key := flatmap.Beside(from, named.Source), parseColor(named.Transparent)
	if named.Transparent == "" {
		return m.Image(file)
	}
	pixels := m.Pixels(file)
	if pixels == nil {
		return flatmap.Image{}
	}
	own := &image.NRGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
	for pixel := range slices.Chunk(own.Pix, 4) {
		if [3]uint8(pixel) == [3]uint8(key[:]) {
			pixel[3] = 0
		}
	}
	return m.NewImage(flatmap.Stem(file), own)
}

func (m *importer) pack(s *sheet, file string) (flatmap.Image, geom.Vec2) {
	const longest, most = 16384, 8192 * 8192
	var parts []image.Image
	cell := image.Pt(1, 1)
	s.places, s.sizes = map[int]int{}, map[int]geom.Vec2{}
	for _, t := range s.source.Tiles {
		var part image.Image = new(image.NRGBA)
		if t.image().Source == "" {
			continue
		} else if pixels := m.Pixels(flatmap.Beside(file, t.image().Source)); pixels != nil {
			part = pixels.SubImage(image.Rect(t.X, t.Y, t.X+cmp.Or(t.Width, longest), t.Y+cmp.Or(t.Height, longest)))
		}
		size := part.Bounds().Size()
		s.places[t.ID], s.sizes[t.ID], parts = len(parts), geom.Vec2{float64(size.X), float64(size.Y)}, append(parts, part)
		cell = image.Pt(max(cell.X, size.X), max(cell.Y, size.Y))
	}
	s.columns = max(int(math.Ceil(math.Sqrt(float64(len(parts))))), 1)
	whole, size := image.Rect(0, 0, s.columns*cell.X, max((len(parts)+s.columns-1)/s.columns, 1)*cell.Y), geom.Vec2{float64(cell.X), float64(cell.Y)}
	if max(whole.Dx(), whole.Dy()) > longest || whole.Dx()*whole.Dy() > most {
		m.Warn("the images of the tileset %s are left out, as they do not fit into one sheet", s.source.Name)
		return flatmap.Image{}, size
	}
	packed := image.NewNRGBA(whole)
	for i, part := range parts {
		at := image.Pt(i%s.columns*cell.X, (i/s.columns+1)*cell.Y-part.Bounds().Dy())
		draw.Draw(packed, image.Rectangle{at, at.Add(part.Bounds().Size())}, part, part.Bounds().Min, draw.Src)
	}
	return m.NewImage(s.source.Name, packed), size
}

func (s *sheet) describe(t *tile) {
	info := s.Set.Info(s.tile(t.ID))
	info.Chance, info.Properties = *cmp.Or(t.Probability, &info.Chance), map[string]schema.Literal{}
	for _, f := range t.Frames {
		info.Frames = append(info.Frames, tilemap.Frame{Tile: s.tile(f.Tile).String(), Seconds: max(float64(f.Duration), 1) / 1000})
	}
	for _, f := range t.Properties.fields("", func(int) scene.ID { return 0 }) {
		if f.Type != "entity" {
			info.Properties[f.Name] = schema.Literal(f.JSON)
		}
	}
	if class := cmp.Or(t.Type, t.Class); class != "" {
		info.Properties[class] = cmp.Or(info.Properties[class], "true")
	}
	for _, o := range cmp.Or(t.Shapes, new(layer)).Objects {
		var polygon []geom.Vec2
		for _, p := range o.corners() {
			p[1] += s.Set.TileSize[1] - s.size(t.ID)[1]
			polygon = append(polygon, geom.Vec2{geom.Snap(p[0]/s.Set.TileSize[0], 1.0/64), geom.Snap(p[1]/s.Set.TileSize[1], 1.0/64)})
		}
		if len(polygon) > 2 {
			info.Shape, info.Polygons = tilemap.Polygon, append(info.Polygons, polygon)
		}
	}
	switch own := tilemap.Shape(strings.Trim(string(info.Properties[shapeProperty]), `"`)); {
	case own == tilemap.OneWay || own == tilemap.Ladder:
		info.Shape, info.Polygons = own, nil
		delete(info.Properties, shapeProperty)
	case info.Polygons == nil && info.Properties[collidesProperty] == "true",
		len(info.Polygons) == 1 && slices.Equal(info.Polygons[0], []geom.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}):
		info.Shape, info.Polygons = tilemap.Full, nil
	}
	s.Set.SetInfo(s.tile(t.ID), info)
}

// place maps a point of an object's own space into its layer's.
func (o *object) place(p geom.Vec2) geom.Vec2 {
	sin, cos := geom.SinCos(o.Rotation)
	return geom.Vec2{o.X + p[0]*cos - p[1]*sin, o.Y + p[0]*sin + p[1]*cos}
}

// corners returns the outline of a shape, in its layer.
func (o *object) corners() (all []geom.Vec2) {
	const round = 12
	switch half := (geom.Vec2{o.Width / 2, o.Height / 2}); {
	case o.Polygon != nil || o.Polyline != nil:
		for _, p := range slices.Concat(o.Polygon, o.Polyline) {
			all = append(all, p.vector())
		}
	case bool(o.Ellipse):
		for i := range round {
			sin, cos := geom.SinCos(360 * float64(i) / round)
			all = append(all, geom.Vec2{half[0] * (1 + cos), half[1] * (1 + sin)})
		}
	case o.Width*o.Height > 0:
		all = []geom.Vec2{{0, 0}, {o.Width, 0}, {o.Width, o.Height}, {0, o.Height}}
	}
	for i := range all {
		all[i] = o.place(all[i])
	}
	return all
}

var notInATerrain = regexp.MustCompile(`[^\pL\pN_-]+`)

func (m *importer) addTerrains(s *sheet) {
	old := &wangSet{Colors: s.source.Terrains} // as Tiled had them before 1.5
	for _, t := range s.source.Tiles {
		if c := t.Corners; len(c) == 4 {
			old.Tiles = append(old.Tiles, wangTile{t.ID, numbers{0, c[1] + 1, 0, c[3] + 1, 0, c[2] + 1, 0, c[0] + 1}})
		}
	}
	s.Set.Terrains = map[string]tilemap.Terrain{}
	for _, set := range append(s.source.WangSets, old) {
		names := map[int]string{}
		for i, color := range set.Colors {
			base := fmt.Sprintf("%.14s", cmp.Or(notInATerrain.ReplaceAllString(color.Name, "_"), notInATerrain.ReplaceAllString(set.Name, "_"), "terrain"))
			names[i+1] = base
			for n := 2; slices.Contains(slices.Collect(maps.Keys(s.Set.Terrains)), names[i+1]); n++ {
				names[i+1] = fmt.Sprint(base, "_", n)
			}
			s.Set.Terrains[names[i+1]] = tilemap.Terrain{Order: len(s.Set.Terrains), Color: cmp.Or(parseColor(color.Color), geom.RGB(0xff5c8a))}
		}
		for _, t := range set.Tiles {
			info := s.Set.Info(s.tile(t.Tile))
			if len(t.ID) != len(wangParts) || info.Joins != "" {
				m.Warn("some marks of the terrain set %s are left out: a tile can be in one set, in the format of Tiled 1.5 or later", set.Name)
				continue
			}
			info.Joins = joinsOf(t.ID, names).String()
			s.Set.SetInfo(s.tile(t.Tile), info)
		}
	}
}

// joinsOf gives the middle the highest terrain. Where only corners are marked, a side gets the lower of its two.
func joinsOf(id numbers, names map[int]string) (joins tilemap.Joins) {
	cornersOnly := id[0]|id[2]|id[4]|id[6] == 0
	for i, part := range wangParts {
		joins[part] = names[id[i]]
		if cornersOnly && i%2 == 0 {
			joins[part] = names[min(id[i+1], id[(i+7)%8])]
		}
	}
	joins[4] = names[slices.Max(id)]
	return joins
}
