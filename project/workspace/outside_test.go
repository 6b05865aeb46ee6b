package workspace

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/edittest"
)

func TestAPullIsFollowedAsOneUndoStep(t *testing.T) {
	s := newSite(t, "Saved").launch()
	s.gitPull("main", func(s session) { s.add("A", "B") })
	s.FollowFiles()
	s.want("main: A B Saved")
	edittest.CheckWorld(t, s.Current.World)
	if s.Unsaved() != nil {
		t.Errorf("%q are unsaved", s.Unsaved())
	}
	edittest.Check(t, s.Current.Undo())
	s.want("main: Saved")
	s.Close()
	s.recover().want("main: Saved")
}

func TestEditsThatWereMergedWithAPullAreRecovered(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", edittest.Move(1, 0, 0))
	s.gitPull("main", func(s session) { s.do("Door", edit.Rename("Gate")) })
	s.FollowFiles()
	s.Close()
	s.gitPull("main", func(s session) { s.do("Gate", edit.Rename("Arch")) })
	s = s.recover()
	s.want("main: Arch")
	s.wantAt("Arch", geom.Vec3{1, 0, 0})
	if s.told.String() != "" {
		t.Errorf("it was no clean merge: %s", s.told)
	}
}

func TestAConflictWithAPullIsSavedWithBothSides(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", edit.Rename("Mine"))
	s.gitPull("main", func(s session) { s.do("Door", edit.Rename("Yours")) })
	s.save()
	s.wantTold("has 1 conflict")
	s.wantFile("main", "Mine")
	if text := string(s.read(mainFile)); !strings.Contains(text, "Yours") {
		t.Errorf("their side is lost:\n%s", text)
	}
}

func TestAPullWaitsForADragToEnd(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", edit.Rename("Door"))
	g := s.Current.Begin()
	s.gitPull("main", addTheirs)
	s.FollowFiles()
	edittest.Check(t, g.Update(edittest.Move(1, 0, 0)))
	g.End()
	s.FollowFiles()
	s.want("main: Door Theirs")
	s.wantAt("Door", geom.Vec3{1, 0, 0})
}

func TestARemovedFileComesBackOnlyWithEdits(t *testing.T) {
	s := newSite(t, "Saved").launch()
	edittest.Check(t, s.Scenes.New("cave"))
	s.save()
	edittest.Check(t, s.Switch("main"))
	edittest.Check(t, os.RemoveAll(s.path("scenes")))
	s.FollowProject()
	s.wantTold("removed by another program")
	s.want("main: Saved")
	s.save()
	if _, err := os.Stat(s.path(mainFile)); err == nil {
		t.Error("the file is back")
	}
	s.add("Ours")
	s.save()
	s.wantFile("main", "Ours Saved")
}

func TestReloadingGivesUpEditsUntilItIsUndone(t *testing.T) {
	s := newSite(t).launch()
	s.add("Ours")
	s.gitPull("main", addTheirs)
	edittest.Check(t, s.Scenes.Reload())
	edittest.Check(t, s.store.Sync())
	s.copy().recover().want("main: Theirs")
	edittest.Check(t, s.Current.Undo())
	s.want("main: Ours")
}

func TestUnsavedEditsOutliveAVisitToAnotherBranch(t *testing.T) {
	for name, c := range map[string]struct {
		edit, meanwhile func(session)
		want            string
	}{
		"a deletion of what only this branch has": {func(s session) { s.do("X", edit.Delete()) }, func(session) {}, "main: Both"},
		"an edit of it":                         {func(s session) { s.do("X", edit.Rename("Mine")) }, func(session) {}, "main: Both Mine"},
		"an edit that the other branch has too": {func(s session) { s.do("Both", edit.Rename("Theirs")) }, func(session) {}, "main: Theirs X"},
		"an edit that is in conflict there":     {func(s session) { s.do("Both", edit.Rename("Mine")) }, func(session) {}, "main: Mine X"},
		"and one that is made there":            {func(s session) { s.do("X", edit.Delete()) }, func(s session) { s.add("There") }, "main: Both There"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "Both", "X").launch()
			ours := s.read(mainFile)
			c.edit(s)
			s.gitPull("main", func(theirs session) {
				theirs.do("X", edit.Delete())
				theirs.do("Both", edit.Rename("Theirs"))
			})
			s.FollowFiles()
			c.meanwhile(s)
			s.put(mainFile, ours)
			s.FollowFiles()
			s.want(c.want)
			if s.Unsaved() == nil || bytes.Contains(s.Current.Encode(), []byte("conflicts")) {
				t.Errorf("%q are unsaved, and the scene is\n%s", s.Unsaved(), s.Current.Encode())
			}
		})
	}
}

func TestAStepWhoseFileAnotherProgramHasChangedGivesWayAndDestroysNothing(t *testing.T) {
	s := newSite(t).launch()
	s.add("A")
	shader, err := s.Assets.NewShader("glow", false)
	edittest.Check(t, errors.Join(err, s.Bind("use", &[]input.Control{"F"}), s.Save()))
	s.put(shader, []byte("an hour's work"))
	s.put("project.json", bytes.Replace(s.read("project.json"), []byte(`"F"`), []byte(`"Space"`), 1))
	wantError(t, s.Current.Undo(), "use has been changed since; it has been taken off the history")
	wantError(t, s.Current.Undo(), "glow.frag has been made, changed or removed by other means; it has been taken off")
	edittest.Check(t, s.Current.Undo())
	s.save()
	s.want("main:")
	if string(s.read(shader)) != "an hour's work" || !bytes.Contains(s.read("project.json"), []byte("Space")) {
		t.Error("their changes are gone")
	}
}

func TestEditsOfWhatAnotherBranchLacksAreRecovered(t *testing.T) {
	f := newSite(t, "A")
	const file = "scenes/main.scene.json"
	without := f.read(file)
	f.gitPull("main", func(s session) { s.add("X", "Y") })
	with := f.read(file)
	s := f.launch()
	s.do("X", edit.Delete())
	s.do("Y", edittest.Move(1, 0, 0))
	f.put(file, without)
	s.FollowFiles()
	s.add("B")
	edittest.Check(t, s.store.Sync())

	back := f.copy()
	back.put(file, with)
	again := back.recover()
	again.want("main: A B Y")
	again.wantAt("Y", geom.Vec3{1, 0, 0})
	if conflicts := document.Conflicts(again.Current.Scene, edit.Managed{Document: again.Current}.LinkNames()); conflicts != nil {
		t.Errorf("there are conflicts: %v", conflicts)
	}
}

func TestUnsavedEditsFollowAPulledRename(t *testing.T) {
	for old, name := range map[string]string{"main": "level", "prefabs/Table": "prefabs/Desk"} {
		f := newSite(t, "A")
		s := f.launch()
		s.Current.Select(s.Current.Scene.FirstChild(scene.Root))
		edittest.Check(t, s.Prefabs.Make("Table"))
		s.save()
		theirs := f.copy().launch()
		edittest.Check(t, errors.Join(theirs.Switch(old), theirs.Scenes.Rename(name), s.Switch(old)))
		theirs.save()
		s.do("A", edittest.Move(1, 0, 0))
		edittest.Check(t, errors.Join(s.store.Sync(), os.Remove(f.path(content.ScenePath(old)))))
		f.put(content.ScenePath(name), theirs.read(content.ScenePath(name)))
		sessions := []session{s}
		if old == "main" {
			sessions = append(sessions, f.copy().recover())
		}
		for _, s := range sessions {
			s.FollowProject()
			s.save()
			if names := s.Scenes.DocumentNames(); slices.Contains(names, old) || s.Current.Name != name {
				t.Errorf("after %s became %s there are %q, and %s is shown", old, name, names, s.Current.Name)
			}
			s.wantAt("A", geom.Vec3{1, 0, 0})
		}
	}
}
