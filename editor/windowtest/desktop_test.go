//go:build cgo && linux

// Package windowtest drives the real binary under Xvfb with xdotool, and probes its pixels.
package windowtest

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"plinth/internal/testenv"
)

var (
	plinth      string // the binary
	display     string
	framebuffer string // the file that holds the screen
	lacking     error  // why there is no desktop
)

// patience bounds every wait. No test passes or fails by how long it takes within it.
const patience = 90 * time.Second

// With its default mouse bindings, openbox holds back a click, and keys that follow it can overtake it.
const openboxConfig = `<openbox_config xmlns="http://openbox.org/3.4/rc">
<mouse><context name="Titlebar"><mousebind button="Left" action="Press"><action name="Focus"/></mousebind></context></mouse>
<applications>
<application class="Plinth" type="normal"><decor>no</decor><maximized>yes</maximized></application>
</applications></openbox_config>`

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "plinth-window")
	if err != nil {
		panic(err)
	}
	stop, err := startDesktop(dir)
	if errors.Is(err, exec.ErrNotFound) {
		lacking, err = err, nil
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Println(err)
	}
	stop()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func startDesktop(dir string) (stop func(), err error) {
	var started []*exec.Cmd
	stop = func() {
		for _, c := range started {
			_, _ = c.Process.Signal(syscall.SIGTERM), c.Wait()
		}
	}
	for _, tool := range []string{"Xvfb", "openbox", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			return stop, err
		}
	}
	plinth = filepath.Join(dir, "plinth")
	if out, err := exec.Command("go", "build", "-o", plinth, "plinth/cmd/editor").CombinedOutput(); err != nil {
		return stop, fmt.Errorf("go build: %w\n%s", err, out)
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset", "-fbdir", dir)
	framebuffer = filepath.Join(dir, "Xvfb_screen0")
	number, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return stop, err
	}
	started = append(started, server)
	line, err := bufio.NewReader(number).ReadString('\n')
	if err != nil {
		return stop, fmt.Errorf("no display number from Xvfb: %w", err)
	}
	display = ":" + strings.TrimSpace(line)
	config, ready := filepath.Join(dir, "openbox.xml"), filepath.Join(dir, "ready")
	manager := exec.Command("openbox", "--sm-disable", "--config-file", config, "--startup", "touch '"+ready+"'")
	manager.Env = environment(dir)
	if err := errors.Join(os.WriteFile(config, []byte(openboxConfig), 0o666), manager.Start()); err != nil {
		return stop, err
	}
	started = append([]*exec.Cmd{manager}, started...)
	if !eventually(func() bool { _, err := os.Stat(ready); return err == nil }) {
		return stop, errors.New("openbox did not start")
	}
	return stop, nil
}

// environment is that of a new user, whose home is dir.
func environment(dir string) []string {
	return []string{"DISPLAY=" + display, "HOME=" + dir, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "NO_AT_BRIDGE=1"}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(90 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// corpus returns the path of something in the shared corpus.
func corpus(t *testing.T, name string) string {
	return testenv.Shared(t, filepath.Join("corpus", name))
}
