package folder

import (
	"io/fs"
	"slices"
	"testing"
	"time"

	"plinth/engine/job"
	"plinth/project/internal/disk"
)

func TestTheCacheLosesItsOldestFilesFirst(t *testing.T) {
	root, err := disk.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close() //nolint:errcheck // the folder is about to go
	for i, name := range []string{"b", "a", "c"} {
		files{&Folder{disk: root}}.WriteCache(name, make([]byte, 10))
		when := time.Unix(int64(1000+i), 0)
		if err := root.SetTime(job.CacheFolder+"/"+name, when); err != nil {
			t.Fatal(err)
		}
	}
	trimCache(root, 29)
	if left, _ := fs.Glob(root, ".plinth/cache/*"); !slices.Equal(left, []string{".plinth/cache/a", ".plinth/cache/c"}) {
		t.Errorf("%q are left", left)
	}
}
