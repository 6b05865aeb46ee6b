package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/project/edit"
)

var shapes = []string{"usual", "guess", "none", "full", "one-way", "ladder", "rising", "falling", "polygon"}

func init() {
	const of = " of the active Tilemap's tileset"
	for _, c := range []command.Command{
		{Name: "newtileset", Usage: "[NAME]", Run: newTileset, Help: "Makes a tileset of the active Tilemap's sheet, writes it under assets/ at once, and gives it to the selected Tilemaps."},
		{
			Name: "tileshape", Usage: "TILES [SHAPE] [X Y...]", Run: tileShape,
			Help: "Sets or prints how tiles" + of + " collide: " + strings.Join(shapes, ", ") + ". A polygon's corners go from 0 0 at the top left to 1 1.",
		},
		{Name: "tilechance", Usage: "TILES CHANCE", Run: tileChance, Help: "Sets how often a terrain takes tiles" + of + ", among those that fit. With 0 they are only painted by hand."},
		{Name: "tileframes", Usage: "TILE [FRAMES] [SECONDS]", Run: tileFrames, Help: "Animates a tile" + of + " with a block of tiles, each for so long (0.15). Without frames it stands still."},
		{Name: "tileproperty", Usage: "TILES NAME [VALUE]", Run: tileProperty, Help: "Gives tiles" + of + " a property, for rules and scripts. NAME=VALUE works too. With an empty value it goes."},
		{Name: "tilejoins", Usage: "TILES [TERRAIN...]", Run: tileJoins, Help: "Marks the three by three parts of tiles" + of + ", in rows from the top left, with a dot for none; or all nine with one."},
		{Name: "terrain", Usage: "NAME [LAYOUT TILE]", Run: addTerrain, Help: "Adds a terrain to the active Tilemap's tileset. LAYOUT is box, 16, 47 or corners, and marks the tiles from that one on; or spread over a block, such as A1:E5."},
		{Name: "deleteterrain", Usage: "NAME", Run: deleteTerrain, Help: "Takes a terrain and its marks out" + of + "."},
		{Name: "tilepattern", Usage: "TERRAIN above|below|left|right TILES", Run: addPattern, Help: "Adds a pattern to the active Tilemap's tileset, which puts those tiles in the empty cells on that side of a terrain."},
	} {
		c.Needs = command.NeedsSelection
		command.Register(c)
	}
}

func activeTilemap(c *command.Call) (*tilemap.Tilemap, error) {
	return tilemapOf(c.Doc.Scene.At(c.Doc.Selection().Active))
}

func newTileset(c *command.Call) error {
	t, err := activeTilemap(c)
	if err != nil {
		return err
	} else if t.Image == "" {
		return errors.New("give the Tilemap an image first")
	}
	assets, file := c.Doc.World.Assets, tilemap.Tilesets.New()
	set := file.Data.(*tilemap.Tileset)
	set.Image, set.TileSize, set.Margin, set.Gap = t.Image, t.TileSize, t.Margin, t.Gap
	beside := strings.TrimSuffix(assets.Path(t.Image), path.Ext(assets.Path(t.Image)))
	name := strings.TrimSuffix(cmp.Or(c.Arg(0), beside), tilemap.Tilesets.Suffix()) + tilemap.Tilesets.Suffix()
	name, err = c.Workspace.Assets.NewFile("New tileset", name, file.Encode(assets.Path), nil)
	if err != nil {
		return err
	}
	return c.Press("set Tilemap.tileset " + command.Quote(name))
}

// activeGrid fails unless it has a tileset.
func activeGrid(c *command.Call) (asset.ID, tilemap.Grid, error) {
	t, err := activeTilemap(c)
	if err != nil {
		return "", tilemap.Grid{}, err
	} else if t.Tileset == "" {
		return "", tilemap.Grid{}, errors.New("the Tilemap has no tileset; make one with `newtileset`")
	}
	_, err = asset.Get[tilemap.Tileset](c.Doc.World.Assets, t.Tileset, tilemap.TilesetKind)
	return t.Tileset, t.Grid(c.Doc.World.Assets), err
}

func alter(c *command.Call, label string, change func(*tilemap.Tileset, tilemap.Grid) error) error {
	id, g, err := activeGrid(c)
	if err != nil {
		return err
	}
	return c.Doc.Do(edit.AlterAsset(label, id, func(data schema.Data) error {
		return cmp.Or(change(data.(*tilemap.Tileset), g), tilemap.Tilesets.Type.Check(data))
	}))
}

func sheetTiles(text string, g tilemap.Grid) ([]tilemap.Tile, error) {
	block, err := tilemap.ParseBlock(text)
	if err != nil {
		return nil, err
	} else if block.First.Column == 0 || g.Texture != nil && !g.Sheet.Has(block.Last) {
		return nil, fmt.Errorf("the sheet has %d columns by %d rows, and so no tile %v", g.Sheet.Columns, g.Sheet.Rows, block.Last)
	}
	return block.Tiles(), nil
}

// alterTiles changes those that the first argument names.
func alterTiles(c *command.Call, label string, change func(*tilemap.TileInfo, tilemap.Grid) error) error {
	return alter(c, label, func(set *tilemap.Tileset, g tilemap.Grid) error {
		tiles, err := sheetTiles(c.Args[0], g)
		for i := 0; i < len(tiles) && err == nil; i++ {
			info := set.Info(tiles[i])
			err = change(&info, g)
			set.SetInfo(tiles[i], info)
		}
		return err
	})
}

func tileShape(c *command.Call) error {
	if len(c.Args) == 1 {
		_, g, err := activeGrid(c)
		tiles, wrong := sheetTiles(c.Args[0], g)
		for i := 0; i < len(tiles) && err == nil; i++ {
			shape, _ := g.ShapeOf(tiles[i])
			err = c.Print(string(shape))
		}
		return cmp.Or(err, wrong)
	}
	i, err := c.Choice(1, shapes...)
	if err != nil {
		return err
	}
	var polygons [][]geom.Vec2
	if shape := tilemap.Shape(shapes[i]); shape == tilemap.Polygon && len(c.Args) > 2 {
		numbers, err := c.Numbers(2, (len(c.Args)-1)/2*2)
		if err != nil {
			return err
		}
		polygons = make([][]geom.Vec2, 1)
		for pair := range slices.Chunk(numbers, 2) {
			polygons[0] = append(polygons[0], geom.Vec2(pair))
		}
	}
	return alterTiles(c, "Set tile shape", func(info *tilemap.TileInfo, _ tilemap.Grid) error {
		info.Shape, info.Polygons = tilemap.Shape(shapes[i]), polygons
		return nil
	})
}

func tileChance(c *command.Call) error {
	return alterTiles(c, "Set tile chance", func(info *tilemap.TileInfo, _ tilemap.Grid) (err error) {
		info.Chance, err = schema.ParseNumber(c.Args[1])
		return err
	})
}

func tileFrames(c *command.Call) error {
	return alterTiles(c, "Animate tile", func(info *tilemap.TileInfo, g tilemap.Grid) error {
		info.Frames = nil
		if c.Arg(1) == "" {
			return nil
		}
		frames, err := sheetTiles(c.Args[1], g)
		seconds, wrong := schema.ParseNumber(cmp.Or(c.Arg(2), "0.15"))
		for _, t := range frames {
			info.Frames = append(info.Frames, tilemap.Frame{Tile: t.Plain().String(), Seconds: seconds})
		}
		return cmp.Or(err, wrong)
	})
}

func tileProperty(c *command.Call) error {
	name, typed, joined := strings.Cut(c.Args[1], "=")
	name = strings.TrimSpace(name)
	if len(c.Args) > 2 {
		typed = c.Args[2]
	} else if !joined {
		typed = "true"
	}
	return alterTiles(c, "Set tile property", func(info *tilemap.TileInfo, _ tilemap.Grid) error {
		value := variable.Parse(strings.TrimSpace(typed))
		switch {
		case name == "":
			return errors.New("a property needs a name")
		case strings.TrimSpace(typed) == "":
			delete(info.Properties, name)
		case info.Properties == nil:
			info.Properties = map[string]schema.Literal{name: schema.LiteralOf(value)}
		default:
			info.Properties[name] = schema.LiteralOf(value)
		}
		return value.Check()
	})
}

func terrainArg(c *command.Call, i int, set *tilemap.Tileset) (string, error) {
	if name := findTerrain(set, c.Args[i]); name != "" {
		return name, nil
	}
	return "", fmt.Errorf("the tileset has no terrain %q; add one with `terrain`", c.Args[i])
}

func tileJoins(c *command.Call) error {
	if n := len(c.Args) - 1; n > 1 && n != 9 {
		return fmt.Errorf("a tile has nine parts, and these are %d", n)
	}
	return alterTiles(c, "Mark terrain", func(info *tilemap.TileInfo, g tilemap.Grid) (err error) {
		var joins tilemap.Joins
		for i := 0; i < len(joins) && len(c.Args) > 1 && err == nil; i++ {
			if arg := min(1+i, len(c.Args)-1); c.Args[arg] != "." {
				joins[i], err = terrainArg(c, arg, g.Tileset)
			}
		}
		info.Joins = joins.String()
		return err
	})
}

var terrainColors = []geom.Color{geom.RGB(0xff5c8a), geom.RGB(0x4dc3ff), geom.RGB(0xffd24d), geom.RGB(0x6ee77a), geom.RGB(0xc08cff), geom.RGB(0xff944d)}

func addTerrain(c *command.Call) error {
	return alter(c, "Add terrain", func(set *tilemap.Tileset, g tilemap.Grid) error {
		name := findTerrain(set, c.Args[0])
		if name == "" {
			name = strings.TrimSpace(c.Args[0])
			if _, err := tilemap.ParseTile(name); err == nil && g.Sheet.Has(firstOf(name)) || slices.Contains([]string{copied, "empty", "painted"}, name) {
				return fmt.Errorf("%s means something else to a brush; give the terrain another name", name)
			}
			added := map[string]tilemap.Terrain{name: {Order: len(set.Terrains), Color: terrainColors[len(set.Terrains)%len(terrainColors)]}}
			maps.Copy(added, set.Terrains)
			set.Terrains = added
		}
		if err := tilemap.CheckTerrainName(name); err != nil || len(c.Args) == 1 {
			return err
		}
		return layOut(set, g, name, c.Args[1], c.Arg(2))
	})
}

// firstOf is zero for what is no block.
func firstOf(text string) tilemap.Tile {
	block, _ := tilemap.ParseBlock(text)
	return block.First
}

func deleteTerrain(c *command.Call) error {
	return alter(c, "Delete terrain", func(set *tilemap.Tileset, _ tilemap.Grid) error {
		name, err := terrainArg(c, 0, set)
		delete(set.Terrains, name)
		maps.DeleteFunc(set.Patterns, func(_ string, p tilemap.Pattern) bool { return p.On == name })
		for tile, info := range set.Tiles {
			joins := tilemap.ParseJoins(info.Joins)
			for i := range joins {
				if joins[i] == name {
					joins[i] = ""
				}
			}
			info.Joins = joins.String()
			set.SetInfo(firstOf(tile), info)
		}
		return err
	})
}

func addPattern(c *command.Call) error {
	return alter(c, "Add pattern", func(set *tilemap.Tileset, g tilemap.Grid) error {
		sides := []string{"above", "below", "left", "right"}
		terrain, unknown := terrainArg(c, 0, set)
		side, noSide := c.Choice(1, sides...)
		_, noTiles := sheetTiles(c.Args[2], g)
		if err := cmp.Or(unknown, noSide, noTiles); err != nil {
			return err
		}
		p := tilemap.Pattern{On: terrain, Tiles: c.Args[2], At: sides[side], Chance: 0.5}
		*[]*string{&p.Above, &p.Below, &p.Left, &p.Right}[side] = "empty"
		if set.Patterns == nil {
			set.Patterns = map[string]tilemap.Pattern{}
		}
		set.Patterns[sides[side]+"-"+terrain] = p
		return nil
	})
}
