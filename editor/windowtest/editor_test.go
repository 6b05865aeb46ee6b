//go:build cgo && linux

package windowtest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"plinth/internal/testenv"
)

// user has a home folder with one new project in it.
type user struct {
	*testing.T
	home, project string
}

func newUser(t *testing.T) user {
	testenv.Need(t, lacking)
	u := user{T: t, home: t.TempDir()}
	u.project = filepath.Join(u.home, "level")
	u.run(plinth, "new", u.project)
	return u
}

func (u user) command(name string, args ...string) *exec.Cmd {
	c := exec.Command(name, args...)
	c.Env = environment(u.home)
	return c
}

func (u user) run(name string, args ...string) string {
	u.Helper()
	var complaints bytes.Buffer
	c := u.command(name, args...)
	c.Stderr = &complaints
	out, err := c.Output()
	if err != nil {
		u.Fatalf("%s %q: %v\n%s", name, args, err, &complaints)
	}
	return strings.TrimSpace(string(out))
}

// editor is a running window, with a pipe to its console.
type editor struct {
	user
	script  io.Writer
	answers chan string
	exited  chan error
	errors  string // the file with its standard error
}

func (u user) open(args ...string) *editor {
	u.Helper()
	e := &editor{user: u, answers: make(chan string, 16), exited: make(chan error, 1), errors: filepath.Join(u.home, "stderr")}
	c := u.command(plinth, append(args, "--script", "-")...)
	complaints, err := os.Create(e.errors)
	u.check(err)
	e.script, err = c.StdinPipe()
	u.check(err)
	answers, printed := io.Pipe()
	c.Stdout, c.Stderr = printed, complaints
	u.check(c.Start())
	go func() {
		for lines := bufio.NewScanner(answers); lines.Scan(); {
			e.answers <- lines.Text()
		}
	}()
	gone := make(chan struct{})
	go func() {
		e.exited <- c.Wait()
		_, _ = printed.Close(), complaints.Close()
		close(gone)
	}()
	u.Cleanup(func() {
		_ = c.Process.Kill()
		<-gone
	})
	e.until("the window fills the screen", func() bool {
		menu, ok := e.widgets()["Menu/File"]
		active, _ := u.command("xdotool", "getactivewindow", "getwindowgeometry").Output()
		return ok && menu[1] == 0 && bytes.Contains(active, []byte("Position: 0,0")) && bytes.Contains(active, []byte("1600x900"))
	})
	return e
}

func (u user) check(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (e *editor) fail(format string, args ...any) {
	e.Helper()
	complaints, _ := os.ReadFile(e.errors)
	e.Fatalf(format+"\nstandard error:\n%s", append(args, complaints)...)
}

// ask runs commands, of which only the last may print, and returns its one line.
func (e *editor) ask(commands string) string {
	e.Helper()
	_, _ = fmt.Fprintln(e.script, commands) // if it has gone, that shows below
	select {
	case line := <-e.answers:
		return line
	case err := <-e.exited:
		e.fail("%s: the editor exited: %v", commands, err)
	case <-time.After(patience):
		e.fail("%s: no answer", commands)
	}
	return ""
}

func answer[T any](e *editor, commands string) (value T) {
	e.Helper()
	e.check(json.Unmarshal([]byte(e.ask(commands)), &value))
	return value
}

func (e *editor) until(what string, holds func() bool) {
	e.Helper()
	if !eventually(holds) {
		e.fail("waited in vain until %s", what)
	}
}

// expect waits for a query to give an answer that holds want.
func (e *editor) expect(query, want string) {
	e.Helper()
	got := ""
	if !eventually(func() bool { got = e.ask(query); return strings.Contains(got, want) }) {
		e.fail("%s: got %s, want %s", query, got, want)
	}
}

func (e *editor) expectExit() {
	e.Helper()
	select {
	case err := <-e.exited:
		if err != nil {
			e.fail("exit: %v", err)
		}
	case <-time.After(patience):
		e.fail("the editor did not quit")
	}
}

func (e *editor) widgets() map[string][4]int { return answer[map[string][4]int](e, "widgets") }

// widget waits for a widget, and returns its middle.
func (e *editor) widget(path string) image.Point {
	e.Helper()
	var r [4]int
	e.until("there is a widget "+path, func() (ok bool) { r, ok = e.widgets()[path]; return ok })
	return image.Pt(r[0]+r[2]/2, r[1]+r[3]/2)
}

func (e *editor) screen(x, y, z float64) image.Point {
	p := answer[[2]int](e, fmt.Sprint("screen ", x, y, z))
	return image.Pt(p[0], p[1])
}

// picture runs commands, and returns the whole window as it is afterwards.
func (e *editor) picture(commands string) image.Image {
	e.Helper()
	file := filepath.Join(e.home, "window.png")
	e.ask(fmt.Sprintf(`%s; screenshot "%s" --window; view`, commands, file))
	data, err := os.ReadFile(file)
	e.check(err)
	picture, err := png.Decode(bytes.NewReader(data))
	e.check(err)
	return picture
}

func TestSelectingAndHoveringDrawNoGeometryAgain(t *testing.T) {
	u := newUser(t)
	e := u.open(u.project)
	type view struct{ Pending, Redraws int }
	e.ask("add cube A; add cube B; move 3 0 0; select A; camera 1 3 8 1 0 0; view")
	e.until("nothing is pending", func() bool { return answer[view](e, "view").Pending == 0 })
	for _, shading := range []string{"solid", "lit"} {
		before := e.picture("select A; shading " + shading)
		redraws := answer[view](e, "view").Redraws
		e.clickAt(e.screen(3, 0, 0))
		e.expect("get name", "B")
		for _, x := range []float64{3, 3.6, 0} {
			p := e.screen(x, 0, 0)
			e.xdotool("mousemove %d %d", p.X, p.Y)
		}
		if reflect.DeepEqual(e.picture("select B"), before) {
			t.Errorf("%s: the new selection does not show", shading)
		}
		if got := answer[view](e, "view").Redraws; got != redraws {
			t.Errorf("%s: the scene was drawn %d more times", shading, got-redraws)
		}
		e.picture("move 0 0 0.01")
		if got := answer[view](e, "view").Redraws; got == redraws {
			t.Errorf("%s: a move drew nothing", shading)
		}
	}
}
