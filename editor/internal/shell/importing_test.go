package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
)

// kit writes a folder of triangles of those sizes, named a, b and so on.
func (u *user) kit(sizes ...float64) string {
	dir := filepath.Join(u.home, "kit")
	u.check(os.Mkdir(dir, 0o777))
	for i, size := range sizes {
		u.check(os.WriteFile(filepath.Join(dir, string(rune('a'+i))+".obj"), fmt.Appendf(nil, "v 0 0 0\nv %v 0 0\nv 0 %[1]v 0\nf 1 2 3\n", size), 0o666))
	}
	return dir
}

func (u *user) widthOf(model string) float64 {
	u.run("place " + model)
	width := geom.Round(new(renderable.Of(u.Doc().World).Bounds()).Size()[0])
	u.run("undo")
	return width
}

func TestAnImportEndsWithOneReportThatFixesOddSizes(t *testing.T) {
	u := editing(t)
	kit := u.kit(2, 300, 0.03125)
	u.check(os.WriteFile(filepath.Join(kit, "notes.txt"), nil, 0o666))
	u.check(os.WriteFile(filepath.Join(u.home, "cut.glb"), []byte("glTF"), 0o666))
	u.send(input.Event{Kind: input.Drop, Paths: []string{kit, filepath.Join(u.home, "cut.glb")}})
	report := u.dialog.(*reportDialog).report
	want(t, "came in, and left out", [2]int{len(report.Paths), len(report.LeftOut)}, [2]int{3, 2})
	u.click("Report/Fix 2 sizes")
	want(t, "widths", [3]float64{u.widthOf("a"), u.widthOf("b"), u.widthOf("c")}, [3]float64{2, 3, 3.125})
}

func TestTheLevelCanBeEditedWhileFilesAreRead(t *testing.T) {
	u := editing(t)
	u.check(u.assetDialogs.importFiles([]string{u.kit(1, 2)}))
	u.check(u.Session.Run("add cube"))
	u.send()
	want(t, "assets", u.assetPaths(), "assets/kit/a.obj assets/kit/b.obj")
	want(t, "entities", u.Doc().Scene.Len(), 1)
}

func TestSeveralAssetsAreChosenAndChangedInOneStep(t *testing.T) {
	u := editing(t)
	u.send(input.Event{Kind: input.Drop, Paths: []string{u.kit(1, 2, 3, 4)}})
	u.run("newfolder props")
	u.click(tiles + "kit/a.obj")
	u.holding(input.Shift, func() { u.click(tiles + "kit/c.obj") })
	u.holding(input.Ctrl, func() { u.click(tiles + "kit/b.obj") })
	before := u.steps()
	u.enter("Inspector/Import/scale", "2")
	want(t, "steps", u.steps(), before+1)
	u.choose(tiles+"kit/c.obj", "Delete 2 assets…")
	u.click("Uses/Delete")
	want(t, "assets", u.assetPaths(), "assets/kit/b.obj assets/kit/d.obj")
	u.run("undo", "moveasset a c props")
	want(t, "assets", u.assetPaths(), "assets/kit/b.obj assets/kit/d.obj assets/props/a.obj assets/props/c.obj")
	want(t, "widths", [3]float64{u.widthOf("a"), u.widthOf("b"), u.widthOf("c")}, [3]float64{2, 2, 6})
	u.run("undo")
	want(t, "assets", u.assetPaths(), "assets/kit/a.obj assets/kit/b.obj assets/kit/c.obj assets/kit/d.obj")
	want(t, "the inspector still has the assets", u.has("Inspector/Import/scale"), false)
}
