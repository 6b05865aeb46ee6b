package shell

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
)

// tiling has the tile brush in hand, over an empty Tilemap whose sheet has so many tiles a side.
func tiling(t *testing.T, side int, lines ...string) *user {
	u := editing(t)
	var file bytes.Buffer
	u.check(png.Encode(&file, image.NewGray(image.Rect(0, 0, 16*side, 16*side))))
	u.check(os.WriteFile(filepath.Join(u.home, "sheet.png"), file.Bytes(), 0o666))
	u.run("import sheet.png; add tilemap; set Tilemap.image sheet.png; camera 0 0 20 0 0 0")
	u.run(lines...)
	u.press("N")
	return u
}

func (u *user) cell(x, y float64) geom.Vec2 { return u.seen(x+0.5, y+0.5, 0) }

// tileRow names the tiles of a row, from one X to another.
func (u *user) tileRow(y, from, to int) string {
	var names []string
	for x := from; x <= to; x++ {
		tile, err := scene.Get[tilemap.Tilemap](u.entity("Tilemap")).Tiles.At(tilemap.Cell{X: x, Y: y})
		u.check(err)
		names = append(names, tile.String())
	}
	return strings.Join(names, " ")
}

// inPalette counts from 0, in a sheet of so many tiles a side.
func (u *user) inPalette(side, column, row float64) geom.Vec2 {
	r := u.rect("Sheet/list/sheet/image")
	return geom.Vec2{r.X + r.W*(column+0.5)/side, r.Y + r.H*(row+0.5)/side}
}

func TestAFastStrokeOfTilesHasNoGapsAndIsOneStep(t *testing.T) {
	u := tiling(t, 4, "select")
	before := u.steps()
	u.clickAt(u.inPalette(4, 2, 1), input.Left)
	u.pull(u.cell(-4, 0), u.cell(4, 0))
	want(t, "while dragged", u.tileRow(0, -5, 5), ". "+strings.Repeat("C2 ", 9)+".")
	u.up(input.Left)
	want(t, "steps", u.steps(), before+1)
	want(t, "selected", u.selected(), "Tilemap")

	u.holding(input.Shift, func() { u.pull(u.cell(-1, 0), u.cell(1, 0)) })
	want(t, "erased", u.tileRow(0, -2, 2), "C2 . . . C2")
	u.press("Esc")
	u.move(u.cell(2, 0))
	u.up(input.Left)
	want(t, "cancelled", u.tileRow(0, -2, 2), "C2 C2 C2 C2 C2")
	u.press("Ctrl+Z")
	want(t, "undone", u.tileRow(0, -1, 1), ". . .")
}

func TestABlockFromThePaletteRepeatsOverARectangleThatCanShrink(t *testing.T) {
	u := tiling(t, 4)
	u.drag(u.inPalette(4, 2, 2), u.inPalette(4, 1, 1))
	u.click("Inspector/components/Tilemap/tool tiles rectangle")
	u.pull(u.cell(0, 2), u.cell(5, -3))
	u.move(u.cell(2, 0))
	u.up(input.Left)
	for y, row := range []string{"B2 C2 B2 . .", "B3 C3 B3 . .", "B2 C2 B2 . .", ". . . . ."} {
		want(t, "row", u.tileRow(2-y, 0, 4), row)
	}
}

func TestAPickedTileFillsAClosedRoomButNotOpenSpace(t *testing.T) {
	u := tiling(t, 4, "painttiles A1 0 0 3 3; erasetiles 1 1 2 2; painttiles D4h -3 0; option tiles mode fill")
	u.holding(input.Ctrl, func() { u.clickAt(u.cell(-3, 0), input.Left) })
	u.clickAt(u.cell(1, 1), input.Left)
	want(t, "filled", u.tileRow(2, 0, 4), "A1 D4h D4h A1 .")
	u.clickAt(u.cell(4, 2), input.Left)
	wantIn(t, u.said(), "that space is open")
}

func TestTheTileBrushFollowsTheEntityAndLeavesALockedOne(t *testing.T) {
	u := tiling(t, 4, "move 3 0 0; rotate 0 0 90; set Tilemap.cellSize 2 1; set locked true")
	u.clickAt(u.seen(2.5, 3, 0), input.Left)
	wantIn(t, u.said(), "Tilemap is locked")
	u.run("set locked false")
	u.clickAt(u.seen(2.5, 3, 0), input.Left)
	want(t, "3 m along its X", u.tileRow(0, 0, 2), ". A1 .")
}

func TestTheTileBrushPaintsTheRunningLevel(t *testing.T) {
	u := tiling(t, 4, "play; pause")
	u.run("tool tiles")
	u.clickAt(u.cell(0, 0), input.Left)
	want(t, "in play", u.tileRow(0, 0, 0), "A1")
	u.run("add cube; array 3000 1 0 0; add tilemap Other")
	u.move(u.cell(1, 1))
	u.run("stop")
	u.move(u.cell(2, 2))
	want(t, "faults", u.Fault(), nil)
	want(t, "afterwards", u.tileRow(0, 0, 0), ".")
}

func TestThePaletteShowsAllOfABigSheetBesideTheViewport(t *testing.T) {
	u := tiling(t, 64)
	u.resize(1280, 720, 1)
	r, view := u.rect("Sheet/list/sheet/image"), u.rect("Viewport/picture")
	want(t, "beside the viewport", r.X+r.W <= view.X && r.W == r.H, true)
	u.clickAt(u.inPalette(64, 62, 63), input.Left)
	u.clickAt(u.cell(-3, 0), input.Left)
	want(t, "the last but one", u.tileRow(0, -3, -3), "BK64")
}

func TestATerrainIsMarkedOnTheSheetAndOutlinesACaveInOneStroke(t *testing.T) {
	u := tiling(t, 4)
	u.click("Sheet/list/buttons/Make a tileset", "Sheet/list/buttons/Join")
	u.enter("Sheet/list/New terrain/value", "rock")
	u.click("Sheet/list/buttons/16 tiles", "Sheet/list/buttons/Paint", "Sheet/list/rock/name")
	u.run("option tiles mode outline")
	steps := u.steps()
	u.drag(u.cell(-4, -2), u.cell(4, 2))
	want(t, "steps", u.steps(), steps+1)
	want(t, "a row", u.tileRow(0, -4, -2), "~rock . .")
	u.run("tile -4 2")
	wantIn(t, u.said(), `"A1"`)
}

func TestSelectedTilesAreDraggedTurnedAndPastedByKeys(t *testing.T) {
	u := tiling(t, 4, "painttiles A1:B1 0 0; option tiles mode select")
	u.drag(u.cell(-1, 1), u.cell(2, -1))
	u.drag(u.cell(0, 0), u.cell(2, 1))
	want(t, "moved", u.tileRow(1, 1, 3)+u.tileRow(0, 0, 1), ". A1 B1. .")
	u.press("H", "Ctrl+C")
	u.move(u.cell(-3, 0))
	u.press("Ctrl+V")
	want(t, "pasted", u.tileRow(0, -3, -2), "B1h A1h")
	u.press("Z", "Delete")
	want(t, "deleted", u.tileRow(0, -3, -3)+u.tileRow(-1, -3, -3)+u.selected(), "..Tilemap")
}

func TestASpritesFramesArePickedOnItsImage(t *testing.T) {
	u := tiling(t, 4)
	u.run("add sprite Hero", "set Sprite.image sheet.png", "set Sprite.columns 4", "set Sprite.rows 4")
	u.click("Inspector/components/Sprite/tool frames")
	u.drag(u.inPalette(4, 1, 1), u.inPalette(4, 0, 2))
	u.run("get Sprite")
	wantIn(t, u.said(), `"frame":5,"frames":4`)
}

func TestWithoutASelectionTheTileBrushTakesTheTilemapUnderTheCursor(t *testing.T) {
	u := tiling(t, 4, "painttiles B2 0 0; add tilemap Other; painttiles B2 3 0; select")
	u.clickAt(u.cell(0, 0), input.Left)
	want(t, "selected", u.selected(), "Tilemap")
	u.clickAt(u.cell(3, 0), input.Left)
	want(t, "it stays with that one", u.tileRow(0, 0, 3), "A1 . . A1")
}
