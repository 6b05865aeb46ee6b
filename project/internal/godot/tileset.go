package godot

import (
	"fmt"
	"image"
	"image/draw"
	"maps"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/project/internal/godot/tscn"
)

// tileSet is a TileSet whose first source is the sheet. Godot wants the frames of a tile side by side, so each animated one has a source of its own.
type tileSet struct {
	component.TileLayer
	cell      image.Point // in pixels
	animated  map[image.Point]int
	layers    []string // of custom data
	solid     bool
	oneWay    bool
	reference tscn.Value
}

// ladderLayer is the custom data that marks a ladder.
const ladderLayer = "ladder"

func (l *level) newTileSet(from component.TileLayer, body fields, solid bool) *tileSet {
	s, texture := &tileSet{TileLayer: from, animated: map[image.Point]int{}, solid: solid, oneWay: solid && body.on("oneWay")}, l.texture(from.Texture)
	if s.Texture == nil {
		s.Sheet, s.First, s.Gap = image.Pt(1, 1), image.Rect(0, 0, 16, 16), 0
		texture = l.image(asset.NewImage(&image.NRGBA{Pix: slices.Repeat([]byte{255}, 16*16*4), Stride: 16 * 4, Rect: s.First}))
	}
	s.cell = image.Pt(max(int(math.Round(float64(s.First.Dx())/s.Span[0])), 1), max(int(math.Round(float64(s.First.Dy())/s.Span[1])), 1))
	sheet := s.newSource(texture).Set("margins", vector2i(s.First.Min)).Set("separation", vector2i(image.Pt(s.Gap, s.Gap)))
	sources := []*tscn.Object{sheet}
	for i := range s.Sheet.X * s.Sheet.Y {
		tile := image.Pt(i%s.Sheet.X, i/s.Sheet.X)
		d := s.Describe(tile)
		if len(d.Frames) == 0 || s.Texture == nil {
			s.addTile(sheet, fmt.Sprintf("%d:%d/0", tile.X, tile.Y), &d)
			continue
		}
		source := s.newSource(l.image(asset.NewImage(s.strip(d.Frames))))
		for n, frame := range d.Frames {
			source.Set(fmt.Sprintf("0:0/animation_frame_%d/duration", n), tscn.Real(frame.Seconds))
		}
		s.addTile(source, "0:0/0", &d)
		s.animated[tile], sources = len(sources), append(sources, source)
	}
	o := s.object(body)
	for i, source := range sources {
		o.Set(fmt.Sprint("sources/", i), tscn.Inline(source))
	}
	name := "plain"
	if s.Source != "" {
		name = l.stem(s.Source)
	}
	if solid {
		name += " solid"
	}
	s.reference = l.store("tilesets", name, o)
	return s
}

func vector2i(p image.Point) tscn.Value { return tscn.Numbers("Vector2i", float64(p.X), float64(p.Y)) }

func (s *tileSet) newSource(texture tscn.Value) *tscn.Object {
	return tscn.New("TileSetAtlasSource").Set("texture", texture).Set("texture_region_size", vector2i(s.First.Size()))
}

func (s *tileSet) strip(frames []component.TileFrame) *image.NRGBA {
	size := s.First.Size()
	strip := image.NewNRGBA(image.Rect(0, 0, size.X*len(frames), size.Y))
	for i, f := range frames {
		from := s.First.Min.Add(image.Pt(f.Tile.X*(size.X+s.Gap), f.Tile.Y*(size.Y+s.Gap)))
		draw.Draw(strip, image.Rectangle{Max: size}.Add(image.Pt(i*size.X, 0)), &s.Texture.Image.Pixels().NRGBA, from, draw.Src)
	}
	return strip
}

func (s *tileSet) object(body fields) *tscn.Object {
	o := tscn.New("TileSet").Set("tile_size", vector2i(s.cell))
	if s.solid {
		layer, mask := layerBits(body)
		o.Set("physics_layer_0/collision_layer", layer).Set("physics_layer_0/collision_mask", mask).Set("physics_layer_0/physics_material", physicsMaterial(body))
	}
	for i, terrain := range s.Terrains {
		if i == 0 {
			o.Set("terrain_set_0/mode", tscn.Int(0)) // corners and sides
		}
		at := fmt.Sprint("terrain_set_0/terrain_", i)
		o.Set(at+"/name", tscn.String(terrain.Name)).Set(at+"/color", tscn.Color(terrain.Color))
	}
	for i, name := range s.layers {
		o.Set(fmt.Sprintf("custom_data_layer_%d/name", i), tscn.String(name))
	}
	return o
}

var peeringBits = [9]string{"top_left_corner", "top_side", "top_right_corner", "left_side", "", "right_side", "bottom_left_corner", "bottom_side", "bottom_right_corner"}

// addTile takes the prefix of its properties in a source.
func (s *tileSet) addTile(source *tscn.Object, at string, d *component.TileDescription) {
	source.Set(at, tscn.Int(0))
	size := s.First.Size()
	source.Optional(at+"/texture_origin", vector2i(image.Pt(s.cell.X-size.X, size.Y-s.cell.Y).Div(2)), vector2i(image.Point{})).Optional(at+"/probability", tscn.Real(d.Chance), one)
	if d.Joins != [9]string{} {
		source.Set(at+"/terrain_set", tscn.Int(0))
		for part, name := range d.Joins {
			if terrain := slices.IndexFunc(s.Terrains, func(t component.TileTerrain) bool { return t.Name == name }); terrain >= 0 && part == 4 {
				source.Set(at+"/terrain", tscn.Int(terrain))
			} else if terrain >= 0 {
				source.Set(at+"/terrains_peering_bit/"+peeringBits[part], tscn.Int(terrain))
			}
		}
	}
	if d.OneWay {
		d.Polygons = [][]geom.Vec2{{{0, 0}, {1, 0}, {1, 0.25}, {0, 0.25}}}
	}
	for i := 0; i < len(d.Polygons) && s.solid; i++ {
		var numbers []float64
		for _, p := range d.Polygons[i] {
			numbers = append(numbers, p[0]*float64(size.X)-float64(s.cell.X)/2, (p[1]-1)*float64(size.Y)+float64(s.cell.Y)/2)
		}
		polygon := fmt.Sprint(at, "/physics_layer_0/polygon_", i)
		source.Set(polygon+"/points", tscn.Numbers("PackedVector2Array", numbers...)).Optional(polygon+"/one_way", tscn.Bool(d.OneWay || s.oneWay), tscn.False)
	}
	if d.Ladder {
		source.Set(s.customData(at, ladderLayer), tscn.True)
	}
	for _, name := range slices.Sorted(maps.Keys(d.Properties)) {
		source.Set(s.customData(at, name), literal(d.Properties[name].Value()))
	}
}

// customData returns a tile's property for a layer, which it adds if it is new.
func (s *tileSet) customData(tile, layer string) string {
	if !slices.Contains(s.layers, layer) {
		s.layers = append(s.layers, layer)
	}
	return fmt.Sprint(tile, "/custom_data_", slices.Index(s.layers, layer))
}
