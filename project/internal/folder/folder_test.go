package folder

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gofrs/flock"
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

func TestClaimingSweepsUpAfterACutOffWriteOrImport(t *testing.T) {
	dir := t.TempDir()
	must(t, errors.Join(Create(dir), os.MkdirAll(filepath.Join(dir, "assets", "kit"), 0o777)))
	goes := map[string]bool{"scenes/.plinth-0123abcd.tmp": true, "assets/kit/.import-" + rand.Text(): true, "assets/.import-notes": false}
	for name := range goes {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	p := openAt(t, dir)
	must(t, p.Claim())
	for name, want := range goes {
		if p.lacks(name) != want {
			t.Errorf("%s has gone: %v", name, !want)
		}
	}
}

func TestTheLockOfAMachineThatLocksOnlyFilesIsSeen(t *testing.T) {
	p := openNew(t)
	must(t, p.makeLockFile())
	other := flock.New(filepath.Join(p.Dir, lockFile))
	must(t, other.Lock())
	if err := p.Claim(); !errors.Is(err, ErrReadOnly) {
		t.Errorf("the claim gave %v", err)
	}
	must(t, errors.Join(other.Unlock(), p.Claim()))
	if locked, err := other.TryLock(); locked || err != nil {
		t.Errorf("the other machine got the lock too (%v)", err)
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
			seen = slices.Contains(paths, want)
			if slices.Contains(paths, "notes.txt") || slices.Contains(paths, "scenes/.swap") {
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
