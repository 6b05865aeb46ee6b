package logictest

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"plinth/editor/command"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/internal/testenv"
)

// tiled is a 2D scene with the solid Tilemap Map, whose tileset has 12 by 6 tiles. A6 is clear, B6 a slope that rises, and the rest are opaque.
func tiled(t testing.TB, lines ...string) *level {
	sheet, name := image.NewNRGBA(image.Rect(0, 0, 192, 96)), filepath.Join(t.TempDir(), "sheet.png")
	for n := range 192 * 96 {
		if x, y := n%192, n/192; y < 80 || x >= 32 || x >= 16 && x-16+y-80 >= 15 {
			sheet.SetNRGBA(x, y, color.NRGBA{90, 90, 90, 255})
		}
	}
	l, file := newLevel(t), new(bytes.Buffer)
	l.must(png.Encode(file, sheet))
	l.must(os.WriteFile(name, file.Bytes(), 0o666))
	l.run("import "+command.Quote(name), "2d on; add tilemap Map; set Tilemap.image sheet.png; attach Body2D; newtileset")
	l.run(lines...)
	return l
}

func (l *level) grid() tilemap.Grid {
	d := l.Document()
	return scene.Get[tilemap.Tilemap](d.Scene.At(d.Scene.Named("Map")[0])).Grid(d.World.Assets)
}

func TestThe47TilesJoinEverySetOfNeighbours(t *testing.T) {
	l, used := tiled(t, "terrain rock 47 A1"), map[tilemap.Tile]bool{}
	steps := [9]tilemap.Cell{{X: -1, Y: 1}, {Y: 1}, {X: 1, Y: 1}, {X: -1}, {}, {X: 1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}
	for set := 16; set < 512; set = (set + 1) | 16 {
		for i, step := range steps {
			if set>>i&1 != 0 {
				l.run(fmt.Sprint("painttiles rock ", 4*set+step.X, step.Y))
			}
		}
		g := l.grid()
		shown := g.Shown(tilemap.Cell{X: 4 * set})
		used[shown] = true
		for i, mark := range tilemap.ParseJoins(g.Tileset.Info(shown).Joins) {
			if needs := 1<<i | 1<<(3+i%3) | 1<<(i/3*3+1); set&needs == needs != (mark == "rock") {
				t.Fatalf("the neighbours %09b get %v, whose part %d is %q", set, shown, i, mark)
			}
		}
	}
	g := l.grid()
	for c, drawn := range g.Pictures(false) {
		if drawn != g.Shown(c) {
			t.Fatalf("cell %v is drawn as %v, and is %v", c, drawn, g.Shown(c))
		}
	}
	if len(used) != 47 {
		t.Errorf("%d tiles are used", len(used))
	}
}

func TestABoxIsSpreadOverABlockThatHasGaps(t *testing.T) {
	l := tiled(t, "terrain rock box A1:E5; painttiles rock 0 0 2 2")
	l.want("tile 0 2; tile 1 2; tile 1 1; tile 2 0", `"A1" "C1" "C3" "E5"`)
}

func TestATerrainFollowsItsTilesetAndItsNeighboursAcrossBlocks(t *testing.T) {
	l := tiled(t, "terrain rock 16 A1; painttiles rock 62 0 63 0")
	drawn := func() (names string) {
		for _, tile := range l.grid().Pictures(false) {
			names += tile.String()
		}
		return names
	}
	for _, step := range [][2]string{{"", "A4C4"}, {"painttiles rock 64 0", "A4B4C4"}, {"terrain rock 16 E1; tilejoins A1:D4", "E4F4G4"}, {"undo; undo; undo", "A4C4"}} {
		if l.run(step[0]) != "" || drawn() != step[1] {
			t.Errorf("after %q it shows %s, want %s", step[0], drawn(), step[1])
		}
	}
	l.want("tile 62 0 --painted", `"~rock"`)
	l.holds(l.run("deleteterrain rock; problems"), "of the terrain rock, for which its tileset has no tiles")
	l.fails("painttiles ~rock 0 0", "no terrain rock")
	l.fails(`terrain "two words"`, "cannot name a terrain")
}

func TestVariantsTransitionsAndPatterns(t *testing.T) {
	l := tiled(t, "terrain dirt; terrain grass; tilejoins A1:C1 dirt; tilechance B1 3; tilechance C1 0; tilejoins A2 grass",
		"tilejoins B2 dirt grass grass dirt grass grass dirt grass grass; tilepattern grass above D1; document sheet.tileset patterns.above-grass.chance 1",
		"painttiles dirt 0 0 39 39; painttiles grass 40 0 42 39")
	l.want("tile 40 5; tile 41 5", `"B2" "A2"`)
	counts := map[string]int{}
	for _, added := range []bool{false, true} {
		for _, tile := range l.grid().Pictures(added) {
			counts[tile.String()]++
		}
	}
	if counts["A1"]+counts["B1"] != 1600 || counts["B1"] < 1140 || counts["B1"] > 1260 || counts["D1"] != 3 {
		t.Errorf("of 1,600 cells three quarters should be B1, and 3 have D1 on top: %v", counts)
	}
}

func TestSelectedTilesMoveFlipTurnAndPaste(t *testing.T) {
	l := tiled(t, "painttiles A1:B1 0 0; linetiles C1 5 5 7 7")
	l.want("selecttiles 5 5 --like; deletetiles; selecttiles 0 0 3 3; turntiles; tile 0 0; tile 0 -1; tile 1 0", `3 2 "A1hd" "B1hd" null`)
	l.want("turntiles 3; fliptiles x; movetiles 1 0; copytiles; pastetiles 9 9; tile 9 9; tile 2 0; tile 0 0", `"B1h" "A1h" null`)
	l.holds(l.run("undo; stats"), `"tiles":2`)
	l.fails("selecttiles 1 0 2 0; movetiles 100000 0", "too far out")
}

func TestThePlayerMeetsEachTilesShape(t *testing.T) {
	const stands = 0.465
	for name, c := range map[string]struct {
		tiles, input string
		want         geom.Vec3
		reach        string
	}{
		"a clear tile":   {"painttiles A6 0 -1", "", geom.Vec3{0.5, -4 + stands}, "true"},
		"a shape for it": {"painttiles A6 -9 -1 9 -1; tileshape A6 full", "hold back", geom.Vec3{0.5, stands}, "false"},
		"a ledge":        {"painttiles A1 -9 -1 9 -1; tileshape A1 one-way", "", geom.Vec3{0.5, stands}, "true"},
		"dropped from":   {"painttiles A1 -9 -1 9 -1; tileshape A1 one-way", "hold back; step; hold back 0", geom.Vec3{0.5, -4 + stands}, "true"},
		"a ladder":       {"painttiles C1 -9 -1 9 -1; painttiles A1 0 0 0 4; tileshape A1 ladder", "hold forward", geom.Vec3{0.5, 5 + stands}, "false"},
		"down a ladder":  {"painttiles C1 -9 -1 9 -1; painttiles A1 0 -4 0 -1; tileshape A1 ladder", "hold back", geom.Vec3{0.5, -4 + stands}, "true"},
		"a slope":        {"painttiles C1 -9 -1 9 -1; painttiles C1 3 0 9 0; painttiles B6 2 0", "hold right", geom.Vec3{8.685, 1 + stands}, "false"},
	} {
		l := tiled(t, "outlinetiles C1 -9 -5 9 9", c.tiles, "painttiles C1 9 -5 9 9; painttiles C1 -9 -5 -9 9; add goal Below; move -5 -3.5 0; add player; move 0.5 0.5 0")
		if got := l.run("reach Below"); got != c.reach {
			t.Errorf("%s: reach is %s", name, got)
		}
		l.run("play; step 20", c.input, "step 200")
		l.near(name, l.at("Player"), c.want, 0.02)
	}
}

func TestReachClimbsLaddersAndFollowsATileset(t *testing.T) {
	l := tiled(t, "painttiles C1 -9 -1 9 -1; painttiles A1 0 0 0 7; tileshape A1 none; painttiles C1 1 7 5 7; add goal Top; move 4 8.5 0; add player; move -3 0.5 0")
	l.want("reach Top; select Map; tileshape A1 ladder; reach Top", "false true")
}

func TestAJumpIsHigherWhileTheKeyIsHeld(t *testing.T) {
	for held, want := range map[int]float64{1: 0.87, 60: 2.2} {
		l, top := tiled(t, "painttiles C1 -9 -1 9 -1; add player; move 0 0.465 0; play; step 20; hold jump"), 0.0
		for i := range 50 {
			l.run("step", fmt.Sprint("hold jump ", min(max(held-i-1, 0), 1)))
			top = max(top, l.at("Player")[1]-0.465)
		}
		l.near("the top", geom.Vec3{top}, geom.Vec3{want}, 0.06)
	}
}

func TestRulesAndScriptsReadATilesProperties(t *testing.T) {
	l := tiled(t, "painttiles C1 -9 -1 9 -1; painttiles A1 3 0; tileshape A1 none; tileproperty A1 damage=2; var hurt 0; var read 0; attach Variables; set Variables.values.damage 0",
		`rule {"on":"message","name":"damage","do":[{"do":"add","variable":"hurt","value":"damage"}]}`)
	l.must(os.WriteFile(filepath.Join(l.Workspace.Project.Dir, "assets", "probe.lua"), []byte(`function start() vars.read = tile(0, 5) or tile(3.5, 0.5).damage end`), 0o666))
	l.Workspace.Refresh()
	l.run("add player; move 0 0.5 0; attach Script; set Script.file probe.lua; play; hold right; step 90")
	l.want("var hurt; var read; rewind 1.2; var hurt; step 72; var hurt", "2 2 0 2")
}

func TestATileIsAnimatedInPlayAndATweakOfItsShapeTakesEffect(t *testing.T) {
	l := tiled(t, "painttiles A1 -2 -1 2 -1; tileframes A1 A1:C1 0.5; add player; move 0 0.5 0; play; step 40; select Map")
	for _, object := range renderable.Of(l.Document().World).Submeshes(l.Document().Selection().Active) {
		if got := object.Region().Corner; got != [2]float32{1. / 12, 0} {
			t.Errorf("its second frame is shifted by %v", got)
		}
	}
	l.run("tileshape A1 none; step 30")
	if at := l.at("Player"); at[1] > -1 {
		t.Errorf("the player still stands, at %v", at)
	}
	l.want("stop; select Map; tileshape A1", "full")
}

func TestJointsAndLayers(t *testing.T) {
	const crate = "2d on; add body2d Crate; set Body2D.damping 2; "
	for name, c := range map[string]struct {
		setup string
		want  geom.Vec3
	}{
		"a hinge":   {"addchild joint2d; move -2 0 0", geom.Vec3{-2, -2}},
		"its limit": {"addchild joint2d; move -2 0 0; set Joint2D.limited on; set Joint2D.min -30", geom.Vec3{-2 + 1.732, -1}},
		"a slider":  {"attach Joint2D; set Joint2D.kind slider; set Joint2D.limited on; set Joint2D.max 3; set Joint2D.speed 1; set Joint2D.force 99", geom.Vec3{3}},
		// It hangs g / (2 pi f)² lower.
		"a spring": {"attach Joint2D; set Joint2D.kind spring; set Joint2D.end 0 2; set Joint2D.frequency 1", geom.Vec3{0, -0.248}},
		"layers":   {"set Body2D.ignores [2]; add body2d; move 0 -2 0; set Body2D.kind static; set Body2D.layer 2; duplicate; move 0 -2 0; set Body2D.layer 3", geom.Vec3{0, -2.985}},
	} {
		l := newLevel(t, crate+c.setup, "play; step 300; select Crate; set Body2D.friction 0.4; step 300")
		l.near(name, l.at("Crate"), c.want, 0.08)
	}
	newLevel(t, crate+"set Body2D.damping 0; addchild joint2d; move -2 0 0").rewindsExactly(4, 1, 3)
	l := newLevel(t, "add joint2d")
	l.holds(l.run("problems"), "it needs a Body2D")
}

func TestACameraFollowsSmoothlyWithinItsLimits(t *testing.T) {
	l := tiled(t, "painttiles C1 -40 -1 40 -1; add player; move 0 0.465 0; add camera; attach Follow2D; set Follow2D.limited on; play; hold right; step 90")
	// At 5 m/s, a lag of 0.2 s is a metre.
	l.near("behind", l.at("Camera"), l.at("Player").Sub(geom.Vec3{1}), 0.01)
	l.run("step 300")
	view, _ := l.Workspace.Playing().Level.View(geom.Vec2{200, 100})
	l.near("a picture 20 m wide", view.Pose.Origin, geom.Vec3{10, 0.465}, 0.01)
}

func TestASpriteThatFacesLeftIsMirroredToGoRight(t *testing.T) {
	tiled(t, "add player; set Sprite.facesLeft on; play; hold right; step 2").want("get Sprite.flipX", "true")
}

func TestEveryMapHasTheSizeTheTilesAndTheObjectsOfItsRow(t *testing.T) {
	table, err := os.ReadFile(testenv.Shared(t, "formats/maps2d.tsv"))
	testenv.Need(t, err)
	l, last := newLevel(t), ""
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		load := "importscene " + command.Quote(testenv.Shared(t, "formats/"+row[0]))
		if strings.Contains(row[0], "isometric") {
			l.fails(load, "isometric")
			continue
		} else if row[0] != last {
			l.run(load)
		}
		if row[1] != "-" {
			l.run("setscene " + row[1])
		}
		last = row[0]
		l.holds(l.run("stats"), `"tiles":`+row[5]+"}")
		s, objects := l.Document().Scene, 0
		for _, e := range s.All() {
			if e.Parent != 0 && e.Component(tilemap.Type) == nil && !strings.HasSuffix(s.Get(e.Parent).Name, " values") {
				objects++
			}
		}
		setting := component.Scene2DOf(s)
		if got, want := fmt.Sprint(setting.MapSize.Mul(setting.Pixels), objects), fmt.Sprintf("[%s %s] %s", row[2], row[3], row[6]); got != want {
			t.Errorf("%s %s has %s, want %s", row[0], row[1], got, want)
		}
		if problems := l.run("problems"); strings.Contains(problems, "error") {
			t.Errorf("%s: %s", row[0], problems)
		}
	}
	l.run("setscene orthogonal-outside; select maggots")
	l.want("get Location.spawncount; get Location.spawntype", `5 "maggot"`)
	l.run(`setscene demo; select "Enemy n°1"`)
	l.want("get MapObject.PatrolRoute_0", `"Objects/Patrol route n°1"`)
}

func TestATilesetComesBackFromTiledAsItWas(t *testing.T) {
	for _, name := range []string{"out.tmx", "out.tmj"} {
		l := tiled(t, "terrain rock 16 A1; painttiles rock 0 0 2 2; painttiles E1hd 4 0; tileshape E1 one-way; tileframes E1 E1:F1 0.2; tileproperty E1 damage=2",
			"define Chest; definefield Chest gold int; add Chest Loot; set Chest.gold 7; move 1 4 0")
		out, before := command.Quote(filepath.Join(t.TempDir(), name)), l.grid().Tileset.Info(tilemap.Tile{Column: 5, Row: 1})
		l.run("export "+out, "importscene "+out, "select Map")
		l.want("tile 0 2; tile 4 0; tileshape B6; tileshape A6; painttiles rock 3 2; tile 3 2; select Loot; get Chest.gold; get world.position", `"A1" "E1hd" polygon none "C4" 7 [1,4,0]`)
		if after := l.grid().Tileset.Info(tilemap.Tile{Column: 5, Row: 1}); fmt.Sprint(after) != fmt.Sprint(before) {
			t.Errorf("%s: E1 was %v, and is %v", name, before, after)
		}
	}
}

func TestEveryEncodingOfALayerIsReadAndDamageIsNamed(t *testing.T) {
	raw, squeezed := []byte{1, 0, 0, 0, 2, 0, 0, 0x80}, new(bytes.Buffer)
	out, _ := zstd.NewWriter(squeezed)
	_, _ = out.Write(raw)
	l := tiled(t)
	l.must(out.Close())
	for data, want := range map[string]string{
		`><tile gid="1"/><tile gid="2147483650"/>`:                                                     "",
		` encoding="base64">` + base64.StdEncoding.EncodeToString(raw):                                 "",
		` encoding="base64" compression="zstd">` + base64.StdEncoding.EncodeToString(squeezed.Bytes()): "",
		` encoding="csv">1`: "has 1 cells, and not 2 by 1", ` encoding="csv">1,x`: `"x" is not a tile`, ` encoding="base64" compression="lzma">AA==`: "lzma",
	} {
		name := filepath.Join(t.TempDir(), "map.tmx")
		l.must(os.WriteFile(name, []byte(`<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8" columns="4">`+
			`<image source="gone.png"/></tileset><group name="G"><layer name="L" width="2" height="1"><data`+data+`</data></layer></group></map>`), 0o666))
		if want != "" {
			l.fails("importscene "+command.Quote(name), want)
			continue
		}
		l.run("importscene " + command.Quote(name))
		l.want("select G/L; tile 0 0; tile 1 0", `"A1" "B1h"`)
	}
}

func TestANullAmongAMapsLayersIsNamed(t *testing.T) {
	l, name := newLevel(t), filepath.Join(t.TempDir(), "map.tmj")
	l.must(os.WriteFile(name, []byte(`{"orientation":"orthogonal","tilewidth":8,"tileheight":8,"layers":[null]}`), 0o666))
	l.fails("importscene "+command.Quote(name), "/layers/0 is null")
}
