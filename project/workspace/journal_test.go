package workspace

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
	"plinth/project/internal/store"
)

// diedAfterAdding leaves a project that has the cube Saved, and one record for each other cube.
func diedAfterAdding(t *testing.T, cubes ...string) site {
	s := newSite(t, "Saved").launch()
	for _, name := range cubes {
		s.add(name)
		edittest.Check(t, s.store.Sync())
	}
	s.Close()
	return s.site
}

func TestATornLastRecordCostsOnlyThatRecord(t *testing.T) {
	f := diedAfterAdding(t, "A", "B", "C")
	name := f.journalFiles("*.log")[0]
	log := f.read(name)
	f.put(name, log[:len(log)-20])
	s := f.recover()
	s.want("main: A B Saved")
	s.wantTold("torn or damaged in 1 place")
}

func TestADamagedRecordDoesNotCostTheLaterOnes(t *testing.T) {
	f := diedAfterAdding(t, "A", "B", "C")
	name := f.journalFiles("*.log")[0]
	f.put(name, bytes.Replace(f.read(name), []byte(`"B"`), []byte(`"X"`), 1))
	f.recover().want("main: A C Saved")
}

func TestEditsAreRecoveredWithoutTheirBase(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"missing": os.Remove,
		"cut":     func(path string) error { return os.Truncate(path, 150) },
	} {
		t.Run(name, func(t *testing.T) {
			f := diedAfterAdding(t, "A")
			edittest.Check(t, spoil(f.path(f.journalFiles("*.base")[0])))
			same := f.copy().recover()
			same.want("main: A Saved")
			if same.told.String() != "" {
				t.Errorf("the file is as it was, yet: %s", same.told)
			}
			f.gitPull("main", func(s session) { s.add("Theirs") })
			changed := f.recover()
			changed.want("main: A Saved Theirs")
			changed.wantTold("taken whole")
		})
	}
}

func TestAJournalOutlivesOtherSessionsAndMerges(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", edittest.Move(1, 2, 3))
	s.Close()
	s = s.launch()
	s.do("Door", edit.Rename("Gate"))
	s.save()
	s.add("Discarded")
	s.Discarding = true
	s.Close()

	s = s.recover()
	s.want("main: Gate")
	s.wantAt("Gate", geom.Vec3{1, 2, 3})
	edittest.Check(t, s.Current.Undo())
	s.wantAt("Gate", geom.Vec3{})
}

func TestTwoDeathsInARowAreBothRecovered(t *testing.T) {
	s := diedAfterAdding(t, "A").launch()
	s.add("B")
	edittest.Check(t, s.Scenes.Rename("hall"))
	s.Close()
	s.recover().want("hall: A B Saved")
}

func TestRecoveredEditsOutliveTheNextDeath(t *testing.T) {
	s := diedAfterAdding(t, "A").recover()
	s.copy().recover().want("main: A Saved")
	s.add("B")
	s.Close()
	s = s.recover()
	s.want("main: A B Saved")
	s.save()
	s.Close()
	if s.journalFiles("*") != nil {
		t.Errorf("after a save there are %q", s.journalFiles("*"))
	}
}

func TestADeathDuringRecoveryDoublesNothing(t *testing.T) {
	s := newSite(t, "Saved").launch()
	s.add("A")
	edittest.Check(t, s.Scenes.New("cave"))
	s.add("B")
	s.Close()
	before := s.copy()
	s.recover().Close()
	for _, name := range before.journalFiles("*") { // as if they had not been removed yet
		s.put(name, before.read(name))
	}
	s.recover().want("cave: B; main: A Saved")
}

func TestASceneWhoseFileIsGoneIsRecoveredWhole(t *testing.T) {
	f := diedAfterAdding(t, "A")
	edittest.Check(t, os.Remove(f.path(mainFile)))
	f.recover().save()
	f.wantFile("main", "A Saved")
}

func TestAJournalWaitsForABrokenFileToBeMended(t *testing.T) {
	f := diedAfterAdding(t, "A")
	whole := f.read(mainFile)
	f.put(mainFile, whole[:len(whole)/2])
	s := f.launch()
	wantError(t, s.Recover(), "kept for later")
	s.Discarding = true
	s.Close()
	f.put(mainFile, whole)
	f.recover().want("main: A Saved")
}

func TestARecoveredSceneDoesNotTakeAnothersName(t *testing.T) {
	s := newSite(t).launch()
	edittest.Check(t, s.Scenes.New("cave"))
	s.add("Mine")
	s.Close()
	s.gitPull("cave", func(s session) { s.add("Theirs") })
	s.recover().want("cave: Theirs; cave 2: Mine; main:")
}

func TestARecoveredDeletionSparesASceneThatHasChangedSince(t *testing.T) {
	s := newSite(t, "Saved").launch()
	edittest.Check(t, s.Scenes.New("cave"))
	edittest.Check(t, s.Scenes.Delete("main"))
	s.Close()
	same := s.copy().recover()
	same.want("cave:")
	edittest.Check(t, same.Current.Undo())
	same.want("cave:; main: Saved")

	s.gitPull("main", func(s session) { s.add("Theirs") })
	s = s.recover()
	s.want("cave:; main: Saved Theirs")
	s.wantTold("so it stays")
}

func TestTheOfferHasTheTimeOfTheLastEditInAnyScene(t *testing.T) {
	s := newSite(t).launch()
	s.add("A")
	edittest.Check(t, s.Scenes.New("cave"))
	s.add("B")
	s.Close()
	noon := time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)
	for i, name := range s.journalFiles("*.log") { // the log that was begun first was written last
		edittest.Check(t, os.Chtimes(s.path(name), noon, noon.Add(-time.Duration(i)*time.Hour)))
	}
	if names, last := s.launch().Recoverable(); len(names) != 2 || !last.Equal(noon) {
		t.Errorf("%q at %v", names, last)
	}
}

func TestANewerJournalIsLeftAlone(t *testing.T) {
	const name, text = ".plinth/journal/0000000000000001-0000.log", `{"version":99,"name":["of another type"]}` + "\nframed otherwise"
	f := newSite(t)
	f.put(name, []byte(text))
	s := f.recover()
	edittest.Check(t, s.DiscardRecoverable())
	s.wantTold("update Plinth")
	if string(f.read(name)) != text {
		t.Error("it has changed")
	}
}

func TestALongLogIsBegunAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t, "Saved").launch()
	s.add("A")
	edittest.Check(t, s.store.Sync())
	for i := range 36 { // past 32 MiB
		s.do("Saved", edittest.Both(edit.Rename(strings.Repeat("x", 1<<20+i)), edittest.Move(1, 0, 0)))
		edittest.Check(t, s.Current.Do(edit.Rename("Saved")))
	}
	edittest.Check(t, s.store.Sync())
	s.add("B")
	s.Close()
	if size := len(s.read(s.journalFiles("*.log")[0])); size > 8<<20 {
		t.Errorf("the log has %d bytes", size)
	}
	s = s.recover()
	s.want("main: A B Saved")
	s.wantAt("Saved", geom.Vec3{36, 0, 0})
}

func TestALogThatCouldNotBeWrittenCatchesUp(t *testing.T) {
	f := newSite(t, "Saved")
	edittest.Check(t, os.RemoveAll(f.path(".plinth/journal")))
	f.put(".plinth/journal", nil)
	s := f.launch()
	s.add("A")
	wantError(t, s.store.Sync(), "cannot write")
	s.wantTold("a crash would lose")
	edittest.Check(t, os.Remove(f.path(".plinth/journal")))
	s.add("B")
	s.Close()
	f.recover().want("main: A B Saved")
}

func TestACancelledDragIsNotRecovered(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.do("Door", edit.Rename("Door"))
	g := s.Current.Begin()
	edittest.Check(t, g.Update(edittest.Move(5, 0, 0)))
	s.store.Journal()
	g.Cancel()
	s.add("A")
	s.Close()
	s.recover().wantAt("Door", geom.Vec3{})
}

func TestMendingJournalsAnEditThatAPanicCutOff(t *testing.T) {
	s := newSite(t, "Saved").launch()
	e, err := edit.NewEntity("cube", "A")
	edittest.Check(t, err)
	e.Order = "a9"
	tx := s.Current.Scene.Begin()
	_, err = tx.Add(e)
	edittest.Check(t, err)
	tx.Commit()
	s.Current.Scene.Changes() // and what was to follow them panicked
	s.RecoverFromPanic()
	edittest.CheckWorld(t, s.Current.World)
	s.Close()
	s.recover().want("main: A Saved")
}

func TestAKillDuringSaveAsLeavesTheEditsInTheOldFolder(t *testing.T) {
	s := newSite(t, "Saved").launch()
	s.add("A")
	edittest.Check(t, s.store.Sync())
	var killed site
	s.wait = func(label string, work job.Work) error { // the last slow step is the save
		killed = s.copy()
		return job.Block(label, work)
	}
	edittest.Check(t, s.SaveAs(t.TempDir()))
	killed.recover().want("main: A Saved")
}

func TestAJournalCannotNameAFileOutsideTheProject(t *testing.T) {
	for _, path := range []string{"../../out.scene.json", "scenes/../../out.scene.json", "scenes/.hidden.scene.json", ".git/config"} {
		s := newSite(t).launch()
		edittest.Check(t, s.Scenes.New("cave"))
		s.add("A")
		edittest.Check(t, s.recordIn(s.Current, "", func(b *store.Batch) error { return b.Do(store.Rename(storedOf(s.Current), path)) }))
		s.Close()
		s.recover().want("main:; recovered: A")
	}
}

func TestTheJournalIsWrittenAgainOnceItsFolderIsDeleted(t *testing.T) {
	s := newSite(t, "Saved").launch()
	s.add("A")
	edittest.Check(t, s.Bind("use", &[]input.Control{"F"}))
	edittest.Check(t, errors.Join(s.store.Sync(), os.RemoveAll(s.path(".plinth"))))
	for s.journalFiles("*.log") == nil { // with no further edit; the test's own deadline is the one for a journal that stays away
		time.Sleep(10 * time.Millisecond)
	}
	s.add("B")
	edittest.Check(t, s.store.Sync())
	s.gitPull("main", func(s session) { s.add("Theirs") })
	again := s.copy().recover()
	again.want("main: A B Saved Theirs")
	if use := again.Bindings()["use"]; !slices.Equal(use, []input.Control{"F"}) || strings.Contains(again.told.String(), "WARN") {
		t.Errorf("use is %q, and the log has %s", use, again.told)
	}
}
