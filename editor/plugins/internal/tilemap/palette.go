package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
)

const setOption = "option " + toolName + " "

// palette is the Tiles panel, while it is put together for one frame.
type palette struct {
	command.Palette
	*toolOptions
	grid    tilemap.Grid
	chosen  tilemap.Block // zero if the brush is no block of the sheet
	tiles   string        // its name
	onto    string        // the start of a line that changes the tileset: it selects the Tilemap
	terrain string        // that is being marked, or ""
}

// shapeMarks is the outlines of all of a sheet's tiles.
type shapeMarks struct {
	of    tilemap.Style
	marks []command.Mark
}

// Palette makes it [command.Paletted].
func (t *tileTool) Palette(s *command.Session) command.Palette {
	d := s.Document()
	p := &palette{Palette: command.Palette{Title: "Tiles", Above: layerRows(d, t.on)}, toolOptions: t.options}
	m := tilemapIn(d, t.on)
	if m == nil {
		p.Above = append(p.Above, command.PaletteRow{Text: "Choose a layer to paint on, or press + for a new one."})
		return p.Palette
	}
	p.grid = m.Grid(d.World.Assets)
	if p.grid.Sheet.Columns*p.grid.Sheet.Rows == 0 {
		p.Above = append(p.Above, command.PaletteRow{Text: "Give the Tilemap a tileset or an image in the inspector, and choose tiles from it here."})
		return p.Palette
	} else if d.Selection().Active != t.on {
		p.onto = selecting(d.Scene.At(t.on)) + "; "
	}
	if block, err := tilemap.ParseBlock(p.Tile); err == nil && block.First.Column != 0 && p.grid.Sheet.Has(block.Last) {
		p.chosen = tilemap.Block{First: block.First.Plain(), Last: block.Last.Plain()}
		p.tiles = p.chosen.String()
	}
	p.Texture, p.Pick = p.grid.Texture, p.choose
	layers := p.Above
	p.Above = nil
	p.page(t, d.World.Assets.Path(m.Tileset))
	if p.Page == "paint" || p.grid.Tileset == nil { // on the other pages they give way to the controls
		p.add(layers...)
	}
	if p.tiles != "" {
		block := p.grid.Sheet.Pixels(p.chosen.First).Union(p.grid.Sheet.Pixels(p.chosen.Last))
		p.Marks = append(slices.Clip(p.Marks), command.Frame(pixel(block.Min), pixel(block.Max), paintColor))
	}
	return p.Palette
}

func selecting(e *scene.Entity) string { return "select @" + e.ID.String() }

func pixel(p image.Point) geom.Vec2 { return geom.Vec2{float64(p.X), float64(p.Y)} }

// within maps a point of a tile, from 0 to 1, into the sheet's pixels.
func (p *palette) within(t tilemap.Tile, at geom.Vec2) geom.Vec2 {
	r := p.grid.Sheet.Pixels(t)
	return pixel(r.Min).Add(geom.Vec2{at[0] * float64(r.Dx()), at[1] * float64(r.Dy())})
}

// share undoes within.
func (p *palette) share(t tilemap.Tile, at geom.Vec2) geom.Vec2 {
	r := p.grid.Sheet.Pixels(t)
	at = at.Sub(pixel(r.Min))
	return geom.Vec2{min(max(at[0]/float64(r.Dx()), 0), 1), min(max(at[1]/float64(r.Dy()), 0), 1)}
}

func (p *palette) add(rows ...command.PaletteRow) { p.Below = append(p.Below, rows...) }

func (p *palette) buttons(all ...command.Button) {
	for i := range all {
		all[i].Line = p.onto + all[i].Line
	}
	p.add(command.PaletteRow{Buttons: all})
}

func (p *palette) field(label, value, hint, line string) {
	p.add(command.PaletteRow{Text: label, Field: true, Value: value, Hint: hint, Line: p.onto + line})
}

func (p *palette) choose(s command.Stroke) string {
	block, _ := tilemap.ParseBlock(p.grid.Sheet.TileAt(s.From).String() + ":" + p.grid.Sheet.TileAt(s.To).String()) // both are tiles
	if s.InDetail {
		return ""
	}
	return p.taking(block.String())
}

// taking returns the line that gives the brush a tile, and leaves a mode that would not paint it.
func (p *palette) taking(tile string) string {
	line := setOption + "tile " + command.Quote(tile)
	if p.Mode == eraseMode || p.Mode == pickMode || p.Mode == selectMode {
		line += "; " + setOption + "mode paint"
	}
	return line
}

func (p *palette) page(t *tileTool, path string) {
	if p.grid.Tileset == nil {
		p.buttons(command.Button{Line: "newtileset", Label: "Make a tileset", Tip: "A tileset gives the tiles shapes, terrains and animations, and Tilemaps share it"})
		return
	}
	var tabs []command.Button
	for _, tab := range [][3]string{
		{"paint", "Paint", "Choose a tile, a block or a terrain to paint"}, {"shapes", "Shape", "Set how the tiles collide"},
		{"terrains", "Join", "Mark terrains, so that tiles join by themselves"}, {"details", "More", "Variants, animations and properties"},
	} {
		tabs = append(tabs, command.Button{Line: setOption + "page " + tab[0], Label: tab[1], Tip: tab[2], On: p.Page == tab[0]})
	}
	p.Above = []command.PaletteRow{{Buttons: tabs}}
	switch {
	case p.Page == "paint":
		for _, name := range p.grid.Tileset.TerrainNames() {
			p.Above = append(p.Above, command.PaletteRow{Text: name, Color: p.grid.Tileset.Terrains[name].Color, Line: p.taking(name), On: findTerrain(p.grid.Tileset, p.Tile) == name})
		}
	case p.Page == "terrains":
		p.terrains(path)
	case p.tiles == "":
		p.add(command.PaletteRow{Text: "Click a tile, or drag over some."})
	case p.Page == "details":
		p.details()
	default:
		p.shapes()
	}
	if p.Page == "shapes" {
		if t.shapes.of != p.grid.Style {
			t.shapes = shapeMarks{p.grid.Style, p.shapeMarks()}
		}
		p.Marks = slices.Concat(t.shapes.marks, p.Marks)
	}
}

var shapeColor, ledgeColor = geom.RGB(0x5cf2ff), geom.RGB(0xff9d4d)

func (p *palette) shapeMarks() (marks []command.Mark) {
	const most = 4096
	for n := range min(p.grid.Sheet.Columns*p.grid.Sheet.Rows, most) {
		t := tilemap.Tile{Column: uint16(n%p.grid.Sheet.Columns + 1), Row: uint16(n/p.grid.Sheet.Columns + 1)}
		box := func(left, top, right, bottom float64, color geom.Color) {
			marks = append(marks, command.Mark{Points: []geom.Vec2{p.within(t, geom.Vec2{left, top}), p.within(t, geom.Vec2{right, bottom})}, Color: color})
		}
		switch shape, polygons := p.grid.ShapeOf(t); shape {
		case tilemap.Full:
			box(0.04, 0.04, 0.96, 0.96, shapeColor.Fade(0.35))
		case tilemap.OneWay:
			box(0, 0, 1, 0.18, ledgeColor)
		case tilemap.Ladder:
			box(0.4, 0, 0.6, 1, ledgeColor)
		default:
			for _, polygon := range polygons {
				m := command.Mark{Color: shapeColor}
				for _, corner := range slices.Concat(polygon, polygon[:min(len(polygon), 1)]) {
					m.Points = append(m.Points, p.within(t, corner))
				}
				marks = append(marks, m)
			}
		}
	}
	return marks
}

func (p *palette) shapes() {
	first := p.chosen.First
	info := p.grid.Tileset.Info(first)
	tips := map[string]string{
		"usual": "As the tileset says: by default a guess from its clear pixels", "none": "It does not collide", "full": "All of it is solid", "one-way": "It bears only from above",
		"ladder": "The player climbs it", "rising": "A slope up to the right", "falling": "A slope down to the right", "polygon": "Then click its corners on the large tile",
	}
	for row := range slices.Chunk(slices.Concat(shapes[:1], shapes[2:]), 3) {
		var all []command.Button
		for _, shape := range row {
			all = append(all, command.Button{Line: "tileshape " + p.tiles + " " + shape, Label: sentence(shape), Tip: tips[shape], On: string(info.Shape) == shape})
		}
		p.buttons(all...)
	}
	if info.Shape != tilemap.Polygon {
		return
	}
	corners := slices.Clone(append(slices.Clip(info.Polygons), nil)[0])
	for _, corner := range corners {
		p.Marks = append(p.Marks, command.Mark{Points: []geom.Vec2{p.within(first, corner.Sub(geom.Vec2{0.025, 0.025})), p.within(first, corner.Add(geom.Vec2{0.025, 0.025}))}, Color: paintColor})
	}
	p.add(command.PaletteRow{Text: "Click to add a corner, drag to move one, and Shift+click to remove one."})
	p.Detail, p.Pick = p.grid.Sheet.Pixels(first), func(s command.Stroke) string {
		if !s.InDetail || !s.Ended {
			return p.choose(s)
		}
		to := p.share(first, s.To)
		to = geom.Vec2{geom.Snap(to[0], 1.0/16), geom.Snap(to[1], 1.0/16)}
		switch i := slices.IndexFunc(corners, func(c geom.Vec2) bool { return c.Sub(p.share(first, s.From)).Len() < 0.07 }); {
		case i >= 0 && s.Shift:
			corners = slices.Delete(corners, i, i+1)
		case i >= 0:
			corners[i] = to
		default:
			corners = append(corners, to)
		}
		return p.onto + "tileshape " + p.tiles + " polygon " + strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprint(corners))
	}
}

func (p *palette) terrains(path string) {
	set := p.grid.Tileset
	p.terrain = cmp.Or(findTerrain(set, p.Terrain), append(set.TerrainNames(), "")[0])
	for _, name := range set.TerrainNames() {
		p.Above = append(p.Above, command.PaletteRow{
			Text: name, Color: set.Terrains[name].Color, Line: setOption + "terrain " + name, On: name == p.terrain,
			Buttons: []command.Button{{Line: p.onto + "deleteterrain " + name, Icon: "delete", Tip: "Delete this terrain"}},
		})
	}
	p.Above = append(p.Above, command.PaletteRow{Text: "New terrain", Field: true, Hint: "such as ground", Line: p.onto + "terrain"})
	for name, info := range set.Tiles {
		for i, terrain := range tilemap.ParseJoins(info.Joins) {
			if low := (geom.Vec2{float64(i % 3), float64(i / 3)}).Mul(1.0 / 3); terrain != "" {
				points := []geom.Vec2{p.within(firstOf(name), low.Add(geom.Vec2{0.05, 0.05})), p.within(firstOf(name), low.Add(geom.Vec2{0.28, 0.28}))}
				p.Marks = append(p.Marks, command.Mark{Points: points, Color: set.Terrains[terrain].Color.Fade(0.7)})
			}
		}
	}
	slices.SortFunc(p.Marks, func(a, b command.Mark) int { return slices.Compare(a.Points[0][:], b.Points[0][:]) })
	if p.terrain == "" || p.tiles == "" {
		p.add(command.PaletteRow{Text: "Name a terrain, and click the top left tile of its layout."})
		return
	}
	layout := func(name, label, tip string) command.Button {
		return command.Button{Line: fmt.Sprintf("terrain %s %s %v", p.terrain, name, p.tiles), Label: label, Tip: "From the chosen tile on, or spread over the chosen block: " + tip}
	}
	p.buttons(layout("box", "Box", "3 by 3"), layout("corners", "Corners", "the four inner corners in a row"))
	p.buttons(layout("16", "16 tiles", "4 by 4, with a pillar at the box's right and a beam below"), layout("47", "47 tiles", "12 by 4"))
	pattern := func(side, label string) command.Button {
		return command.Button{Line: fmt.Sprintf("tilepattern %s %s %s", p.terrain, side, p.tiles), Label: label, Tip: "Adds the chosen tiles " + side + " the terrain, by themselves"}
	}
	p.buttons(pattern("above", "On top"), pattern("below", "Below"), command.Button{Line: "editdocument " + command.Quote(path), Label: "Edit", Tip: "Show the terrains and patterns in the inspector"})
	p.add(command.PaletteRow{Text: "Or mark the parts of the large tile. Shift clears one."})
	p.Detail, p.Pick = p.grid.Sheet.Pixels(p.chosen.First), p.mark
}

func (p *palette) mark(s command.Stroke) string {
	if !s.InDetail {
		return p.choose(s)
	}
	joins, at, terrain := tilemap.ParseJoins(p.grid.Tileset.Info(p.chosen.First).Joins), p.share(p.chosen.First, s.To), p.terrain
	if s.Shift {
		terrain = ""
	}
	part := &joins[min(int(at[1]*3), 2)*3+min(int(at[0]*3), 2)]
	if *part == terrain {
		return ""
	}
	*part = terrain
	return p.onto + "tilejoins " + p.tiles + " " + joins.String()
}

func (p *palette) details() {
	first := p.chosen.First.String()
	info := p.grid.Tileset.Info(p.chosen.First)
	p.field("Chance", fmt.Sprint(info.Chance), "", "tilechance "+p.tiles)
	if n := len(info.Frames); n > 0 {
		frames := info.Frames[0].Tile + ":" + info.Frames[n-1].Tile
		p.field("Seconds", fmt.Sprint(info.Frames[0].Seconds), "", "tileframes "+first+" "+command.Quote(frames))
		p.buttons(command.Button{Line: "tileframes " + first, Label: fmt.Sprintf("Stop its %d frames", n), Tip: "It stands still again"})
	} else if first != p.tiles {
		p.buttons(command.Button{Line: "tileframes " + first + " " + p.tiles, Label: "Animate " + first + " with these", Tip: "Wherever the first is painted, it goes through them all"})
	} else {
		p.add(command.PaletteRow{Text: "To animate it, drag over its frames."})
	}
	for _, name := range slices.Sorted(maps.Keys(info.Properties)) {
		p.field(name, info.Properties[name].Value().String(), "", "tileproperty "+p.tiles+" "+command.Quote(name))
	}
	p.field("Property", "", "spikes, or damage=2", "tileproperty "+p.tiles)
}
