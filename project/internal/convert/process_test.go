//go:build unix

package convert

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"plinth/internal/testenv"
)

// batchOf runs a shell script as the converter of three jobs. It finds the number of its run in $n.
func batchOf(ctx context.Context, t *testing.T, script string) (ends []error, runs int) {
	output := filepath.Join(t.TempDir(), "0.glb")
	runBatch(ctx, []*job{{Output: output}, {Output: output}, {Output: output}}, func(_ *job, err error) { ends = append(ends, err) },
		func(ctx context.Context, _ string) *exec.Cmd {
			runs++
			return exec.CommandContext(ctx, "sh", "-c", "n="+string(rune('0'+runs))+"; "+script)
		})
	return ends, runs
}

func TestOneRunConvertsAllAndAnotherGoesOnAfterACrash(t *testing.T) {
	const ok = "echo " + answerMark
	if ends, runs := batchOf(t.Context(), t, ok+"; "+ok+"bad; "+ok); runs != 1 || len(ends) != 3 || ends[0] != nil || ends[1] == nil || ends[2] != nil {
		t.Errorf("%d runs ended in %v", runs, ends)
	}
	if ends, runs := batchOf(t.Context(), t, ok+"; [ $n = 2 ] || kill -9 $$"); runs != 2 || len(ends) != 3 || ends[0] != nil || ends[1] == nil || ends[2] != nil {
		t.Errorf("%d runs ended in %v", runs, ends)
	}
}

func TestAConverterThatHangsIsStopped(t *testing.T) {
	defer func(limit time.Duration) { timeLimit = limit }(timeLimit)
	timeLimit = 10 * time.Millisecond
	if ends, _ := batchOf(t.Context(), t, "exec sleep 600"); len(ends) != 3 || !errors.Is(ends[2], errTooSlow) {
		t.Errorf("it ended in %v", ends)
	}
	timeLimit = time.Hour
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if ends, runs := batchOf(ctx, t, "exec sleep 600"); runs > 1 || ends != nil {
		t.Errorf("cancelled, %d runs ended in %v", runs, ends)
	}
}

func TestAScriptInABlendFileIsNotRun(t *testing.T) {
	program, err := Find("blender")
	testenv.Need(t, err)
	dir := t.TempDir()
	source, mark := filepath.Join(dir, "scripted.blend"), filepath.Join(dir, "ran")
	const author = `import bpy, sys
text = bpy.data.texts.new("start.py")
text.write("open(%r, 'w').close()" % sys.argv[-1])
text.use_module = True
bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-2])`
	if out, err := exec.Command(program, "--background", "--factory-startup", "--python-expr", author, "--", source, mark).CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	results, err := Files(t.Context(), []string{source}, dir, func(int, int) {})
	if _, ran := os.Stat(mark); err != nil || results[0].Err != nil || ran == nil {
		t.Errorf("%v, %v; the script has left its mark: %v", err, results[0].Err, ran == nil)
	}
}
