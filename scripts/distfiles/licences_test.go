package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheLicencesCoverWhatIsLinkedAndNoMore(t *testing.T) {
	text, err := licences("linux")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"The Go Authors", "Omar Cornut", "Sean Barrett", "Marcus Geelnard", "Sam Lantinga", "Bigelow & Holmes", "materialdesign/icons/LICENSE", "github.com/jfreymuth/vorbis"} {
		if !strings.Contains(text, want) {
			t.Errorf("the licences do not mention %s", want)
		}
	}
	for _, unwanted := range []string{"pgregory.net/rapid", "TheTitanrain/w32", "mingw"} {
		if strings.Contains(text, unwanted) {
			t.Errorf("the licences mention %s, which is not linked", unwanted)
		}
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
