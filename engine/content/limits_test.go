package content

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/scene"
)

// refusedWithin wants an error that says want, for at most that many bytes allocated.
func refusedWithin(t *testing.T, bytes uint64, want string, try func() error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := try()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), want) || used > bytes {
		t.Errorf("got %.200v for %d bytes; want %q for at most %d", err, used, want, bytes)
	}
}

func decoding(text string) func() error {
	data := []byte(text)
	return func() error {
		_, err := DecodeScene("cave", data)
		return err
	}
}

// unopenable has, under every name, a file of that size and mode.
type unopenable struct {
	fs.FileInfo
	t    *testing.T
	size int64
	mode fs.FileMode
}

func (u unopenable) Stat(string) (fs.FileInfo, error) { return u, nil }
func (u unopenable) Size() int64                      { return u.size }
func (u unopenable) Mode() fs.FileMode                { return u.mode }

func (u unopenable) Open(name string) (fs.File, error) {
	u.t.Errorf("%s was opened", name)
	return nil, fs.ErrInvalid
}

func TestHugeFilesPipesAndDevicesAreNotOpened(t *testing.T) {
	for _, c := range []struct {
		name string
		mib  int64
		read func(fs.FS) error
	}{
		{"a.json", 1024, func(f fs.FS) error { _, err := ReadText(f, "a.json"); return err }},
		{"scenes/a.scene.json", 1024, func(f fs.FS) error { PeekAssets(f, "a"); _, err := ReadScene(f, "a"); return err }},
		{"project.json", 4, func(f fs.FS) error { _, err := ReadProject(f); return err }},
		{"a.glb.meta", 4, func(f fs.FS) error { _, err := ReadMeta(f, "a.glb"); return err }},
	} {
		refusedWithin(t, 1<<20, fmt.Sprintf("%s: the file is larger than the limit of %d MiB", c.name, c.mib),
			func() error { return c.read(unopenable{t: t, size: c.mib<<20 + 1}) })
		for _, mode := range []fs.FileMode{fs.ModeNamedPipe, fs.ModeDevice, fs.ModeDir} {
			refusedWithin(t, 1<<20, c.name+": not a regular file", func() error { return c.read(unopenable{t: t, mode: mode}) })
		}
	}
}

func TestASceneNameLeadsNowhereElse(t *testing.T) {
	files := fstest.MapFS{"other.scene.json": {Data: []byte(cave)}}
	if _, err := ReadScene(files, "../other"); err == nil || PeekAssets(files, "../other") != nil {
		t.Error("it was read")
	}
}

func TestUnknownValuesMayNestAThousandDeep(t *testing.T) {
	for _, member := range []string{`{"a":[1,2.50]}`, `{"density":0.1}`, `{"clip":"fedcba9876543210"}`, `3`} {
		nested := func(depth int) string {
			inner := strings.Repeat("[", depth-1) + `{"b":"fedcba9876543210"}` + strings.Repeat("]", depth-1)
			if member == "3" {
				return strings.Replace(cave, `"future":3`, `"future":`+inner, 1)
			}
			return strings.Replace(cave, member, inner, 1)
		}
		if saved, _, err := sceneKind.resave("// note\n" + nested(1000)); err != nil || saved != nested(1000) {
			t.Errorf("in place of %s: %v, or it saves differently", member, err)
		}
		for _, depth := range []int{1001, 5_000_000} {
			for _, text := range []string{nested(depth), "// note\n" + nested(depth)} {
				refusedWithin(t, 4<<20+2*uint64(len(text)), "nested past the limit", decoding(text))
			}
		}
	}
}

func TestCommentsInAHugeFileAreRefusedWithoutParsingIt(t *testing.T) {
	text := "\n// note\n" + strings.Replace(cave, "[1,", "["+strings.Repeat("1,", 16<<20), 1)
	refusedWithin(t, 8<<20+uint64(len(text)), "cave:2: not valid JSON: invalid character '/' at start of value (the limit for a file with comments", decoding(text))
	refusedWithin(t, 8<<20+uint64(len(text)), "version 99 is newer", decoding(strings.Replace(text, `"version": 1`, `"version": 99`, 1)))
}

func TestTooManyEntitiesAreCountedNotRead(t *testing.T) {
	text := `{"format":"plinth-scene","version":1,"entities":{` + strings.Repeat(`"00000000000000aa":{},`, 4_000_000) + `"00000000000000bb":{}}}`
	refusedWithin(t, 1<<20+uint64(len(text)), "cave:1: that is more than the limit of 4000000 entities", decoding(text))
}

func chain(length int) string {
	entities := make([]*scene.Entity, length)
	for i := range entities {
		e := scene.NewEntity("Link")
		e.ID, e.Parent, e.Order = scene.ID(i+1), scene.ID(i), "a0"
		entities[i] = e
	}
	return string(EncodeScene(nil, entities, nil))
}

func TestATreeMayBeTwoThousandDeep(t *testing.T) {
	if s := decode(t, chain(2000)).Scene; strings.Count(s.Path(s.Slot(2000)), "Link") != 2000 {
		t.Error("the chain is broken")
	}
	for _, length := range []int{2001, 100_000} {
		text := chain(length)
		refusedWithin(t, 4<<20+6*uint64(len(text)), "cave: Link (@00000000000007d1) takes the tree past the limit of 2000 levels", decoding(text))
	}
}

func TestASceneTooLargeToOpenIsNotWritten(t *testing.T) {
	records, err := DecodeRecords("cave", []byte(cave))
	if err != nil {
		t.Fatal(err)
	}
	path := func(id asset.ID) string { return records.Assets[id] }
	var out bytes.Buffer
	if _, err := records.text(path, 1, int64(len(cave))).WriteTo(&out); err != nil || out.String() != cave {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := records.text(path, 1, int64(len(cave))-1).WriteTo(io.Discard); err == nil {
		t.Errorf("past the limit: %v", err)
	}
}
