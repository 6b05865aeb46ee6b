package tilemap_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

type cell = tilemap.Cell

var a1 = tilemap.Tile{Column: 1, Row: 1}

// blanks are images of the size that their IDs give, such as 64x32.
type blanks struct{}

func (blanks) Trace(string) asset.ID { return "" }

func (blanks) Read(f asset.File, _ asset.Reading) asset.Reading {
	var width, height int
	_, err := fmt.Sscanf(string(f.ID), "%dx%d", &width, &height)
	return asset.Reading{Value: &asset.Texture{Image: asset.NewImage(image.NewNRGBA(image.Rect(0, 0, width, height)))}, Err: err}
}

func with(sheet asset.ID, tiles map[string]string) *tilemap.Tilemap {
	t := tilemap.Type.New().(*tilemap.Tilemap)
	t.Image, t.Tiles = sheet, tilemap.Strips{}.With(tiles).(tilemap.Strips)
	return t
}

func worldOf(t *tilemap.Tilemap) *world.World {
	assets := asset.Open(blanks{}, func(string) {})
	assets.SetFiles([]asset.File{{ID: t.Image, Path: "sheet.png", Kind: asset.ImageKind}})
	e := scene.NewEntity("Map")
	e.Set(tilemap.Type, t)
	s, _ := scene.Load(nil, []*scene.Entity{e})
	return world.New(s, assets)
}

func meshes(w *world.World) (all []*mesh.Mesh) {
	for sub := range renderable.Of(w).Submeshes(1) {
		all = append(all, sub.Mesh)
	}
	return all
}

func TestTilesAreNamedAsInASpreadsheet(t *testing.T) {
	for name, tile := range map[string]tilemap.Tile{
		".": {}, "C2": {Column: 3, Row: 2}, "Z1h": {Column: 26, Row: 1, FlipX: true}, "AA10v": {Column: 27, Row: 10, FlipY: true},
		"XFD1hv": {Column: 16384, Row: 1, FlipX: true, FlipY: true},
	} {
		if got, err := tilemap.ParseTile(strings.ToLower(name)); got != tile || err != nil || tile.String() != name {
			t.Errorf("%s reads as %#v, %v, and is written %s", name, got, err, tile)
		}
	}
	for _, name := range []string{"", "3", "A", "A0", "A-1", "A1x", "XFE1", "A99999999999999999999999", "É1"} {
		if _, err := tilemap.ParseTile(name); err == nil {
			t.Errorf("%q was taken", name)
		}
	}
}

func TestATileShowsItsPartOfTheSheetInItsCell(t *testing.T) {
	m := with("64x32", map[string]string{"-16,-3": ". B2h"})
	m.TileSize, m.Margin, m.Gap, m.CellSize = geom.Vec2{16, 8}, 2, 4, geom.Vec2{2, 0.5}
	w := worldOf(m)
	if want := (geom.Box{Min: geom.Vec3{-30, -1.5, 0}, Max: geom.Vec3{-28, -1, 0}}); renderable.Of(w).Bounds() != want {
		t.Errorf("it lies in %v, want %v", renderable.Of(w).Bounds(), want)
	}
	uvs := meshes(w)[0].Expanded().UVs // pixels 22 to 38 across and 14 to 22 down, flipped
	if uvs[0][0] != [2]float32{38. / 64, 22. / 32} || uvs[0][2] != [2]float32{22. / 64, 14. / 32} || uvs[1][3] != [2]float32{30. / 64, 18. / 32} {
		t.Errorf("its UVs are %v", uvs)
	}
}

func TestATileKeepsItsPixelsWhenTheSheetGrows(t *testing.T) {
	for sheet, want := range map[asset.ID][2]float32{"32x32": {24. / 32, 24. / 32}, "128x64": {24. / 128, 24. / 64}} {
		if got := meshes(worldOf(with(sheet, map[string]string{"0,0": "B2"})))[0].Expanded().UVs[1][0]; got != want {
			t.Errorf("in %s its middle is %v, want %v", sheet, got, want)
		}
	}
}

func TestAnEditBuildsOnlyItsChunk(t *testing.T) {
	m := with("32x32", map[string]string{"0,0": "A1", "64,0": "A1", "0,64": "A1"})
	w := worldOf(m)
	before, tx, e, next := meshes(w), w.Scene.Begin(), w.Scene.At(1).Copy(), *m
	next.Tiles = m.Tiles.With(map[string]string{"80,31": "B1"}).(tilemap.Strips)
	e.Set(tilemap.Type, &next)
	if err := tx.Put(1, e); err != nil {
		t.Fatal(err)
	}
	w.Follow(tx.Commit())
	if after := meshes(w); len(after) != 3 || after[0] != before[0] || after[1] == before[1] || after[2] != before[2] {
		t.Errorf("the meshes were %p and are %p", before, after)
	}
}

func TestWhatCannotShowIsExplainedAndTheRestShows(t *testing.T) {
	for entry, want := range map[[2]string]string{
		{"0,1", "A1 ?"}: `"?" is not a tile`, {"0,1", strings.Repeat("A1 ", 17)}: "more than 16", {"3,1", "A1"}: "16 divides",
		{"016,1", "A1"}: "not X,Y", {"0,-0", "A1"}: "not X,Y", {"", "A1"}: "not X,Y", {"0,100001", "A1"}: "too far out",
	} {
		w := worldOf(with("32x32", map[string]string{"0,0": "A1", entry[0]: entry[1]}))
		if err := renderable.Of(w).Problem(1); err == nil || !strings.Contains(err.Error(), want) || renderable.Of(w).Triangles() != 2 {
			t.Errorf("%q: %d triangles and %v", entry, renderable.Of(w).Triangles(), err)
		}
	}
	w := worldOf(with("32x32", map[string]string{"0,0": "A1 C1"}))
	if err := renderable.Of(w).Problem(1); err == nil || !strings.Contains(err.Error(), "C1 in cell 1 0 lies beyond") || renderable.Of(w).Triangles() != 4 {
		t.Errorf("%d triangles and %v", renderable.Of(w).Triangles(), err)
	}
}

func TestPaintingWritesStripsAndLeavesTheOldOnesBe(t *testing.T) {
	old := with("", map[string]string{"0,0": "B1", "0,9": "B1"})
	canvas := old.Canvas()
	_ = canvas.Rectangle(cell{1, -1}, cell{-2, -1}, func(cell) tilemap.Tile { return a1 })
	_, _ = canvas.Set(cell{2, 0}, a1), canvas.Set(cell{0, 9}, tilemap.Tile{})
	want := map[string]string{"-16,-1": strings.Repeat(". ", 14) + "A1 A1", "0,-1": "A1 A1", "0,0": "B1 . A1"}
	if got, err := canvas.Tiles(); !maps.Equal(maps.Collect(got.All()), want) || err != nil || old.Count() != 2 {
		t.Errorf("%q, %v from %d tiles", maps.Collect(got.All()), err, old.Count())
	}
}

func outline(m *tilemap.Tilemap) (runs [][2]geom.Vec2) {
	m.Grid(asset.NewLibrary(nil)).Outline(func(from, to geom.Vec2, _ bool) { runs = append(runs, [2]geom.Vec2{from, to}) })
	return runs
}

func TestARowAcrossStripsHasFourSides(t *testing.T) {
	m := with("", map[string]string{"-16,0": strings.Repeat(". ", 15) + "A1", "0,0": "B1 C1"})
	m.CellSize = geom.Vec2{2, 3}
	if got, want := outline(m), [][2]geom.Vec2{{{-2, 0}, {4, 0}}, {{-2, 3}, {-2, 0}}, {{4, 0}, {4, 3}}, {{4, 3}, {-2, 3}}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheOutlineIsClosedLoopsRoundAllThatIsPainted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, painted := with("", nil), map[cell]bool{}
		canvas := m.Canvas()
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 35), 0, 60).Draw(t, "cells") {
			c := cell{n%6 - 3, n/6 - 3}
			painted[c], _ = true, canvas.Set(c, a1)
		}
		m.Tiles, _ = canvas.Tiles()
		var sides, length, area float64
		for c := range painted {
			for _, next := range []cell{{c.X + 1, c.Y}, {c.X - 1, c.Y}, {c.X, c.Y + 1}, {c.X, c.Y - 1}} {
				if !painted[next] {
					sides++
				}
			}
		}
		runs, open := outline(m), map[geom.Vec2]int{}
		for _, run := range runs {
			length, area = length+run[1].Sub(run[0]).Len(), area+(run[0][0]*run[1][1]-run[1][0]*run[0][1])/2
			open[run[0]]++
			open[run[1]]--
			if slices.ContainsFunc(runs, func(next [2]geom.Vec2) bool {
				return next[0] == run[1] && next[1].Sub(next[0]).Dot(run[1].Sub(run[0])) > 0
			}) {
				t.Fatalf("%v goes straight on", run)
			}
		}
		maps.DeleteFunc(open, func(_ geom.Vec2, n int) bool { return n == 0 })
		if len(open) > 0 || length != sides || area != float64(len(painted)) || !slices.Equal(runs, outline(m)) {
			t.Fatalf("%d cells with %g free sides have an outline of %g round %g: %v", len(painted), sides, length, area, runs)
		}
	})
}
