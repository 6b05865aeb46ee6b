//go:build cgo && linux

package windowtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWithoutADisplayOrOpenGLTheEditorSaysSoInOneLine(t *testing.T) {
	u := newUser(t)
	for _, c := range [][2]string{
		{"DISPLAY=", "no display"},
		{"DISPLAY=nonsense", "no display"},
		{"MESA_GL_VERSION_OVERRIDE=2.1", "OpenGL 3.3"},
	} {
		run := u.command(plinth, u.project)
		run.Env = append(run.Env, c[0])
		out, _ := run.CombinedOutput()
		if text := string(out); run.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 || !strings.Contains(text, c[1]) {
			t.Errorf("%s: status %d: %s", c[0], run.ProcessState.ExitCode(), text)
		}
	}
}

func TestAScriptRunsInTheWindowAndSetsTheExitStatus(t *testing.T) {
	u := newUser(t)
	for _, c := range []struct {
		script, printed string
		status          int
	}{
		{"add cube; list\ntime camera 0 0 5 0 0 0\nselect\npick\nget name\nquit --discard\n", "Cube\n{\"call_ms\":", 0},
		{"quit", "", 0},
		{"add cube\n\nquit\n", "plinth: line 3: there are unsaved changes in main", 1},
		{"shading solid\npick -1 0", "plinth: line 2: -1, 0 lies outside the viewport", 1},
	} {
		file := filepath.Join(u.home, "script")
		u.check(os.WriteFile(file, []byte(c.script), 0o666))
		run := u.command(plinth, u.project, "--script", file)
		out, _ := run.CombinedOutput()
		if run.ProcessState.ExitCode() != c.status || !strings.HasPrefix(string(out), c.printed) || c.printed == "" && len(out) > 0 {
			t.Errorf("%q: status %d: %s", c.script, run.ProcessState.ExitCode(), out)
		}
	}
}

func TestTheFirstViewportIsLargeEnough(t *testing.T) {
	u := newUser(t)
	view := answer[map[string]int](u.open(u.project), "view")
	if view["width"] < 1050 || view["height"] < 600 {
		t.Errorf("in 1600 by 900 it is %v", view)
	}
}
