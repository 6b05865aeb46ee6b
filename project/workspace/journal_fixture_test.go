package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

const mainFile = "scenes/main.scene.json"

// site is a project on disk.
type site struct {
	t   *testing.T
	dir string
}

// newSite makes a project whose scene main has a cube of each name.
func newSite(t *testing.T, cubes ...string) site {
	f := site{t, t.TempDir()}
	edittest.Check(t, project.Create(f.dir))
	if cubes != nil {
		s := f.launch()
		s.add(cubes...)
		s.save()
		s.Close()
	}
	return f
}

func (f site) path(name string) string { return filepath.Join(f.dir, name) }

func (f site) read(name string) []byte {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	edittest.Check(f.t, err)
	return data
}

func (f site) put(name string, data []byte) {
	f.t.Helper()
	edittest.Check(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	edittest.Check(f.t, os.WriteFile(f.path(name), data, 0o666))
}

// journalFiles lists the journal's files that match a pattern, by their paths in the project.
func (f site) journalFiles(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(f.dir), ".plinth/journal/"+pattern)
	return names
}

// copy returns the folder as a kill at this moment would leave it.
func (f site) copy() site {
	to := site{f.t, f.t.TempDir()}
	edittest.Check(f.t, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			if data, err = os.ReadFile(f.path(name)); err == nil {
				to.put(name, data)
			}
		}
		if errors.Is(err, fs.ErrNotExist) { // the journal's writer has just removed it
			return nil
		}
		return err
	}))
	return to
}

// gitPull edits a scene in a clone, and brings the file over.
func (f site) gitPull(name string, edit func(session)) {
	theirs := f.copy().launch()
	if theirs.Switch(name) != nil {
		edittest.Check(f.t, theirs.Scenes.New(name))
	}
	edit(theirs)
	theirs.save()
	theirs.Close()
	f.put(content.ScenePath(name), theirs.read(content.ScenePath(name)))
}

func (f site) wantFile(name, want string) {
	f.t.Helper()
	file, err := content.DecodeScene(name, f.read(content.ScenePath(name)))
	edittest.Check(f.t, err)
	if got := namesIn(file.Scene); got != want {
		f.t.Errorf("the file of %s has %q, want %q", name, got, want)
	}
}

func namesIn(s *scene.Scene) string {
	var names []string
	for _, e := range s.All() {
		names = append(names, e.Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// session is one process. Closing it without discarding is its death, once its journal is on disk.
type session struct {
	site
	*Workspace
	told *transcript
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// launch opens the project and enters the start scene, if that opens.
func (f site) launch() session {
	f.t.Helper()
	told := new(transcript)
	w, err := Open(f.dir, slog.New(slog.NewTextHandler(told, nil)), job.Block)
	edittest.Check(f.t, err)
	f.t.Cleanup(w.Close)
	_ = w.Switch(w.Scenes.Start())
	return session{f, w, told}
}

func (f site) recover() session {
	f.t.Helper()
	s := f.launch()
	edittest.Check(f.t, s.Recover())
	return s
}

func (s session) add(cubes ...string) {
	s.t.Helper()
	for _, name := range cubes {
		edittest.Add(s.t, s.Current, "cube", name, geom.Vec3{})
	}
}

func (s session) do(target string, op edit.Op) {
	s.t.Helper()
	slots, err := s.Current.Match(target)
	edittest.Check(s.t, err)
	s.Current.Select(slots...)
	edittest.Check(s.t, s.Current.Do(op))
}

func (s session) save() {
	s.t.Helper()
	edittest.Check(s.t, s.Save())
}

// want compares all scenes with a text such as "cave: A B; main: C".
func (s session) want(want string) {
	s.t.Helper()
	var scenes []string
	for _, name := range s.Scenes.Names() {
		d, err := s.Scenes.open(name)
		edittest.Check(s.t, err)
		scenes = append(scenes, strings.TrimSpace(name+": "+namesIn(d.Scene)))
	}
	if got := strings.Join(scenes, "; "); got != want {
		s.t.Errorf("the scenes are %q, want %q", got, want)
	}
}

func (s session) wantTold(text string) {
	s.t.Helper()
	if !strings.Contains(s.told.String(), text) {
		s.t.Errorf("the log lacks %q:\n%s", text, s.told)
	}
}

func (s session) wantAt(name string, want geom.Vec3) {
	s.t.Helper()
	slots, err := s.Current.Match(name)
	edittest.Check(s.t, err)
	if got := s.Current.Scene.At(slots[0]).Transform.Position; got != want {
		s.t.Errorf("%s is at %v, want %v", name, got, want)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, want one with %q", err, text)
	}
}

func (s session) importAll(sources ...string) error {
	plan, err := s.Assets.PlanImport(sources)
	if err == nil {
		_, err = s.Assets.Import(plan)
	}
	return err
}
