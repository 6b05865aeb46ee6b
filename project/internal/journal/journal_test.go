package journal

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFolder(t *testing.T) *Folder {
	fsys, err := disk.Open(t.TempDir())
	must(t, err)
	f := In(fsys, "journal", func() error { return nil }, func(string) {})
	t.Cleanup(func() {
		f.Close()
		must(t, fsys.Close())
	})
	return f
}

func noPaths(id asset.ID) string { return string(id) }

func adding(track *Track, path, name string) Entry {
	e := scene.NewEntity(name)
	e.Order = "a0"
	return Entry{Track: track, State: State{Path: path}, Patch: scene.Patch{{Slot: 1, After: e}}}
}

// recovered returns all that the folder's logs hold, as "path: names; ...".
func recovered(t *testing.T, f *Folder) string {
	var all []string
	for _, left := range f.Left() {
		for _, track := range left.Tracks {
			found, err := left.Read(track, scene.New().Snapshot(), nil)
			must(t, err)
			var names []string
			for _, e := range found.Edited.All() {
				names = append(names, e.Name)
			}
			slices.Sort(names)
			all = append(all, track.Path+": "+strings.Join(names, " "))
		}
	}
	return strings.Join(all, "; ")
}

func TestAStepOfSeveralDocumentsThatIsTornAnywhereIsLeftOutWhole(t *testing.T) {
	f := newFolder(t)
	l := f.New()
	level, prefab := l.Begin(nil), l.Begin(nil)
	l.Append(noPaths, adding(level, "level", "A"))
	must(t, l.Sync())
	first, err := fs.ReadFile(f.fsys, l.Path())
	must(t, err)
	l.Append(noPaths, adding(level, "level", "B"), adding(prefab, "prefab", "C"))
	f.Close()
	whole, err := fs.ReadFile(f.fsys, l.Path())
	must(t, err)
	for end := len(first); end <= len(whole); end++ {
		for _, tail := range []string{"", "\x00\x00\x00\x00", "\xff\n#junk\n{\"version\":"} {
			want := "level: A"
			if end >= len(whole)-1 { // the last newline carries nothing
				want = "level: A B; prefab: C"
			}
			records, _ := readRecords(slices.Concat(whole[:end], []byte(tail)))
			if (len(records) == 3) != (want != "level: A") || len(records) == 2 {
				t.Fatalf("cut at %d of %d, then %q: %d records are read", end, len(whole), tail, len(records))
			}
			if end%64 == 0 || end >= len(whole)-2 {
				must(t, disk.Write(f.fsys, l.Path(), disk.Bytes(slices.Concat(whole[:end], []byte(tail)))))
				if got := recovered(t, f); got != want {
					t.Fatalf("cut at %d of %d, then %q: recovered %s", end, len(whole), tail, got)
				}
			}
		}
	}
}

func TestATrackThatHasEndedOrIsForgottenIsNotOffered(t *testing.T) {
	f := newFolder(t)
	l := f.New()
	a, b, c := l.Begin(nil), l.Begin(nil), l.Begin(nil)
	l.Append(noPaths, adding(a, "a", "A"), adding(b, "b", "B"), adding(c, "c", "C"))
	must(t, l.Sync())
	l.Append(noPaths, Entry{Track: b, Last: true})
	f.Close()
	if got := recovered(t, f); got != "a: A; c: C" {
		t.Errorf("recovered %s", got)
	}
	left := f.Left()[0]
	left.Forget(left.Tracks[:1], true)
	if got := recovered(t, f); got != "c: C" {
		t.Errorf("after one is forgotten, recovered %s", got)
	}
}

func TestALogThatHasEndedIsNeverWrittenAgain(t *testing.T) {
	f := newFolder(t)
	l := f.New()
	l.Append(noPaths, adding(l.Begin(nil), "a", "A"))
	must(t, l.Sync())
	l.End()
	must(t, errors.Join(f.fsys.Remove(l.Path()), l.Sync()))
	if names := f.names(); names != nil {
		t.Errorf("the folder has %q", names)
	}
}

func TestALogOfTheFirstFormatThatASaveHasOvertakenIsNotOffered(t *testing.T) {
	const log = `{"version":1,"name":"main","file":"main","base":1}` + "\n" +
		`{"format":"plinth-scene","version":1,"entities":{"15cbb81a531a597a":{"name":"Lost","order":"a5"}}}` + "\n#43a81761\n"
	f := newFolder(t)
	sum, _ := disk.Sum(disk.Bytes([]byte("saved")), new(bytes.Buffer))
	put := func(name, text string) { must(t, disk.Write(f.fsys, name, disk.Bytes([]byte(text)))) }
	put("journal/01-0000.log", log)
	put("journal/01-0000.saved", sum.String())
	put("scenes/main.scene.json", "older")
	if got := recovered(t, f); got != "scenes/main.scene.json: Lost" {
		t.Errorf("before the save, recovered %q", got)
	}
	put("scenes/main.scene.json", "saved")
	if got := recovered(t, f); got != "" {
		t.Errorf("after the save, recovered %q", got)
	}
}
