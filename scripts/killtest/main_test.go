//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestKills(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir()) // for the projects that are kept
	o := options{plinth: filepath.Join(t.TempDir(), "plinth"), kills: 1, workers: 8, entities: 2000, seed: 1}
	if out, err := exec.Command("go", "build", "-o", o.plinth, "plinth/cmd/editor").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Run("lose no work", func(t *testing.T) {
		o := o
		o.kills, o.allowance = 8, 4*time.Second // fifty times what the journal waits, for a busy machine
		var failures strings.Builder
		if r := run(o, &failures); r.kills != 8 || r.failed > 0 || r.atStake < 2 {
			t.Errorf("%+v\n%s", r, &failures)
		}
	})
	t.Run("notice a lost journal", func(t *testing.T) {
		o := o
		o.tamper = func(project string) error { return os.RemoveAll(filepath.Join(project, ".plinth", "journal")) }
		if r := run(o, io.Discard); r.failed != 1 || r.overdue == 0 || r.damaged > 0 {
			t.Errorf("%+v", r)
		}
	})
	t.Run("notice a damaged file", func(t *testing.T) {
		o := o
		o.tamper = func(project string) error {
			return os.Truncate(filepath.Join(project, "scenes", "main.scene.json"), 9000)
		}
		if r := run(o, io.Discard); r.failed != 1 || r.damaged != 1 {
			t.Errorf("%+v", r)
		}
	})
}
