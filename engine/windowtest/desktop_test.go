//go:build cgo && linux

// Package windowtest runs an App under Xvfb, and probes the pixels of its windows.
package windowtest

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plinth/engine"
	"plinth/engine/internal/testproject"
	"plinth/engine/stage"
	"plinth/internal/testenv"
)

var (
	framebuffer string // the file that holds the screen
	lacking     error  // why there is no desktop
)

// patience bounds every wait. No test passes or fails by how long it takes within it.
const patience = 60 * time.Second

// size is that of each window, which shows 50 pixels to a metre.
const size = 200

// Where the windows are. There is no window manager to move them.
var first, second = image.Pt(0, 0), image.Pt(300, 0)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "plinth-engine")
	if err != nil {
		panic(err)
	}
	stop, err := startDisplay(dir)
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

func startDisplay(dir string) (stop func(), err error) {
	stop = func() {}
	if _, err := exec.LookPath("xdotool"); err != nil {
		return stop, err
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "800x400x24", "-nolisten", "tcp", "-noreset", "-fbdir", dir)
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	number, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return stop, err
	}
	stop = func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() }
	line, err := bufio.NewReader(number).ReadString('\n')
	framebuffer = filepath.Join(dir, "Xvfb_screen0")
	return stop, errors.Join(err, os.Setenv("DISPLAY", ":"+strings.TrimSpace(line)))
}

// game is an App that runs the test project.
type game struct {
	*testing.T
	*engine.App
	files fstest.MapFS
	state *engine.State
}

func start(t *testing.T) game {
	testenv.Need(t, lacking)
	runtime.LockOSThread() // X11 needs one thread, but not the main one
	g := game{T: t, App: new(engine.App), files: testproject.New()}
	g.xdotool("mousemove 790 390") // the cursor is among the pixels of the screen
	g.check(g.Start(engine.Config{Title: "First", Width: size, Height: size, Project: g.files, Log: slog.DiscardHandler}))
	t.Cleanup(func() {
		if err := g.Renderer.TakeFailure(); err != nil {
			t.Error(err)
		}
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("OpenGL error %#x", code)
		}
		g.Stop()
		runtime.UnlockOSThread()
	})
	g.state = g.States()[0]
	g.state.Clear = white
	return g
}

func (g game) check(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g game) xdotool(args string) {
	g.Helper()
	if out, err := exec.Command("xdotool", strings.Fields(args)...).CombinedOutput(); err != nil {
		g.Fatalf("xdotool %s: %v\n%s", args, err, out)
	}
}

func (g game) openSecond() *engine.Screen {
	g.Helper()
	screen, err := g.OpenScreen("Second", size, size)
	g.check(err)
	g.xdotool(fmt.Sprint("search --sync --name Second windowmove ", second.X, " ", second.Y))
	return screen
}

func (g game) startScene(name string) *stage.Scene {
	g.Helper()
	scene, err := g.Scenes.Start(name)
	g.check(err)
	return scene
}

func (g game) do(line string) string {
	g.Helper()
	var out strings.Builder
	g.check(g.Do(line, &out))
	return out.String()
}

func (g game) frames(n int) {
	g.Helper()
	g.check(g.App.Run(engine.Loop{Frames: n, MaxFPS: math.Inf(1), NoVSync: true}))
}

// until shows frames until wrong has nothing to say.
func (g game) until(wrong func() string) {
	g.Helper()
	for deadline := time.Now().Add(patience); ; {
		g.check(g.App.Run(engine.Loop{Frames: 2}))
		if complaint := wrong(); complaint == "" {
			return
		} else if time.Now().After(deadline) {
			g.Fatal(complaint)
		}
	}
}

func unless(holds bool, complaint string) string {
	if holds {
		return ""
	}
	return complaint
}

// pixels are colours by their places in a window.
type pixels map[image.Point]color.NRGBA

// differ reads the screen, which Xvfb keeps as an X window dump.
func (g game) differ(window image.Point, want pixels) (complaint string) {
	dump, err := os.ReadFile(framebuffer)
	g.check(err)
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	rows, stride := dump[field(0)+12*field(19):], field(12)
	for p, c := range want {
		bgr := rows[(window.Y+p.Y)*stride+4*(window.X+p.X):]
		if got := (color.NRGBA{bgr[2], bgr[1], bgr[0], 255}); got != c {
			complaint += fmt.Sprintf("%v of the window at %v is %v, not %v\n", p, window, got, c)
		}
	}
	return complaint
}

func (g game) shows(window image.Point, want pixels) {
	g.Helper()
	g.until(func() string { return g.differ(window, want) })
}
