package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// watched is a folder in which "assets" is watched.
type watched struct {
	*testing.T
	dir  string
	told chan []string
}

func start(t *testing.T, folders string) (watched, *Watcher) {
	w := watched{t, t.TempDir(), make(chan []string)}
	w.must(os.MkdirAll(w.path(folders), 0o777))
	watcher, err := Start(w.dir, []string{"assets"}, func(paths []string) {
		select {
		case w.told <- paths:
		case <-t.Context().Done():
		}
	})
	w.must(err)
	t.Cleanup(watcher.Close)
	return w, watcher
}

func (w watched) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w watched) path(name string) string { return filepath.Join(w.dir, name) }

func (w watched) write(name string) { w.must(os.WriteFile(w.path(name), []byte("x"), 0o666)) }

// hears writes a file until it is told of, since a new folder is watched only after a while.
func (w watched) hears(name string) {
	w.Helper()
	for range 30 {
		w.write(name)
		select {
		case paths := <-w.told:
			if slices.ContainsFunc(paths, func(p string) bool { return !strings.HasPrefix(p, "assets") || strings.Contains(p, "/.") }) {
				w.Errorf("it told of %q", paths)
			}
			if slices.Contains(paths, name) {
				return
			}
		case <-time.After(time.Second):
		}
	}
	w.Fatalf("it never told of %s", name)
}

func TestOnlyTheNamedFoldersAreToldOfToAnyDepth(t *testing.T) {
	w, _ := start(t, "assets/kit/maps")
	w.write("notes.txt")
	w.write("assets/kit/.swap")
	w.hears("assets/kit/maps/Tür.png")
}

func TestAFolderWithSubfoldersCanBeMovedAndIsFollowed(t *testing.T) {
	w, _ := start(t, "assets/kit/maps")
	w.hears("assets/kit/maps/a.png")
	w.must(os.Rename(w.path("assets/kit"), w.path("assets/town")))
	w.hears("assets/town/maps/a.png")
	w.hears("assets/town/b.png")
}

func TestManyNewFoldersAreWatchedWhileNobodyListens(t *testing.T) {
	w, _ := start(t, "other")
	for i := range 300 {
		w.must(os.MkdirAll(w.path("assets/"+strconv.Itoa(i)+"/maps"), 0o777))
	}
	w.hears("assets/299/maps/a.png")
}

func TestAClosedWatcherSaysNothing(t *testing.T) {
	w, watcher := start(t, "assets")
	watcher.Close()
	w.write("assets/a.png")
	select {
	case paths := <-w.told:
		t.Errorf("it told of %q", paths)
	case <-time.After(2 * quiet):
	}
}

func TestAFolderThatIsMissingIsAnError(t *testing.T) {
	_, err := Start(filepath.Join(t.TempDir(), "gone"), nil, nil)
	if err == nil {
		t.Error("it is watched")
	}
}
