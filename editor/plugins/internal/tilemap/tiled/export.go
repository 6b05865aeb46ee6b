package tiled

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/editor/plugins/internal/tilemap/flatmap"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/spelling"
	"plinth/project/edit"
	"plinth/project/workspace"
)

func init() {
	for _, extension := range []string{".tmx", ".tmj"} {
		workspace.RegisterExporter(workspace.Exporter{Extension: extension, Only2D: true, Take: take})
	}
}

// exporter makes a map of a scene. The lowest Tilemap gives it its grid.
type exporter struct {
	*tiledMap
	w       *world.World
	file    string
	warn    func(string)
	pixels  geom.Vec2 // to a metre
	topLeft geom.Vec2 // in the world
	next    uint32    // global ID
	sets    map[tilemap.Style]*tileset
	images  map[string]*image.NRGBA // by their files' names
	stacked []stacked
	objects objects
}

// stacked is a layer with the order that it is drawn in.
type stacked struct {
	*layer
	order int
}

func take(d *edit.Document, file string, warn func(string)) job.Work {
	x := &exporter{w: d.World, file: file, warn: warn, next: 1, sets: map[tilemap.Style]*tileset{}, images: map[string]*image.NRGBA{}}
	var beside []string
	err := x.fill()
	for name := range x.images {
		beside = append(beside, filepath.Join(filepath.Dir(file), name))
	}
	err = cmp.Or(err, workspace.Of(d).CheckExportFiles(beside))
	return func(ctx context.Context, _ func(int, int)) error {
		if err != nil {
			return err
		}
		return x.write(ctx)
	}
}

func (x *exporter) write(ctx context.Context) error {
	text, err := xml.MarshalIndent(x.tiledMap, "", " ")
	text = append([]byte(xml.Header), bytes.ReplaceAll(text, []byte(",&#xA;"), []byte(",\n"))...)
	if strings.EqualFold(filepath.Ext(x.file), ".tmj") {
		text, err = json.Marshal(x.tiledMap, jsontext.WithIndent(" "))
	}
	for name, pixels := range x.images {
		var data bytes.Buffer
		if err = cmp.Or(err, ctx.Err(), png.Encode(&data, pixels)); err == nil {
			err = workspace.WriteExportFile(filepath.Join(filepath.Dir(x.file), name), data.Bytes())
		}
	}
	if err != nil {
		return err
	}
	return workspace.WriteExportFile(x.file, append(text, '\n'))
}

// image names a file beside the map for some pixels.
func (x *exporter) image(id asset.ID, pixels *image.NRGBA) Pictured {
	base := flatmap.Stem(x.file) + "-" + spelling.Portable(asset.Stem(x.w.Assets.Path(id)))
	name := base + ".png"
	for n := 2; x.images[name] != nil && x.images[name] != pixels; n++ {
		name = fmt.Sprint(base, "-", n, ".png")
	}
	x.images[name] = pixels
	return pictured(xmlImage{Source: name, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()})
}

// pixel maps a point of the world into the map.
func (x *exporter) pixel(p geom.Vec3) geom.Vec2 {
	return geom.Vec2{geom.Snap((p[0]-x.topLeft[0])*x.pixels[0], 1e-3), geom.Snap((x.topLeft[1]-p[1])*x.pixels[1], 1e-3)}
}

// placedGrid is a Tilemap with the size of its cells in the world.
type placedGrid struct {
	tilemap.Grid
	of   *tilemap.Tilemap
	slot scene.Slot
	cell geom.Vec2
}

func (x *exporter) grids() (all []placedGrid) {
	for _, slot := range x.w.Scene.Subtree(nil, scene.Root) {
		t, m := scene.Get[tilemap.Tilemap](x.w.Scene.At(slot)), x.w.Matrix(slot)
		if t == nil {
			continue
		}
		g := placedGrid{t.Grid(x.w.Assets), t, slot, geom.Vec2{m.Axes[0][0] * t.CellSize[0], m.Axes[1][1] * t.CellSize[1]}}
		switch {
		case g.Texture == nil && t.Tiles.Len() > 0:
			x.warn(x.w.Scene.Path(slot) + " is left out, as it has no image")
		case math.Abs(m.Axes[0][1])+math.Abs(m.Axes[1][0]) > 1e-6 || min(g.cell[0], g.cell[1]) <= 0:
			x.warn(x.w.Scene.Path(slot) + " is left out, as Tiled cannot turn or mirror a layer")
		default:
			all = append(all, g)
		}
	}
	slices.SortStableFunc(all, func(a, b placedGrid) int { return a.of.Order - b.of.Order })
	return all
}

func (x *exporter) fill() error {
	setting, grids := component.Scene2DOf(x.w.Scene), x.grids()
	if !setting.Enabled && grids == nil {
		return errors.New("a Tiled map is made of a 2D scene, and this is none")
	}
	cell, tile, origin := geom.Vec2{1, 1}, geom.Vec2{setting.Pixels, setting.Pixels}, geom.Vec2{}
	if i := slices.IndexFunc(grids, func(g placedGrid) bool { return g.Texture != nil }); i >= 0 {
		size := grids[i].Sheet.Pixels(tilemap.Tile{}).Size()
		cell, tile = grids[i].cell, geom.Vec2{float64(size.X) / grids[i].Span()[0], float64(size.Y) / grids[i].Span()[1]}
		origin = x.w.Matrix(grids[i].slot).Origin.Vec2()
	}
	bounds := geom.EmptyBox()
	if setting.MapSize != (geom.Vec2{}) {
		bounds, origin = geom.Box{Min: setting.MapCorner.Vec3(0), Max: setting.MapCorner.Add(setting.MapSize).Vec3(0)}, setting.MapCorner
	}
	x.tiledMap = &tiledMap{Type: "map", Version: "1.8", Orientation: "orthogonal", Background: spellColor(setting.Background)}
	x.TileWidth, x.TileHeight = max(int(math.Round(tile[0])), 1), max(int(math.Round(tile[1])), 1)
	x.pixels = geom.Vec2{float64(x.TileWidth) / cell[0], float64(x.TileHeight) / cell[1]}
	cells := image.Rectangle{}
	if !bounds.Empty() {
		cells = image.Rect(0, 0, int(math.Ceil(bounds.Size()[0]/cell[0]-1e-6)), int(math.Ceil(bounds.Size()[1]/cell[1]-1e-6)))
	}
	grids = slices.DeleteFunc(grids, func(g placedGrid) bool {
		other := g.cell.Sub(cell).Len() > 1e-6*cell.Len()
		if other {
			x.warn(x.w.Scene.Path(g.slot) + " is left out, as a Tiled map has cells of one size")
		}
		return other
	})
	shift := func(g placedGrid) image.Point {
		at := x.w.Matrix(g.slot).Origin.Vec2().Sub(origin)
		return image.Pt(int(math.Round(at[0]/cell[0])), int(math.Round(at[1]/cell[1])))
	}
	for _, g := range grids {
		for _, added := range [2]bool{false, true} {
			for c := range g.Pictures(added) {
				cells = cells.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1).Add(shift(g)))
			}
		}
	}
	x.Width, x.Height = max(cells.Dx(), 1), max(cells.Dy(), 1)
	if x.Width*x.Height > flatmap.MaxTiles {
		return fmt.Errorf("its tiles lie over %d by %d cells, and a map can have %d", x.Width, x.Height, flatmap.MaxTiles)
	}
	x.topLeft = origin.Add(geom.Vec2{float64(cells.Min.X) * cell[0], float64(cells.Min.Y+x.Height) * cell[1]})
	for _, g := range grids {
		x.addTiles(g, shift(g).Sub(cells.Min), false)
		x.addTiles(g, shift(g).Sub(cells.Min), true)
	}
	x.addObjects()
	slices.SortStableFunc(x.stacked, func(a, b stacked) int { return cmp.Compare(a.order, b.order) })
	for i, l := range x.stacked {
		l.ID, x.Layers = i+1, append(x.Layers, l.layer)
	}
	return nil
}

// addLayer takes its kind as XML names it, and the entity that it stands for, which may be the Root.
func (x *exporter) addLayer(kind, name string, slot scene.Slot, order int, color geom.Color) *layer {
	l := &layer{XMLName: xml.Name{Local: kind}, Type: kind, Name: name, Opacity: new(geom.Snap(float64(color[3])/255, 1e-4)), Visible: new(flag(x.w.Flags(slot)&world.Hidden == 0))}
	color[3] = 255
	if color != geom.RGB(0xffffff) {
		l.Tint = spellColor(color)
	}
	for at := slot; at != scene.Root && l.ParallaxX == nil; at = x.w.Scene.Parent(at) {
		if p := scene.Get[component.Parallax](x.w.Scene.At(at)); p != nil {
			origin := x.pixel(p.Origin.Vec3(0))
			l.ParallaxX, l.ParallaxY, l.RepeatX, l.RepeatY, x.ParallaxX, x.ParallaxY = &p.Factor[0], &p.Factor[1], flag(p.RepeatX), flag(p.RepeatY), origin[0], origin[1]
		}
	}
	x.stacked = append(x.stacked, stacked{l, order})
	return l
}

// addTiles takes where the Tilemap's cell 0 0 lies from the map's bottom left.
func (x *exporter) addTiles(g placedGrid, shift image.Point, added bool) {
	ids, empty := make([]uint32, x.Width*x.Height), true
	for c, t := range g.Pictures(added) {
		id := x.tileset(g).FirstID + uint32(indexOf(g.Sheet, t))
		for bit, on := range map[uint32]bool{flippedX: t.FlipX, flippedY: t.FlipY, transposed: t.Transposed} {
			if on {
				id |= bit
			}
		}
		ids[(x.Height-1-c.Y-shift.Y)*x.Width+c.X+shift.X], empty = id, false
	}
	e := x.w.Scene.At(g.slot)
	if added && empty {
		return
	}
	l := x.addLayer("layer", e.Name, g.slot, g.of.Order, g.of.Color)
	if added {
		l.Name += " patterns"
	} else {
		_, l.Properties = x.properties(e)
	}
	var text []byte
	for i, id := range ids {
		text = append(strconv.AppendUint(text, uint64(id), 10), ',')
		if (i+1)%x.Width == 0 {
			text = append(text, '\n')
		}
	}
	text = text[:len(text)-2]
	offset := x.pixel(x.w.Matrix(g.slot).Origin).Sub(geom.Vec2{float64(shift.X * x.TileWidth), float64((x.Height - shift.Y) * x.TileHeight)})
	l.Type, l.Width, l.Height, l.OffsetX, l.OffsetY, *l.Visible = "tilelayer", x.Width, x.Height, offset[0], offset[1], *l.Visible && flag(!g.of.Invisible)
	l.XMLData, l.Data = &xmlData{Encoding: "csv", Cells: Cells{Text: string(text)}}, jsontext.Value("["+string(text)+"]")
}

func indexOf(s tilemap.Sheet, t tilemap.Tile) int {
	return (int(t.Row)-1)*s.Columns + int(t.Column) - 1
}
