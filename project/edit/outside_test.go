package edit

import (
	"os"
	"strings"
	"testing"

	"plinth/engine/geom"
)

func TestAPullIsFollowedAsOneUndoStep(t *testing.T) {
	s := newSite(t, "Saved").launch()
	s.gitPull("main", func(s session) { s.add("A", "B") })
	s.FollowFiles()
	s.want("main: A B Saved")
	checkWorld(t, s.Current.World)
	if s.Unsaved() != nil {
		t.Errorf("%q are unsaved", s.Unsaved())
	}
	check(t, s.Current.Undo())
	s.want("main: Saved")
	s.Close()
	s.recover().want("main: Saved")
}

func TestEditsThatWereMergedWithAPullAreRecovered(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", move(1, 0, 0))
	s.gitPull("main", func(s session) { s.do("Door", Rename("Gate")) })
	s.FollowFiles()
	s.Close()
	s.gitPull("main", func(s session) { s.do("Gate", Rename("Arch")) })
	s = s.recover()
	s.want("main: Arch")
	s.wantAt("Arch", geom.Vec3{1, 0, 0})
	if s.told.String() != "" {
		t.Errorf("it was no clean merge: %s", s.told)
	}
}

func TestAConflictWithAPullIsSavedWithBothSides(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", Rename("Mine"))
	s.gitPull("main", func(s session) { s.do("Door", Rename("Yours")) })
	s.save()
	s.wantTold("has 1 conflict")
	s.wantFile("main", "Mine")
	if text := string(s.read(mainFile)); !strings.Contains(text, "Yours") {
		t.Errorf("their side is lost:\n%s", text)
	}
}

func TestAPullWaitsForADragToEnd(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", Rename("Door"))
	g := s.Current.Begin()
	s.gitPull("main", addTheirs)
	s.FollowFiles()
	check(t, g.Update(move(1, 0, 0)))
	g.End()
	s.FollowFiles()
	s.want("main: Door Theirs")
	s.wantAt("Door", geom.Vec3{1, 0, 0})
}

func TestARemovedFileComesBackOnlyWithEdits(t *testing.T) {
	s := newSite(t, "Saved").launch()
	check(t, s.NewScene("cave"))
	s.save()
	check(t, s.Switch("main"))
	check(t, os.RemoveAll(s.path("scenes")))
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
	check(t, s.ReloadScene())
	check(t, s.store.Sync())
	s.copy().recover().want("main: Theirs")
	check(t, s.Current.Undo())
	s.want("main: Ours")
}
