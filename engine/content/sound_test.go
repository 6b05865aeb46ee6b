package content

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASoundThatIsTooLargeOrNotFetchedIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"huge.wav": "RIFF", "pointer.OGG": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Truncate(filepath.Join(dir, "huge.wav"), 256<<20+1); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"huge.wav": "limit of 256 MiB", "pointer.OGG": "git lfs pull"} {
		if _, err := ReadSound(os.DirFS(dir), name); err == nil || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
