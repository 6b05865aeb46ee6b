package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	embedded "plinth/internal/licences"
)

func TestTheLicencesCoverWhatIsLinkedAndNoMore(t *testing.T) {
	packages, err := allPackages()
	if err != nil {
		t.Fatal(err)
	}
	notices, err := moduleNotices(packages)
	if err != nil {
		t.Fatal(err)
	}
	text := embedded.Text
	for _, n := range notices {
		if !strings.Contains(text, "\n"+n.title+"\n") {
			t.Errorf("the program lacks %s; run make licences", n.title)
		}
	}
	for _, want := range []string{"The Go Authors", "Omar Cornut", "Sean Barrett", "Marcus Geelnard", "Sam Lantinga", "Bigelow & Holmes", "materialdesign/icons/LICENSE", "github.com/jfreymuth/vorbis", "mingw"} {
		if !strings.Contains(text, want) {
			t.Errorf("the licences do not mention %s", want)
		}
	}
	if strings.Contains(text, "pgregory.net/rapid") {
		t.Error("the licences mention rapid, which only tests use")
	}
}

func TestAPackageWithUnknownTermsIsRefused(t *testing.T) {
	for _, c := range []struct{ file, cgo, want string }{
		{"AUTHORS", `[]`, "no licence file"},
		{"LICENSE", `["c.go"]`, "uses cgo"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, c.file), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		var p linked
		if err := json.Unmarshal(fmt.Appendf(nil, `{"ImportPath":"m","Dir":%q,"CgoFiles":%s,"Module":{"Dir":%[1]q}}`, dir, c.cgo), &p); err != nil {
			t.Fatal(err)
		}
		if _, err := moduleNotices([]linked{p}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with only %s: %v, want %q", c.file, err, c.want)
		}
	}
}
