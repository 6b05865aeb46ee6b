package flatmap

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
)

// Level is one scene. What is added later is drawn on top. The map's bottom lies at Y 0.
type Level struct {
	*Import
	name     string
	setting  *component.Scene2D
	bottom   float64
	entities []*scene.Entity
	order    int
}

// Level adds one, with a Camera that frames it. A cell is a metre wide, unless the import has its own units.
func (i *Import) Level(name string, corner, size geom.Vec2, cell float64, background geom.Color) *Level {
	l := &Level{Import: i, name: name, setting: component.Scene2DType.New().(*component.Scene2D), bottom: corner[1] + size[1]}
	l.setting.Enabled, l.setting.Pixels, l.setting.Background = true, cmp.Or(i.Units, cell), cmp.Or(background, l.setting.Background)
	l.setting.MapCorner, l.setting.MapSize = geom.Vec2{corner[0] / l.setting.Pixels}, l.Metres(size)
	camera := component.CameraType.New().(*component.Camera)
	camera.Projection, camera.Size = component.Orthographic, l.setting.MapSize[1]
	l.Add("Camera", nil, corner.Add(size.Mul(0.5))).Set(component.CameraType, camera)
	i.levels = append(i.levels, l)
	return l
}

// Metres converts a size.
func (l *Level) Metres(pixels geom.Vec2) geom.Vec2 {
	return geom.RoundVec(pixels.Mul(1 / l.setting.Pixels).Vec3(0)).Vec2()
}

// Point converts a place.
func (l *Level) Point(pixel geom.Vec2) geom.Vec2 {
	return l.Metres(geom.Vec2{pixel[0], l.bottom - pixel[1]})
}

// Add makes an entity at a place, under a group or with nil at the top.
func (l *Level) Add(name string, group *scene.Entity, at geom.Vec2) *scene.Entity {
	e := scene.NewEntity(name)
	e.Transform.Position = l.Point(at).Vec3(0)
	if group != nil {
		e.Parent = group.ID
	}
	l.entities = append(l.entities, e)
	return e
}

// Group makes an entity at the world's origin.
func (l *Level) Group(name string, parent *scene.Entity) *scene.Entity {
	return l.Add(name, parent, geom.Vec2{0, l.bottom})
}

// set gives an entity the component of another plugin, from its JSON. It does nothing in a project that has its own of that name.
func (l *Level) set(e *scene.Entity, name, json string) {
	p, err := l.Types.ParsePath(name)
	if err != nil || p.Type.Defined() {
		l.Warn("each %s is left out, as the project has its own component of that name", name)
		return
	}
	data := p.Type.New()
	if _, err := p.Type.ReadStored(jsontext.NewDecoder(strings.NewReader(json)), data); err != nil {
		l.Warn("a part of %s is left out: %v", e.Name, err)
		return
	}
	e.Set(p.Type, data)
}

// Picture is some pixels of an image, shown at a size.
type Picture struct {
	Image
	Corner, Region geom.Vec2  // a zero Region is all of it
	Size, Pivot    geom.Vec2  // in the map's pixels; as a Sprite's
	Color          geom.Color // zero for white
	FlipX, FlipY   bool
}

// Sprite makes an entity show a picture.
func (l *Level) Sprite(e *scene.Entity, p Picture) {
	size := l.Metres(p.Size)
	l.order++
	l.set(e, "Sprite", fmt.Sprintf(`{"image":%q,"regionCorner":%s,"regionSize":%s,"size":%s,"pivot":%s,"color":"%v","flipX":%t,"flipY":%t,"order":%d}`,
		p.ID, Vector(p.Corner[:]...), Vector(p.Region[:]...), Vector(size[:]...), Vector(p.Pivot[:]...), cmp.Or(p.Color, geom.RGB(0xffffff)), p.FlipX, p.FlipY, l.order))
}

// Wall makes an entity a static box.
func (l *Level) Wall(e *scene.Entity, size geom.Vec2) {
	size = l.Metres(size)
	l.set(e, "Body2D", `{"kind":"static","size":`+Vector(size[:]...)+"}")
}

// Placed is a tile of a layer.
type Placed struct {
	Sheet *Sheet
	Tile  tilemap.Tile
	At    geom.Vec2 // the top left of its cell
	Alpha float64
}

// sublayer is the tiles of a layer that one Tilemap can hold.
type sublayer struct {
	sublayerKey
	canvas *tilemap.Canvas
	solid  bool
}

type sublayerKey struct {
	sheet *Sheet
	shift geom.Vec2 // off the grid
	alpha float64
}

// Tiles makes the entity of a layer. Where tiles are stacked, off the grid or of several sheets, that is a group of Tilemaps, which draw them in their order.
func (l *Level) Tiles(name string, parent *scene.Entity, grid geom.Vec2, color geom.Color, tiles []Placed) (*scene.Entity, error) {
	var all []*sublayer
	covered := map[tilemap.Cell]int32{} // by how many sublayers
	for _, t := range tiles {
		at := geom.Vec2{t.At[0] + t.Sheet.Offset[0], l.bottom - t.At[1] - grid[1] - t.Sheet.Offset[1]}
		cell := tilemap.Cell{X: int(math.Floor(at[0]/grid[0] + 1e-9)), Y: int(math.Floor(at[1]/grid[1] + 1e-9))}
		key := sublayerKey{t.Sheet, geom.Vec2{geom.Snap(at[0]-float64(cell.X)*grid[0], 1e-4), geom.Snap(at[1]-float64(cell.Y)*grid[1], 1e-4)}, t.Alpha}
		under := []tilemap.Cell{cell}
		if key.shift != (geom.Vec2{}) {
			under = append(under, cell.Add(tilemap.Cell{X: 1}), cell.Add(tilemap.Cell{Y: 1}), cell.Add(tilemap.Cell{X: 1, Y: 1}))
		}
		var first int32
		for _, c := range under {
			first = max(first, covered[c])
		}
		i := slices.IndexFunc(all[first:], func(s *sublayer) bool { return s.sublayerKey == key })
		if i < 0 {
			i, all = len(all[first:]), append(all, &sublayer{sublayerKey: key, canvas: new(tilemap.Tilemap).Canvas()})
		}
		own := all[int(first)+i]
		for _, c := range under {
			covered[c] = first + int32(i) + 1
		}
		shape := t.Sheet.Set.Info(t.Tile).Shape
		own.solid = own.solid || shape != tilemap.Usual && shape != tilemap.None
		if err := own.canvas.Set(cell, t.Tile); err != nil {
			return nil, fmt.Errorf("the layer %s: %w", name, err)
		}
	}
	layer := l.Group(name, parent)
	for i, s := range all {
		e := layer
		if len(all) > 1 {
			e = l.Group(fmt.Sprint(name, " ", i+1), layer)
		}
		if err := l.attach(e, s, grid, color); err != nil {
			return nil, fmt.Errorf("the layer %s: %w", name, err)
		}
	}
	if all == nil {
		layer.Set(tilemap.Type, l.tilemap(grid, color))
	}
	return layer, nil
}

func (l *Level) tilemap(grid geom.Vec2, color geom.Color) *tilemap.Tilemap {
	t := tilemap.Type.New().(*tilemap.Tilemap)
	l.order++
	t.CellSize, t.Color, t.Order = l.Metres(grid), color, l.order
	return t
}

func (l *Level) attach(e *scene.Entity, s *sublayer, grid geom.Vec2, color geom.Color) error {
	t := l.tilemap(grid, color.Fade(s.alpha))
	var unwritten, full error
	t.Tileset, unwritten = l.Tileset(s.sheet)
	t.Tiles, full = s.canvas.Tiles()
	e.Transform.Position = l.Metres(s.shift).Vec3(0)
	e.Set(tilemap.Type, t)
	if s.solid {
		l.set(e, "Body2D", `{"kind":"static","shape":"tiles"}`)
	}
	return cmp.Or(unwritten, full)
}
