package disk_test

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/project/internal/disk"
	"plinth/project/internal/disk/disktest"
)

const staging = ".own/commit"

var (
	before = disktest.Image{"a": "A", "b": "B", "same": "S", "case": "C", "kit/": "", "kit/x": "X", "journal": "J", "empty/": ""}
	after  = disktest.Image{
		"a": "A2", "b": "A3", "same": "S", "Case": "C", "new/": "", "new/kit/": "", "new/kit/x": "X",
		"trash/": "", "trash/b": "B", "trash/same": "S",
	}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func restore(t *testing.T, image disktest.Image) (*disktest.FS, string) {
	dir := t.TempDir()
	must(t, image.Restore(dir))
	real, err := disk.Open(dir)
	must(t, err)
	t.Cleanup(func() { must(t, real.Close()) })
	fsys, err := disktest.Wrap(real)
	must(t, err)
	return fsys, dir
}

func sum(text string) disk.Checksum {
	s, _ := disk.Sum(disk.Bytes([]byte(text)), io.Discard)
	return s
}

// commitAll has every kind of step, and names that one step gives up and another takes.
func commitAll(fsys disk.FS) error {
	c, err := disk.Begin(fsys, staging)
	if err != nil {
		return err
	}
	defer c.Drop()
	write := func(name string, read disk.Checksum, text string) error {
		_, err := c.Write(name, read, ".own/kept/"+name, disk.Bytes([]byte(text)))
		return err
	}
	c.Retire("journal")
	c.Prune("empty")
	err = errors.Join(
		c.Move("b", "trash/b", sum("B")), c.Move("same", "trash/same", 0), c.Move("kit", "new/kit", 0), c.Move("case", "Case", 0),
		write("a", sum("A"), "A2"), write("b", 0, "A3"), write("same", 0, "S"))
	if err != nil {
		return err
	}
	return c.Apply(nil)
}

// outcome recovers a folder, and reports whether the commit has taken effect.
func outcome(t *testing.T, fsys disk.FS, dir string) bool {
	t.Helper()
	must(t, disk.Recover(fsys, staging))
	got, err := disktest.Visible(dir)
	must(t, err)
	done := got["a"] == "A2"
	if done {
		delete(got, "empty/") // pruning may be left out
	}
	if !maps.Equal(got, before) && !maps.Equal(got, after) || disk.Interrupted(fsys, staging) {
		t.Fatalf("the folder holds %q", got)
	}
	return done
}

func TestACrashAtAnyStepAndAgainInRecoveryLeavesAllOrNothing(t *testing.T) {
	t.Parallel()
	fsys, _ := restore(t, before)
	outcomes := map[bool]int{}
	for _, image := range fsys.Watch(func() { must(t, commitAll(fsys)) }) {
		again, dir := restore(t, image)
		for _, second := range again.Watch(func() { outcomes[outcome(t, again, dir)]++ }) {
			last, dir := restore(t, second)
			outcome(t, last, dir)
		}
	}
	if outcomes[false] == 0 || outcomes[true] == 0 {
		t.Errorf("the outcomes are %v, want some of each", outcomes)
	}
	for _, image := range fsys.Crashes() {
		if again, dir := restore(t, image); !outcome(t, again, dir) {
			t.Error("a commit that had returned is lost")
		}
	}
}

func TestAFailureOfAnyCallChangesNothingOrIsNoError(t *testing.T) {
	t.Parallel()
	for n := 0; ; n++ {
		fsys, dir := restore(t, before)
		fsys.FailCall(n)
		err := commitAll(fsys)
		if !fsys.StopFailing() {
			return
		}
		if got, _ := disktest.Visible(dir); err != nil && !maps.Equal(got, before) {
			t.Fatalf("call %d failed with %v, and the folder holds %q", n, err, got)
		}
		if done := outcome(t, fsys, dir); done != (err == nil) {
			t.Fatalf("call %d failed with %v, and done is %v", n, err, done)
		}
	}
}

func TestACrashWhileAFailedCommitIsTakenBackLeavesAllOrNothing(t *testing.T) {
	t.Parallel()
	latest := 0 // of the calls that fail the commit, which leaves the most to take back
	for n, reached := 0, true; reached; n++ {
		fsys, _ := restore(t, before)
		fsys.FailCall(n)
		if commitAll(fsys) != nil {
			latest = n
		}
		reached = fsys.StopFailing()
	}
	fsys, _ := restore(t, before)
	fsys.FailCall(latest)
	for _, image := range fsys.Watch(func() { _ = commitAll(fsys) }) {
		again, dir := restore(t, image)
		outcome(t, again, dir)
	}
}

func TestADiskThatIsPulledOutAtAnyCallIsRecoveredOnceItIsBack(t *testing.T) {
	t.Parallel()
	for n := 0; ; n++ {
		fsys, dir := restore(t, before)
		fsys.FailFrom(n)
		err := commitAll(fsys)
		if !fsys.StopFailing() {
			return
		}
		if !outcome(t, fsys, dir) && err == nil {
			t.Fatalf("from call %d on: a commit that had returned is lost", n)
		}
	}
}

func TestRecoveryNeverReplacesWhatAnotherProgramWroteSince(t *testing.T) {
	t.Parallel()
	fsys, _ := restore(t, before)
	for _, image := range fsys.Watch(func() { must(t, commitAll(fsys)) }) {
		if image["a"] != "A" {
			continue
		}
		image["a"] = "theirs"
		again, dir := restore(t, image)
		must(t, disk.Recover(again, staging))
		want := maps.Clone(before)
		want["a"] = "theirs"
		if got, _ := disktest.Visible(dir); !maps.Equal(got, want) {
			t.Fatalf("the folder holds %q", got)
		}
	}
}

func TestAFileThatChangesOrAppearsDuringTheWriteIsKept(t *testing.T) {
	for name, read := range map[string]disk.Checksum{"a": sum("A"), "fresh": 0} {
		fsys, dir := restore(t, before)
		c, err := disk.Begin(fsys, staging)
		must(t, err)
		_, err = c.Write(name, read, "", func(io.Writer) error { return os.WriteFile(filepath.Join(dir, name), []byte("T"), 0o666) })
		must(t, err)
		changed, _ := errors.AsType[*disk.ChangedError](c.Apply(nil))
		if got, _ := disktest.Visible(dir); changed == nil || changed.Path != name || got[name] != "T" {
			t.Errorf("%s holds %q, after %v", name, got[name], changed)
		}
	}
}

func TestAReadOnlyFileIsRefusedWithTheReason(t *testing.T) {
	fsys, dir := restore(t, before)
	must(t, os.Chmod(filepath.Join(dir, "a"), 0o444))
	if err := commitAll(fsys); err == nil || !strings.Contains(err.Error(), "cannot write a: the file is read-only") || outcome(t, fsys, dir) {
		t.Errorf("the error is %v", err)
	}
}

func TestAnIntentFromElsewhereDoesNotReachHiddenFiles(t *testing.T) {
	for _, target := range []string{".git/config", "kit/../.git/config", "link/config", "/config"} {
		fsys, dir := restore(t, disktest.Image{
			".git/": "", "kit/": "", ".own/commit/": "", ".own/commit/0.new": "text",
			".own/commit/intent": `{"version":1,"writes":[{"path":"` + target + `","new":"1"}]}`,
		})
		must(t, os.Symlink(".git", filepath.Join(dir, "link")))
		err := disk.Recover(fsys, staging)
		if written, _ := disk.Exists(fsys, ".git/config"); err == nil || written {
			t.Errorf("%s: the error is %v", target, err)
		}
	}
}
