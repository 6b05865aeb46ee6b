package job_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/internal/testcache"
	"plinth/engine/job"
	"plinth/internal/logging"
)

func TestAJobReportsItsProgressUntilItIsCancelled(t *testing.T) {
	begun, woken := make(chan struct{}), make(chan struct{})
	j := job.Start(func(ctx context.Context, progress func(int, int)) error {
		progress(3, 7)
		close(begun)
		<-ctx.Done()
		return ctx.Err()
	}, func() { close(woken) })
	<-begun
	if done, total := j.Progress(); done != 3 || total != 7 || j.Ended() {
		t.Errorf("it is at %d of %d; ended: %v", done, total, j.Ended())
	}
	j.Cancel()
	<-woken
	if err := j.Wait(); !errors.Is(err, context.Canceled) || !j.Ended() {
		t.Errorf("it ended with %v", err)
	}
}

func TestAJobThatIsCancelledInAPoolNeverBegins(t *testing.T) {
	pool, begun, release := job.NewPool(1), make(chan struct{}), make(chan struct{})
	first := pool.Start(func(context.Context, func(int, int)) error {
		close(begun)
		<-release
		panic("broken")
	}, nil)
	<-begun
	second := pool.Start(func(context.Context, func(int, int)) error {
		t.Error("it has begun")
		return nil
	}, nil)
	second.Cancel()
	if err := second.Wait(); !errors.Is(err, context.Canceled) {
		t.Errorf("the second ended with %v", err)
	}
	close(release)
	if _, panicked := errors.AsType[*logging.Panic](first.Wait()); !panicked {
		t.Errorf("the first ended with %v", first.Wait())
	}
	if err := pool.Start(func(context.Context, func(int, int)) error { return nil }, nil).Wait(); err != nil {
		t.Errorf("the pool has no room after a panic: %v", err)
	}
}

func TestAResultIsDerivedOnceUnlessItsFileIsDamaged(t *testing.T) {
	cache, files := testcache.New()
	get := func(writes int, version int, content ...string) {
		t.Helper()
		want := strings.Join(content, "+")
		got, err := cache.Get(job.NewKey("txt", version, []byte(content[0]), []byte(content[1])), func() ([]byte, error) { return []byte(want), nil })
		if err != nil || string(got) != want || files.Writes != writes {
			t.Errorf("got %q and %v after %d writes, want %q after %d", got, err, files.Writes, want, writes)
		}
	}
	get(1, 1, "ab", "c")
	get(1, 1, "ab", "c")
	get(2, 1, "a", "bc")
	get(3, 2, "ab", "c")
	names := slices.Sorted(maps.Keys(files.MapFS))
	first := files.MapFS[names[0]]
	files.MapFS[names[0]], files.MapFS[names[1]], files.MapFS[names[2]] = files.MapFS[names[1]], first, &fstest.MapFile{Data: []byte{1}}
	get(4, 1, "ab", "c")
	get(5, 1, "a", "bc")
	get(6, 2, "ab", "c")
}
