package content

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
)

func sum(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }

func TestADigestDoesNotDependOnHowTheTextIsCutUp(t *testing.T) {
	const text = "a\r\nb\n\rc\r\r\nd\r"
	want := Digest{exact: sum(text), lf: sum("a\nb\n\rc\r\nd\r"), crlf: sum("a\r\nb\r\n\rc\r\r\nd\r")}
	for cut := range len(text) + 1 {
		h := NewHasher("m.OBJ")
		_, _ = h.Write([]byte(text[:cut]))
		_, _ = h.Write([]byte(text[cut:]))
		if got := h.Digest(); got != want {
			t.Errorf("cut at %d, it is %v", cut, got)
		}
	}
}

func TestAHashIsOutOfDateUnlessOnlyATextsLineEndingsDiffer(t *testing.T) {
	for _, c := range []struct{ name, was, is, want string }{
		{"m.gltf", "a\n", "a\r\n", "a\n"},
		{"m.gltf", "a\r\n", "a\n", "a\r\n"},
		{"m.gltf", "a\n", "b\r\n", "b\r\n"},
		{"m.bin", "a\n", "a\r\n", "a\r\n"},
		{"m.obj", "\x00\n", "\x00\r\n", "\x00\r\n"},
	} {
		meta := Meta{ID: "0123456789abcdef", Hash: sum(c.was)}
		got, err := HashFile(fstest.MapFS{c.name: {Data: []byte(c.is)}, c.name + MetaSuffix: {Data: meta.Encode()}}, c.name)
		if err != nil || got != sum(c.want) {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}

func TestAPointerOfAnyKindOfAssetSaysWhatToRun(t *testing.T) {
	pointer := &fstest.MapFile{Data: []byte("version https://git-lfs.github.com/spec/v1\noid " + sum("a") + "\nsize 1\n")}
	for _, name := range []string{"assets/a.glb", "assets/a.obj", "assets/a.png", "assets/a.ogg", "assets/a.frag"} {
		reader := OpenAssets(fstest.MapFS{name: pointer}, func(string) {}).Reader()
		err := reader.Read(asset.File{Path: name, Kind: KindOf(name)}, asset.Reading{}).Err
		if !errors.Is(err, source.ErrLFS) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
