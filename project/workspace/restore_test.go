package workspace

import (
	"strconv"
	"testing"

	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

func TestTheLastTenVersionsCanBeRestored(t *testing.T) {
	s := newSite(t, "0").launch()
	for i := 1; i <= 12; i++ {
		s.do(strconv.Itoa(i-1), edit.Rename(strconv.Itoa(i)))
		s.save()
	}
	versions := s.Versions().Of("")
	if len(versions) != 10 {
		t.Fatalf("there are %d versions", len(versions))
	}
	edittest.Check(t, s.Versions().Restore(versions[9]))
	s.want("main: 2")
	edittest.Check(t, s.Versions().Restore(versions[0]))
	s.want("main: 11")
	s.wantFile("main", "12")
	edittest.Check(t, s.Current.Undo())
	s.want("main: 2")
}

func TestVersionsFollowARenamedScene(t *testing.T) {
	s := newSite(t, "A").launch()
	s.add("B")
	edittest.Check(t, s.Scenes.Rename("hall"))
	s.save()
	for i, want := range []string{"hall: A", "hall:"} {
		edittest.Check(t, s.Versions().Restore(s.Versions().Of("")[i]))
		s.want(want)
	}
}

func TestADeletedSceneIsRestoredBesideItsSuccessor(t *testing.T) {
	s := newSite(t, "Old").launch()
	edittest.Check(t, s.Scenes.New("hall"))
	edittest.Check(t, s.Scenes.Delete("main"))
	edittest.Check(t, s.Scenes.Rename("main"))
	s.save()
	s.Close()
	s = s.launch()
	edittest.Check(t, s.Versions().RestoreDeleted(s.Project.Trash()[0]))
	s.want("main:; main 2: Old")
}
