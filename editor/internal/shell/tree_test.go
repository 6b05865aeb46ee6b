package shell

import (
	"fmt"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
)

const row = "Tree/rows/"

func threeCubes(t *testing.T) *user {
	return editing(t, "add cube A", "add cube B", "move 3 0 0", "add cube C", "move 6 0 0", "select", "camera 0 0 12 0 0 0")
}

func TestRowsSelectSinglyByToggleAndByRange(t *testing.T) {
	u := threeCubes(t)
	u.click(row + "A")
	want(t, "click", u.selected(), "A")
	u.holding(input.Shift, func() { u.click(row + "C") })
	want(t, "Shift+click", u.selected(), "A B C")
	u.holding(input.Ctrl, func() { u.click(row + "B") })
	want(t, "Ctrl+click", u.selected(), "A C")
	u.click(row + "background")
	want(t, "a click below the rows", u.selected(), "")
	u.press("Down", "Down", "Shift+Down")
	want(t, "arrow keys", u.selected(), "B C")
}

func TestSearchNarrowsTheRowsAndEnterSelectsThem(t *testing.T) {
	u := editing(t, "add cube Wall", "add cube Floor", "add cube Drywall", "select")
	u.press("Ctrl+F")
	u.write("WALL")
	want(t, "rows", [3]bool{u.has(row + "Wall"), u.has(row + "Floor"), u.has(row + "Drywall")}, [3]bool{true, false, true})
	u.press("Enter")
	want(t, "selected", u.selected(), "Wall Drywall")
	u.press("Ctrl+F", "Esc")
	want(t, "Floor after Esc", u.has(row+"Floor"), true)
}

func TestDraggingARowReordersAtAnEdgeAndReparentsInTheMiddle(t *testing.T) {
	u := threeCubes(t)
	u.drag(u.at(row+"C"), u.at(row+"A").Sub(geom.Vec2{0, 9}))
	want(t, "top edge", u.tree(), "C A B")
	u.drag(u.at(row+"C"), u.at(row+"B"))
	want(t, "middle", u.tree(), "A B B/C")
	want(t, "local position", u.position("C"), geom.Vec3{3})
	u.drag(u.at(row+"B"), u.at(row+"C"))
	want(t, "into its own child", u.tree(), "A B B/C")
	u.atOnce(func() { u.drag(u.at(row+"C"), u.at(row+"background")) })
	want(t, "below the rows", u.tree(), "A B C")
}

func TestUndoOrEscWhileARowIsCarriedOnlyDropsIt(t *testing.T) {
	u := threeCubes(t)
	for _, key := range []string{"Ctrl+Z", "Esc"} {
		u.pull(u.at(row+"C"), u.at(row+"A"))
		u.press(key, key, key)
		u.up(input.Left)
		want(t, key, u.tree(), "A B C")
		want(t, key, u.position("C"), geom.Vec3{6})
	}
}

func TestRenamingReachesTheEntityThatItBeganOn(t *testing.T) {
	u := threeCubes(t)
	u.click(row + "A")
	u.atOnce(func() { u.press("F2"); u.write("Wer"); u.press("Enter") })
	want(t, "Enter", u.tree(), "Wer B C")
	u.press("F2", "X", "Esc")
	want(t, "Esc", u.tree()+", "+u.selected(), "Wer B C, Wer")
	u.press("F2", "X")
	u.clickAt(u.at(row+"C"), input.Right)
	want(t, "a right click on another row", u.tree(), "x B C")
	u.click(row + "menu/Delete")
	want(t, "its menu", u.tree(), "x B")
}

func TestTheEyeChangesNoFileAndTheLockLetsClicksThrough(t *testing.T) {
	u := threeCubes(t)
	u.run("save")
	u.click(row + "A/eye")
	want(t, "unsaved", u.Doc().Unsaved(), false)
	u.click(row + "B/lock")
	for x, selected := range map[float64]string{0: "", 3: "", 6: "C"} {
		u.clickAt(u.seen(x, 0, 0.5), input.Left)
		want(t, fmt.Sprint("a click at ", x), u.selected(), selected)
	}
}

func TestTheTreeLaysOutOnlyRowsInViewAndFollowsTheViewport(t *testing.T) {
	u := editing(t, "add empty Filler", "move 0 0 50")
	for range 9 {
		u.run("selectall", "duplicate")
	}
	u.run("add empty Room", "add cube Deep", "parent Room", "select", "collapse", "camera 0 0 12 0 0 0")
	u.move(u.at("Tree/rows"))
	u.wheel(1000)
	rows := 0
	for _, path := range u.paths() {
		if strings.HasSuffix(path, "/eye") {
			rows++
		}
	}
	if most := 900 / 22; rows == 0 || rows > most || u.has(row+"Room") {
		t.Errorf("%d rows are laid out; at most %d fit", rows, most)
	}
	u.clickAt(u.seen(0, 0, 0.5), input.Left)
	want(t, "the picked entity's row", u.has(row+"Deep"), true)
}

func TestNamesAreShownAndFoundAsTyped(t *testing.T) {
	u := threeCubes(t)
	u.click(row + "A")
	for _, name := range []string{"a##b", "100%s", "Tür/2", `扉 "1"`} {
		u.enter("Inspector/name", name)
		u.press("Esc", "Ctrl+F")
		u.write(name)
		want(t, "other rows", u.has(row+"B"), false)
		u.click(row + name)
		want(t, "name", u.Doc().Scene.At(u.Doc().Selection().Active).Name, name)
	}
}
