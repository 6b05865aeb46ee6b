package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

func (m *importer) addObjects(l *layer, own inherited) error {
	objects := slices.Clone(l.Objects)
	if l.DrawOrder != "index" {
		slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Compare(a.Y, b.Y) })
	}
	seen := map[int]bool{}
	for _, o := range objects {
		s, id, err := m.complete(o)
		if err != nil {
			return fmt.Errorf("the object %d of the layer %s: %w", o.ID, l.Name, err)
		}
		e := m.addObject(o, s, id, own)
		if !seen[o.ID] {
			e.ID, seen[o.ID] = cmp.Or(m.ids[o.ID], e.ID), true
		}
	}
	return nil
}

// complete gives an object what it takes from its template and its tile, and returns that tile, if it has one.
func (m *importer) complete(o *object) (s *sheet, id int, err error) {
	if o.Tile != 0 {
		s, id, err = m.find(o.Tile)
	}
	if o.Template != "" && err == nil {
		file := flatmap.Beside(m.File, o.Template)
		t, err := decode[template](file)
		if err != nil {
			return nil, 0, err
		}
		from := &t.Object
		if o.Tile == 0 && from.Tile != 0 && t.Tileset != nil {
			s, err = m.loadSheet(t.Tileset, file)
			if err != nil {
				return nil, 0, err
			}
			o.Tile, id = from.Tile, int(from.Tile&idBits-t.Tileset.FirstID)
		}
		o.Name, o.Type, o.Properties = cmp.Or(o.Name, from.Name), cmp.Or(o.Type, o.Class, from.Type, from.Class), o.Properties.over(from.Properties)
		o.Width, o.Height, o.Rotation, o.Visible = cmp.Or(o.Width, from.Width), cmp.Or(o.Height, from.Height), cmp.Or(o.Rotation, from.Rotation), cmp.Or(o.Visible, from.Visible)
		if o.Polygon == nil && o.Polyline == nil {
			o.Polygon, o.Polyline, o.Ellipse, o.Text = from.Polygon, from.Polyline, o.Ellipse || from.Ellipse, cmp.Or(o.Text, from.Text)
		}
	}
	if s != nil && s.byID[id] != nil {
		t := s.byID[id]
		o.Type, o.Properties = cmp.Or(o.Type, o.Class, t.Type, t.Class), o.Properties.over(t.Properties)
	}
	return s, id, err
}

// addObject puts the origin of what has a size in its middle.
func (m *importer) addObject(o *object, s *sheet, id int, own inherited) *scene.Entity {
	size, class, fields := geom.Vec2{o.Width, o.Height}, cmp.Or(o.Type, o.Class), m.fields(o.Properties)
	middle := size.Mul(0.5)
	if s != nil {
		size = cmp.Or(size, s.size(id))
		anchor := alignment(cmp.Or(strings.TrimPrefix(s.source.Alignment, "unspecified"), "bottomleft"))
		middle = geom.Vec2{size[0] * (0.5 - anchor[0]), size[1] * (0.5 - anchor[1])}.Add(s.Offset)
	}
	e := m.level.Add(cmp.Or(o.Name, class, fmt.Sprint("Object ", o.ID)), own.parent, o.place(middle).Add(own.offset))
	e.Transform.Rotation[2], e.Hidden = 0-o.Rotation, o.Visible != nil && !bool(*o.Visible)
	switch {
	case s != nil:
		region := s.size(id)
		m.level.Sprite(e, flatmap.Picture{
			Image: s.Image, Corner: s.Corner(s.tile(id)).Add(geom.Vec2{0, s.Set.TileSize[1] - region[1]}), Region: region, Size: size, Pivot: geom.Vec2{0.5, 0.5},
			Color: own.color, FlipX: o.Tile&flippedX != 0, FlipY: o.Tile&flippedY != 0,
		})
		size = geom.Vec2{}
		if t := s.byID[id]; t != nil && t.Frames != nil {
			m.Warn("tiles that are placed as objects stand still; those in tile layers are animated")
		}
	case o.Polygon != nil || o.Polyline != nil:
		path := &component.Path{Closed: o.Polygon != nil}
		for _, p := range slices.Concat(o.Polygon, o.Polyline) {
			path.Points = append(path.Points, m.level.Metres(geom.Vec2{p.X - middle[0], middle[1] - p.Y}).Vec3(0))
		}
		e.Set(component.PathType, path)
	case o.Text != nil:
		note := component.NoteType.New().(*component.Note)
		note.Text = o.Text.Text
		e.Set(component.NoteType, note)
		m.Warn("texts have become notes, which the game does not show")
	case bool(o.Ellipse):
		fields = append(fields, flatmap.Field{Name: "ellipse", Type: "bool", JSON: "true"})
	}
	if class != "" || fields != nil || size != (geom.Vec2{}) {
		m.Classify(e, cmp.Or(class, "MapObject"), geom.Color{}, m.level.Metres(size), fields)
	}
	return e
}

// alignment returns a point of a tile, from 0 0 at its top left.
func alignment(name string) geom.Vec2 {
	at := geom.Vec2{0.5, 0.5}
	for i, side := range []string{"left", "top", "right", "bottom"} {
		if strings.Contains(name, side) {
			at[i%2] = float64(i / 2)
		}
	}
	return at
}
