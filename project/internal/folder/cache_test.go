package folder

import (
	"io/fs"
	"os"
	"slices"
	"testing"
	"time"

	"plinth/engine/content"
)

func TestTheCacheLosesItsOldestFilesFirst(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close() //nolint:errcheck // the folder is about to go
	for i, name := range []string{"b", "a", "c"} {
		files{&Folder{root: root}}.WriteCache(name, make([]byte, 10))
		when := time.Unix(int64(1000+i), 0)
		if err := root.Chtimes(content.CacheFolder+"/"+name, when, when); err != nil {
			t.Fatal(err)
		}
	}
	trimCache(root, 29)
	if left, _ := fs.Glob(root.FS(), ".plinth/cache/*"); !slices.Equal(left, []string{".plinth/cache/a", ".plinth/cache/c"}) {
		t.Errorf("%q are left", left)
	}
}
