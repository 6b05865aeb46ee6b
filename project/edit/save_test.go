package edit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/project"
)

func openMain(t *testing.T, dir string) *Workspace {
	t.Helper()
	w, err := Open(dir, quiet, Block)
	check(t, err)
	t.Cleanup(func() { w.Project.Close() })
	check(t, w.Switch("main"))
	return w
}

// twoEditors opens one new project twice. What theirs saves is a pull for ours.
func twoEditors(t *testing.T) (ours, theirs *Workspace) {
	dir := t.TempDir()
	check(t, project.Create(dir))
	return openMain(t, dir), openMain(t, dir)
}

func checkFileHas(t *testing.T, w *Workspace, scene, text string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(w.Project.Dir, "scenes", scene+".scene.json"))
	if !strings.Contains(string(data), text) {
		t.Errorf("scene %s lacks %s (%v):\n%s", scene, text, err, data)
	}
}

func TestASaveNeverLosesWhatAPullBrought(t *testing.T) {
	for name, then := range map[string]func(*Workspace){
		"edited":   func(*Workspace) {},
		"renamed":  func(w *Workspace) { check(t, w.RenameScene("hall")) },
		"replaced": func(w *Workspace) { check(t, w.RenameScene("hall")); check(t, w.NewScene("main")) },
		"deleted":  func(w *Workspace) { check(t, w.NewScene("hall")); check(t, w.DeleteScene("main")) },
	} {
		t.Run(name, func(t *testing.T) {
			ours, theirs := twoEditors(t)
			d := ours.Current
			add(t, d, "cube", "Ours", geom.Vec3{})
			then(ours)
			add(t, theirs.Current, "cube", "Theirs", geom.Vec3{})
			check(t, theirs.Save())
			if err := ours.Save(); err == nil || !strings.Contains(err.Error(), "scenes/main.scene.json has changed on disk") {
				t.Errorf("saving gave %v", err)
			}
			checkFileHas(t, ours, "main", "Theirs")
			if !slices.Contains(ours.Unsaved(), d.Name) || d.Scene.Len() != 1 {
				t.Errorf("unsaved are %v, with %d entities", ours.Unsaved(), d.Scene.Len())
			}
		})
	}
}

func TestTheAdviceAfterAPullKeepsBothSides(t *testing.T) {
	ours, theirs := twoEditors(t)
	add(t, ours.Current, "cube", "Ours", geom.Vec3{})
	add(t, theirs.Current, "cube", "Theirs", geom.Vec3{})
	check(t, theirs.Save())
	check(t, ours.DuplicateScene("mine"))
	check(t, ours.Switch("main"))
	check(t, ours.ReloadScene())
	checkWorld(t, ours.Current.World)
	add(t, ours.Current, "cube", "Later", geom.Vec3{})
	check(t, ours.Save())
	checkFileHas(t, ours, "main", "Theirs")
	checkFileHas(t, ours, "main", "Later")
	checkFileHas(t, ours, "mine", "Ours")
}

func TestANewSceneNeverTakesTheFileOfAPulledOne(t *testing.T) {
	ours, theirs := twoEditors(t)
	check(t, ours.NewScene("cave"))
	for _, name := range []string{"cave", "hall"} {
		check(t, theirs.NewScene(name))
		add(t, theirs.Current, "cube", "Theirs", geom.Vec3{})
	}
	check(t, theirs.Save())
	if ours.NewScene("hall") == nil {
		t.Error("a second hall was made")
	}
	if err := ours.Save(); err == nil || !strings.Contains(err.Error(), "renamescene") {
		t.Errorf("saving gave %v", err)
	}
	check(t, ours.RenameScene("grotto"))
	check(t, ours.Save())
	checkFileHas(t, ours, "cave", "Theirs")
}

func TestADeletedSceneGoesToTheTrash(t *testing.T) {
	w, _ := twoEditors(t)
	check(t, w.NewScene("hall"))
	check(t, w.DeleteScene("main"))
	check(t, w.Save())
	if found, _ := filepath.Glob(filepath.Join(w.Project.Dir, ".plinth/trash/*/main.scene.json")); len(found) != 1 {
		t.Errorf("the trash has %v", found)
	}
}

func TestSaveAsLeavesTheOldFolderAsItWasSaved(t *testing.T) {
	w, old := twoEditors(t)
	add(t, w.Current, "cube", "New", geom.Vec3{})
	if w.SaveAs(filepath.Join(w.Project.Dir, "inside")) == nil {
		t.Error("the project was copied into itself")
	}
	dir := filepath.Join(t.TempDir(), "copy")
	check(t, w.SaveAs(dir))
	if w.Unsaved() != nil || openMain(t, dir).Current.Scene.Len() != 1 || openMain(t, old.Project.Dir).Current.Scene.Len() != 0 {
		t.Error("the edit is not in the copy alone")
	}
}
