//go:build unix

package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/engine/job"
	"plinth/project/internal/edittest"
)

// contents returns each file's text, and each folder's date.
func (f site) contents() map[string]string {
	all := map[string]string{}
	edittest.Check(f.t, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if info, _ := entry.Info(); err == nil && entry.IsDir() {
			all[name] = info.ModTime().String()
		} else if err == nil {
			all[name] = string(f.read(name))
		}
		return err
	}))
	return all
}

func TestNoLinkLeadsAReadOrAWriteOutOfTheProject(t *testing.T) {
	t.Parallel()
	s := newSite(t, "Secret").launch()
	edittest.Check(t, s.Scenes.Duplicate("cave"))
	s.add("Secret")
	s.save()
	edittest.Check(t, s.Scenes.Delete("cave"))
	s.add("Secret")
	s.save()
	s.add("Secret")
	s.Close()
	outside, before := s.site, s.contents()

	for _, name := range []string{
		"scenes", mainFile, "project.json", ".plinth", ".plinth/.gitignore", ".plinth/journal", ".plinth/trash",
		".plinth/versions", ".plinth/versions/main", ".gitattributes", ".gitignore",
	} {
		for _, whileOpen := range []bool{false, true} {
			f := newSite(t, "Own")
			link := func() {
				target, err := filepath.Rel(filepath.Dir(f.path(name)), outside.path(name))
				edittest.Check(t, err)
				edittest.Check(t, os.RemoveAll(f.path(name)))
				edittest.Check(t, os.Symlink(target, f.path(name)))
			}
			if !whileOpen {
				link()
			}
			w, err := Open(f.dir, edittest.Quiet, job.Block)
			if err != nil {
				continue
			}
			if w.Switch("main") != nil {
				edittest.Check(t, w.Scenes.New("other"))
			}
			if whileOpen {
				link()
			}
			copied := site{t, t.TempDir()}
			useEverything(session{site: f, Workspace: w}, copied.dir)
			for _, d := range w.Documents() {
				if strings.Contains(namesIn(d.Scene), "Secret") {
					t.Errorf("a link at %s was read through", name)
				}
			}
			w.Close()
			if !maps.Equal(outside.contents(), before) {
				t.Fatalf("a link at %s was written through", name)
			}
			for file, text := range copied.contents() {
				if strings.Contains(text, "Secret") {
					t.Errorf("a link at %s was copied through, to %s", name, file)
				}
			}
		}
	}
}

// useEverything does all that touches the disk. Any of it may be refused.
func useEverything(s session, saveAs string) {
	s.FollowProject()
	_, _ = s.Recover(), s.Scenes.Reload()
	for _, v := range append(s.Versions().Of(""), s.Project.Trash()...) {
		_ = s.Versions().RestoreDeleted(v)
	}
	s.add("A")
	_, _, _ = s.store.Sync(), s.Save(), s.Project.WriteUserFile("view.json", nil)
	_, _ = s.Scenes.Rename("hall"), s.Save()
	_, _, _ = s.Scenes.Duplicate("cave"), s.Scenes.Delete("hall"), s.Save()
	_, _ = s.DiscardRecoverable(), s.SaveAs(saveAs)
}

func TestNoSceneNameLeadsOutOfItsFolder(t *testing.T) {
	s := newSite(t).launch()
	for _, name := range []string{"../project", "..", "/tmp/x", `..\x`, "C:x", "a/../../b", ".hidden", "nul", "a\x00b", ""} {
		for _, try := range []func(string) error{s.Scenes.New, s.Scenes.Duplicate, s.Scenes.Rename, s.Switch, s.Scenes.Delete} {
			if try(name) == nil {
				t.Errorf("%q was taken", name)
			}
		}
	}
}
