package workspace

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plinth/engine/input"
	"plinth/engine/job"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
	"plinth/project/internal/folder"
)

func addTheirs(s session) { s.add("Theirs") }

func TestASaveNeverLosesWhatAPullBrought(t *testing.T) {
	for name, c := range map[string]struct {
		then          func(session)
		refusal, want string
	}{
		"edited":   {func(session) {}, "", "main: Ours Theirs"},
		"renamed":  {func(s session) { edittest.Check(t, s.Scenes.Rename("hall")) }, "", "hall: Ours Theirs"},
		"replaced": {func(s session) { edittest.Check(t, errors.Join(s.Scenes.Rename("hall"), s.Scenes.New("main"))) }, "", "hall: Ours Theirs; main:"},
		"deleted":  {func(s session) { edittest.Check(t, errors.Join(s.Scenes.New("hall"), s.Scenes.Delete("main"))) }, "back as main;", "hall:; main: Ours Theirs"},
		"deleted and replaced": {func(s session) {
			edittest.Check(t, errors.Join(s.Scenes.New("hall"), s.Scenes.Delete("main"), s.Scenes.Rename("main")))
		}, "back as main 2;", "main:; main 2: Ours Theirs"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t).launch()
			s.add("Ours")
			c.then(s)
			s.gitPull("main", addTheirs)
			if c.refusal != "" {
				wantError(t, s.Save(), c.refusal)
				s.wantFile("main", "Theirs")
			}
			s.save()
			s.Close()
			s.launch().want(c.want)
		})
	}
}

func TestANewSceneNeverTakesTheFileOfAPulledOne(t *testing.T) {
	s := newSite(t).launch()
	edittest.Check(t, s.Scenes.New("cave"))
	s.gitPull("cave", addTheirs)
	s.gitPull("hall", addTheirs)
	wantError(t, s.Scenes.New("hall"), "already a scene")
	wantError(t, s.Save(), "renamescene")
	edittest.Check(t, s.Scenes.Rename("grotto"))
	s.save()
	s.want("cave: Theirs; grotto:; hall: Theirs; main:")
}

func TestASaveSeesAChangeOfTheSameSizeAndDate(t *testing.T) {
	s := newSite(t, "Door").launch()
	s.add("Ours")
	before, err := os.Stat(s.path(mainFile))
	edittest.Check(t, err)
	s.put(mainFile, bytes.Replace(s.read(mainFile), []byte("Door"), []byte("Gate"), 1))
	edittest.Check(t, os.Chtimes(s.path(mainFile), before.ModTime(), before.ModTime()))
	s.save()
	s.wantFile("main", "Gate Ours")
}

func TestASaveLeavesAFileThatItCannotRead(t *testing.T) {
	for name, spoil := range map[string]func([]byte) []byte{
		"half-written": func(text []byte) []byte { return text[:len(text)/2] },
		"empty":        func([]byte) []byte { return []byte{} },
		"conflicted": func(text []byte) []byte {
			return slices.Concat([]byte("<<<<<<< HEAD\n"), text, []byte("=======\n>>>>>>> theirs\n"))
		},
		"newer": func(text []byte) []byte {
			return bytes.Replace(text, []byte(`"version": 1`), []byte(`"version": 99`), 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "Saved").launch()
			s.add("Ours")
			whole := s.read(mainFile)
			s.put(mainFile, spoil(whole))
			s.FollowFiles()
			s.wantTold("the scene stays as it was")
			wantError(t, s.Save(), "saving would lose that")
			edittest.Check(t, s.Scenes.Rename("hall"))
			wantError(t, s.Save(), mainFile)
			if !bytes.Equal(s.read(mainFile), spoil(whole)) || s.FileProblems() == nil {
				t.Errorf("the file was touched, or the problem is not known: %v", s.FileProblems())
			}
			s.put(mainFile, whole)
			s.save()
			s.want("hall: Ours Saved")
		})
	}
}

func TestAFailedSaveLeavesTheFilesAndTheEdits(t *testing.T) {
	for name, c := range map[string]struct {
		then func(session)
		want string
	}{
		"edited":     {func(session) {}, "main: Ours Saved"},
		"renamed":    {func(s session) { edittest.Check(t, s.Scenes.Rename("hall")) }, "hall: Ours Saved"},
		"other case": {func(s session) { edittest.Check(t, s.Scenes.Rename("Main")) }, "Main: Ours Saved"},
		"replaced": {func(s session) {
			edittest.Check(t, errors.Join(s.Scenes.New("hall"), s.Scenes.Delete("main"), s.Scenes.Rename("main")))
		}, "main:"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "Saved").launch()
			s.add("Ours")
			c.then(s)
			s.wait = func(string, job.Work) error { return context.Canceled }
			wantError(t, s.Save(), "canceled")
			s.wantFile("main", "Saved")
			if !bytes.Contains(s.read("project.json"), []byte(`"startScene": "main"`)) {
				t.Errorf("project.json is %s", s.read("project.json"))
			}
			edittest.Check(t, s.store.Sync())
			s.copy().recover().want(c.want)
			s.wait = job.Block
			s.save()
			s.Close()
			s.launch().want(c.want)
		})
	}
}

func TestASaveKeepsTheStartSceneThatAPullChose(t *testing.T) {
	s := newSite(t).launch()
	edittest.Check(t, s.Bind("use", &[]input.Control{"F"}))
	s.gitPull("cave", addTheirs)
	s.put("project.json", bytes.Replace(s.read("project.json"), []byte(`"main"`), []byte(`"cave"`), 1))
	s.save()
	if text := s.read("project.json"); !bytes.Contains(text, []byte(`"startScene": "cave"`)) || !bytes.Contains(text, []byte(`"use": ["F"]`)) {
		t.Errorf("project.json is %s", text)
	}
}

func TestASecondProcessWritesNothingUntilItTakesOver(t *testing.T) {
	first := newSite(t).launch()
	first.add("First")
	second := first.launch()
	second.add("Second")
	imported := second.importAll()
	for _, err := range []error{second.Save(), second.Recover(), second.DiscardRecoverable(), imported} {
		if !errors.Is(err, folder.ErrReadOnly) {
			t.Errorf("the error is %v", err)
		}
	}
	first.Close()
	edittest.Check(t, second.Recover())
	second.want("main: First Second")
	second.Close()
	second.recover().want("main: First Second")
}

func TestAStrictSecondProcessOnlyFollowsTheFirst(t *testing.T) {
	first := newSite(t).launch()
	second := first.launch()
	second.Strict = true
	first.add("First")
	first.save()
	second.FollowFiles()
	d := second.Current
	for _, err := range []error{d.Do(edit.Rename("x")), d.Undo(), second.Scenes.New("x"), second.Scenes.Rename("x"), second.Scenes.Delete("main")} {
		if !errors.Is(err, folder.ErrReadOnly) {
			t.Errorf("the error is %v", err)
		}
	}
	second.want("main: First")
	first.Close()
	second.add("Second")
	second.save()
	second.wantFile("main", "First Second")
}

func TestSaveAsLeavesTheOldFolderAsItWasSaved(t *testing.T) {
	s := newSite(t).launch()
	s.add("New")
	wantError(t, s.SaveAs(s.path("inside")), "inside the project")
	moved := site{t, filepath.Join(t.TempDir(), "copy")}
	edittest.Check(t, s.SaveAs(moved.dir))
	moved.wantFile("main", "New")
	s.recover().want("main:")
	s.add("Later")
	s.Close()
	moved.recover().want("main: Later New")
}
