package edit

import (
	"strconv"
	"testing"
)

func TestTheLastTenVersionsCanBeRestored(t *testing.T) {
	s := newSite(t, "0").launch()
	for i := 1; i <= 12; i++ {
		s.do(strconv.Itoa(i-1), Rename(strconv.Itoa(i)))
		s.save()
	}
	versions := s.Versions("")
	if len(versions) != 10 {
		t.Fatalf("there are %d versions", len(versions))
	}
	check(t, s.RestoreVersion(versions[9]))
	s.want("main: 2")
	check(t, s.RestoreVersion(versions[0]))
	s.want("main: 11")
	s.wantFile("main", "12")
	check(t, s.Current.Undo())
	s.want("main: 2")
}

func TestVersionsFollowARenamedScene(t *testing.T) {
	s := newSite(t, "A").launch()
	s.add("B")
	check(t, s.RenameScene("hall"))
	s.save()
	for i, want := range []string{"hall: A", "hall:"} {
		check(t, s.RestoreVersion(s.Versions("")[i]))
		s.want(want)
	}
}

func TestADeletedSceneIsRestoredBesideItsSuccessor(t *testing.T) {
	s := newSite(t, "Old").launch()
	check(t, s.NewScene("hall"))
	check(t, s.DeleteScene("main"))
	check(t, s.RenameScene("main"))
	s.save()
	s.Close()
	s = s.launch()
	check(t, s.RestoreDeleted(s.Project.Trash()[0]))
	s.want("main:; main 2: Old")
}
