package folder

import (
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plinth/project/internal/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openNew(t *testing.T) *Folder {
	dir := t.TempDir()
	must(t, Create(dir))
	return openAt(t, dir)
}

func openAt(t *testing.T, dir string) *Folder {
	p, err := Open(dir, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(p.Close)
	return p
}

// writing is a scene's text that does something while it is being written.
type writing func() error

func (meanwhile writing) WriteTo(w io.Writer) (int64, error) {
	n, err := io.WriteString(w, "ours")
	return int64(n), errors.Join(err, meanwhile())
}

func TestAFileThatChangesDuringTheWriteIsKept(t *testing.T) {
	p := openNew(t)
	path := filepath.Join(p.Dir, "scenes", "main.scene.json")
	must(t, os.WriteFile(path, []byte("old"), 0o666))
	read, err := p.StampScene("main")
	must(t, err)
	_, err = p.WriteScene("main", writing(func() error { // in place, with the same size and date
		return errors.Join(os.WriteFile(path, []byte("new"), 0o666), os.Chtimes(path, read.info.ModTime(), read.info.ModTime()))
	}), read, func(disk.Stamp) { t.Error("it was about to be replaced") })
	if text, _ := os.ReadFile(path); !errors.Is(err, ErrChanged) || string(text) != "new" {
		t.Errorf("the file has %q, after %v", text, err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 || p.Versions("main") != nil {
		t.Errorf("it left %v and %v", entries, p.Versions("main"))
	}
}

func TestAFileThatAppearsDuringTheWriteIsKept(t *testing.T) {
	p := openNew(t)
	path := filepath.Join(p.Dir, "scenes", "cave.scene.json")
	_, err := p.WriteScene("cave", writing(func() error { return os.WriteFile(path, []byte("theirs"), 0o666) }), Stamp{}, func(disk.Stamp) {})
	if text, _ := os.ReadFile(path); err == nil || string(text) != "theirs" {
		t.Errorf("the file has %q, after %v", text, err)
	}
}

func TestClaimingSweepsUpAfterACutOffWrite(t *testing.T) {
	p := openNew(t)
	must(t, os.WriteFile(filepath.Join(p.Dir, "scenes", ".plinth-0123abcd.tmp"), nil, 0o666))
	must(t, p.Claim())
	if entries, _ := os.ReadDir(filepath.Join(p.Dir, "scenes")); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestTheLockOutlivesTheUserFolder(t *testing.T) {
	first := openNew(t)
	must(t, errors.Join(first.Claim(), first.WriteUserFile("view.json", nil), os.RemoveAll(filepath.Join(first.Dir, userFolder))))
	second := openAt(t, first.Dir)
	if err := second.Claim(); !errors.Is(err, ErrReadOnly) {
		t.Errorf("the second claim gave %v", err)
	}
	first.Close()
	must(t, second.Claim())
}

func TestTheWatcherTellsOfTheProjectsFilesOnly(t *testing.T) {
	p, told := openNew(t), make(chan []string, 100)
	must(t, p.Watch(func(paths []string) { told <- paths }))
	// change has no deadline of its own: the test's is the one for a watcher that says nothing.
	change := func(want string, do func(path string) error) {
		must(t, do(filepath.Join(p.Dir, want)))
		for seen := false; !seen; {
			paths := <-told
			if seen = slices.Contains(paths, want); slices.Contains(paths, "notes.txt") || slices.Contains(paths, "scenes/.swap") {
				t.Errorf("it told of %q", paths)
			}
		}
	}
	write := func(path string) error { return os.WriteFile(path, []byte("x"), 0o666) }
	must(t, errors.Join(write(filepath.Join(p.Dir, "notes.txt")), write(filepath.Join(p.Dir, "scenes", ".swap"))))
	change("scenes/main.scene.json", write)
	change("project.json", write)
	change("scenes", os.RemoveAll) // as a checkout may
	change("scenes", func(path string) error { return os.Mkdir(path, 0o777) })
	change("scenes/cave.scene.json", write)
}
