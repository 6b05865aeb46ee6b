package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"plinth/editor/command"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/schema"
	"plinth/internal/logging"
	"plinth/project/workspace"
)

// The folders testdata/release* hold what each release stored, and what its console said of that.
// They are never changed: a release that fails these tests needs a migration.

// stored opens a copy of a release's project. Any warning, then or later, fails the test.
func stored(t *testing.T, release string, withUserFiles bool) (*command.Session, *bytes.Buffer) {
	t.Helper()
	dir, out := filepath.Join(t.TempDir(), "project"), new(bytes.Buffer)
	err := os.CopyFS(dir, os.DirFS(filepath.Join(release, "project")))
	if err == nil && withUserFiles {
		err = os.CopyFS(filepath.Join(dir, ".plinth"), os.DirFS(filepath.Join(release, "dot-plinth")))
	}
	must(t, err)
	log := slog.New(logging.To(func(level slog.Level, text string) {
		if level >= slog.LevelWarn && (!withUserFiles || !strings.Contains(text, "left unsaved edits")) {
			t.Errorf("%v: %s", level, text)
		}
	}))
	w, err := workspace.Open(dir, log, job.Block)
	must(t, err)
	t.Cleanup(w.Close)
	s := command.NewSession(out, log)
	must(t, s.Enter(w, ""))
	return s, out
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eachRelease(t *testing.T, test func(t *testing.T, release string)) {
	releases, _ := filepath.Glob("testdata/release*")
	if len(releases) == 0 {
		t.Fatal("there is no release to test")
	}
	for _, release := range releases {
		t.Run(filepath.Base(release), func(t *testing.T) { test(t, release) })
	}
}

// holds reports whether now has all that was has. An object may have gained members.
func holds(now, was any) bool {
	switch was := was.(type) {
	case map[string]any:
		object, ok := now.(map[string]any)
		for key, value := range was {
			member, has := object[key]
			ok = ok && has && holds(member, value)
		}
		return ok
	case []any:
		list, ok := now.([]any)
		return ok && slices.EqualFunc(list, was, holds)
	}
	return reflect.DeepEqual(now, was)
}

func sameAnswer(now, was string) bool {
	var a, b any
	return now == was || json.Unmarshal([]byte(now), &a) == nil && json.Unmarshal([]byte(was), &b) == nil && holds(a, b)
}

func TestWhatAReleaseStoredOpensWithTheSameValuesAndDefaults(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		s, out := stored(t, release, false)
		answers, err := os.ReadFile(filepath.Join(release, "answers.txt"))
		must(t, err)
		for exchange := range strings.SplitSeq(strings.TrimSpace(string(answers))[2:], "\n> ") {
			was := strings.Split(exchange, "\n")
			out.Reset()
			must(t, s.Run(was[0]))
			if now := strings.FieldsFunc(out.String(), func(r rune) bool { return r == '\n' }); !slices.EqualFunc(now, was[1:], sameAnswer) {
				t.Errorf("%s prints\n%s\nand printed\n%s", was[0], out, strings.Join(was[1:], "\n"))
			}
		}
		must(t, s.Run("setscene main; play; step 30; setscene flat; step 30; stop"))
	})
}

func TestAnEditThatIsUndoneLeavesAReleasesFilesAsTheyWere(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		s, _ := stored(t, release, false)
		for _, open := range []string{"setscene main", "setscene flat", "setscene fields", "editprefab Torch", "editprefab Pair"} {
			must(t, s.Run(open+"; add empty; save; undo; save"))
		}
		files := os.DirFS(filepath.Join(release, "project"))
		must(t, fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				was, _ := fs.ReadFile(files, path)
				if now, _ := os.ReadFile(filepath.Join(s.Workspace.Project.Dir, path)); !bytes.Equal(now, was) {
					t.Errorf("%s has changed", path)
				}
			}
			return err
		}))
	})
}

func TestAReleasesJournalAndEarlierVersionsComeBack(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		s, out := stored(t, release, true)
		must(t, s.Run("recover; select Unsaved; get Transform.position; restore 1; list"))
		if got := out.String(); got != "[1,2,3]\n" {
			t.Errorf("got %q, want the recovered position, and then the empty first version", got)
		}
	})
}

// A new component belongs in the project testdata/unreleased, until a release's folder has it.
func TestEveryComponentIsInAReleasesProject(t *testing.T) {
	var all []byte
	files, _ := filepath.Glob("testdata/release*/project/scenes/*")
	newer, _ := filepath.Glob("testdata/unreleased/scenes/*")
	files = append(files, newer...)
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		all = append(all, text...)
	}
	for _, each := range schema.Types() {
		if !bytes.Contains(all, []byte(`"`+each.Name+`": {`)) && each.Name != "Door" { // which is the tests' own
			t.Errorf("no stored scene has a %s", each.Name)
		}
	}
}

func TestAReleasesJournalOfEveryKindOfFileComesBack(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		dir := filepath.Join(t.TempDir(), "project")
		must(t, os.CopyFS(dir, os.DirFS(filepath.Join(release, "project"))))
		must(t, os.CopyFS(filepath.Join(dir, ".plinth", "journal"), os.DirFS(filepath.Join(release, "journal-of-every-kind"))))
		var out bytes.Buffer
		for _, script := range []string{
			"recover; save",
			"scenes; list; setscene hall; select Unsaved; get Model.asset; prefabs; material stone metallic; select has:Hatch; get Hatch.locked",
		} {
			w, err := workspace.Open(dir, slog.New(slog.DiscardHandler), job.Block)
			must(t, err)
			s := command.NewSession(&out, slog.New(slog.DiscardHandler))
			must(t, errors.Join(s.Enter(w, ""), s.Run(script)))
			if use := w.Bindings()["use"]; len(use) != 1 || use[0] != "G" {
				t.Errorf("use is bound to %q", use)
			}
			w.Close()
		}
		if got, want := strings.Join(strings.Fields(out.String()), " "), `cave fields hall Fresh Lever "builtin:cube" Block Pair Torch 1 false`; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func TestEveryKindOfDocumentIsInTheUnreleasedProject(t *testing.T) {
	patterns := []string{"project.json", "scenes/*", "prefabs/*", "components/*", "playtests/*", "assets/*.lua"}
	for _, kind := range content.DocumentKinds() {
		patterns = append(patterns, "assets/*."+string(kind.Kind))
	}
	for _, pattern := range patterns {
		if found, _ := filepath.Glob("testdata/unreleased/" + pattern); found == nil {
			t.Errorf("it has no %s", pattern)
		}
	}
}

func TestTheUnreleasedProjectOpensWhole(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/unreleased")))
	out := runQuietly(t, "exec", dir, "-c", "select Wall; get Appearance; select Cellar; get Volume.size; problems; "+
		"setscene flat; select Ground; tile 0 1; tile 1 1 --painted; tileshape D4; select Chest; get Loot.gold; get Variables.values; problems")
	want := []string{`{"tint":"#ff8000","shadows":false,"slots":{"Material":"assets/stone.material"}}`, "[8,3,5]", `"A1"`, `"~rock"`, "one-way", "12", `{"open":false}`}
	if !slices.Equal(out, want) {
		t.Errorf("got %q", out)
	}
	runQuietly(t, "test", dir)
}
