//go:build cgo && linux

package windowtest

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func modified(dir string) map[string]time.Time {
	times := map[string]time.Time{}
	_ = filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			times[path] = info.ModTime()
		}
		return nil
	})
	return times
}

func TestPlayRunsALevelAloneAndWritesNothing(t *testing.T) {
	u := newUser(t)
	u.run(plinth, "exec", u.project, "-c", `newscene "Deep Cave"; add cube; save`)
	u.check(os.RemoveAll(filepath.Join(u.project, ".plinth")))
	before := modified(u.project)
	u.run(plinth, "play", filepath.Join(u.project, "project.json"), "--frames", "3") // its input has ended

	var complaints bytes.Buffer
	c := u.command(plinth, "play", u.project, "--scene", "MAIN")
	c.Stdin, c.Stderr = strings.NewReader("setscene cave\n\\setscene deep cave\nstats\nquit\n"), &complaints
	out, err := c.Output()
	if err != nil || !bytes.HasPrefix(out, []byte(`{"scene":"Deep Cave","entities":1,`)) || !strings.HasPrefix(complaints.String(), `error: there is no scene "cave"`) {
		t.Errorf("%v\n%s%s", err, out, &complaints)
	}
	if after := modified(u.project); !maps.EqualFunc(before, after, time.Time.Equal) {
		t.Errorf("the project was %v, and is %v", before, after)
	}
}

func TestPlaySaysWhyItCannotRun(t *testing.T) {
	u := newUser(t)
	for _, c := range []struct {
		args   []string
		status int
		reason string
	}{
		{[]string{u.project}, 1, "there is no display"},
		{[]string{u.project, "--scene", "mian"}, 1, `did you mean "main"?`},
		{[]string{u.home}, 1, "is not a project"},
		{[]string{filepath.Join(u.home, "nowhere")}, 1, "no project"},
		{[]string{filepath.Join(u.project, "project.json")}, 1, "there is no display"},
		{[]string{u.project, "--frames", "0"}, 2, "--frames must be 1 or more"},
	} {
		play := u.command(plinth, append([]string{"play"}, c.args...)...)
		play.Env = append(play.Env, "DISPLAY=")
		out, err := play.CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != c.status || !bytes.Contains(out, []byte(c.reason)) {
			t.Errorf("%q: %v\n%s", c.args, err, out)
		}
	}
}
