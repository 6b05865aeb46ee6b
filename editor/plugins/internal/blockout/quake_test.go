package blockout_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/internal/testenv"
)

func TestEveryMapHasItsBrushesEntitiesAndBounds(t *testing.T) {
	folder := testenv.Shared(t, "formats")
	table, err := os.ReadFile(filepath.Join(folder, "quake.tsv"))
	d := newDesigner(t)
	d.must(err)
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	for _, row := range rows {
		var name string
		var brushes, entities int
		var low, high geom.Vec3
		_, err := fmt.Sscan(row, &name, &brushes, &entities, &low[0], &low[1], &low[2], &high[0], &high[1], &high[2])
		d.must(err)
		d.volume("importscene " + command.Quote(filepath.Join(folder, name)) + "; select has:Solid")
		var stats struct {
			Entities, Selected int
			Min, Max           geom.Vec3
		}
		d.must(json.Unmarshal([]byte(d.ask("stats")), &stats))
		if stats.Selected != brushes || stats.Entities != brushes+entities ||
			stats.Min.Mul(32).Sub(geom.Vec3{low[0], low[2], -high[1]}).Len() > 0.01 || stats.Max.Mul(32).Sub(geom.Vec3{high[0], high[2], -low[1]}).Len() > 0.01 {
			t.Errorf("%s: got %+v", row, stats)
		}
	}
	if problems := d.ask("save; problems"); len(rows) == 0 || strings.Contains(problems, "error") {
		t.Errorf("%d maps, with %s", len(rows), problems)
	}
}

// box is a brush from 0 to 64 on each axis. Its faces have a texture, and an alignment each.
func box(texture, top, rest string) string {
	return fmt.Sprintf(`{
( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) %[1]s %[2]s
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) %[1]s %[3]s
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) %[1]s %[3]s
( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) %[1]s %[3]s
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) %[1]s %[3]s
( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) %[1]s %[3]s
}
`, texture, top, rest)
}

const plain = "0 0 0 1 1"

func worldOf(inside string) string { return "{\n\"classname\" \"worldspawn\"\n" + inside + "}\n" }

// mapped writes a map, with other files beside it, and returns the line that imports it.
func (d designer) mapped(text string, others map[string][]byte) string {
	dir := d.TempDir()
	d.must(os.WriteFile(filepath.Join(dir, "m.map"), []byte(text), 0o666))
	for name, data := range others {
		d.must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		d.must(os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	return "importscene " + command.Quote(filepath.Join(dir, "m.map"))
}

// wadOf is a WAD2 with one texture of 128 by 32.
func wadOf(name string) []byte {
	const size = 40 + 128*32
	var b bytes.Buffer
	padded := [16]byte(append([]byte(name), make([]byte, 16)...))
	for _, part := range []any{[]byte("WAD2"), [2]uint32{1, 12 + size}, padded, [6]uint32{128, 32, 40}, make([]byte, 128*32), [4]uint32{12, size, size, 'D'}, padded} {
		_ = binary.Write(&b, binary.LittleEndian, part) // a buffer takes all
	}
	return b.Bytes()
}

func TestTexturesLieAsTheMapSays(t *testing.T) {
	var loose bytes.Buffer
	_ = png.Encode(&loose, image.NewGray(image.Rect(0, 0, 128, 32))) // a buffer takes all
	sources := []map[string][]byte{{"textures/#wall.png": loose.Bytes()}, {"my.wad": wadOf("*WALL"), "palette.lmp": make([]byte, 768)}}
	valve := "[ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1"
	for i, c := range []struct {
		top, rest string
		texel     geom.Vec2 // at 16 48 64
	}{
		{"8 4 0 2 0.5", plain, geom.Vec2{16/2 + 8, -48/0.5 + 4}},
		{"0 0 90 1 1", plain, geom.Vec2{48, 16}},
		{"[ 0.6 0.8 0 5 ] [ 1 -1 7 -3 ] 33 0.5 -2 0 0 0", valve, geom.Vec2{(0.6*16+0.8*48)/0.5 + 5, (16-48+7*64)/-2.0 - 3}},
	} {
		d := newDesigner(t)
		d.ask(d.mapped(worldOf(`"wad" "C:\quake\my.wad"`+"\n"+box("*wall", c.top, c.rest)), sources[i%2]) + " --units 16")
		d.wantUV(c.top, geom.Vec3{1, 9, -3}, down, geom.Vec2{c.texel[0] / 128, c.texel[1] / 32})
		if len(*d.warnings) > 0 {
			t.Error(*d.warnings)
		}
	}
}

func TestEntitiesAreDefinedComponentsInTheirGroups(t *testing.T) {
	d := newDesigner(t)
	level := worldOf("") + `{ "classname" "info_player_start" "origin" "32 64 96" "angle" "90" "_tb_group" "7" }
{ "classname" "func_group" "_tb_type" "_tb_group" "_tb_name" "Hall" "_tb_id" "7"
` + box("a", plain, plain) + `}
{ "classname" "trigger_once" "message" "say \"hi\""
"wait" "2"
` + box("trigger", plain, plain) + `}
{ "classname" "light" "origin" "0 0 0" "light" "320" }`
	for _, text := range []string{level, "\ufeff" + strings.ReplaceAll(level, "\n", "\r\n")} {
		d.ask(d.mapped(text, nil))
		d.want("list", "Hall Hall/info_player_start Hall/Brush 1 trigger_once trigger_once/Brush 2 light")
		d.want("select has:info_player_start; get world.position; get Transform.rotation", "[1,3,-2] [0,0,0]")
		d.want(`select trigger_once; get trigger_once; select "Brush 2"; get Collider.shape`, `{"message":"say \"hi\"","wait":2} "none"`)
		d.want("select light; get quake_light.light; get Light.range", "320 10")
	}
	d.ask(d.mapped(worldOf("")+`{ "classname" "trigger_once" "wait" "never" "sounds" "1" }`, nil))
	d.want("select *; get trigger_once", `{"message":"","wait":0,"wait_text":"never","sounds":1}`)
	d.want("undo; scenes; select trigger_once; get trigger_once", `m m 2 main {"message":"say \"hi\"","wait":2}`)
}

func TestABadMapNamesItsLineAndMakesNothing(t *testing.T) {
	d, good := newDesigner(t), worldOf(box("a", plain, plain))
	for text, why := range map[string]string{
		good[:120]:                            "m.map:6: ",
		strings.Replace(good, "64", "6,4", 1): `m.map:4: "6,4" stands where a number should`,
		"// nothing":                          "no entities",
		worldOf("{\nbrushDef\n{\n"):           "brush primitives",
	} {
		d.refused(d.mapped(text, nil), why)
	}
	d.want("scenes", "main")
	d.ask(d.mapped(strings.Replace(good, "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )", "( 0 0 99 ) ( 1 0 99 ) ( 0 1 99 )", 1), nil))
	if said := strings.Join(*d.warnings, "\n"); !strings.Contains(said, "have no volume, and are left out: 3") {
		t.Errorf("an empty brush gives %q", said)
	}
}
