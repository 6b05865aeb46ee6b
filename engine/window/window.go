// Package window opens windows with OpenGL 3.3 contexts, and reports what
// the user does in them. It is the only importer of GLFW. All but Wake must be
// called from the main goroutine.
package window

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"plinth/engine/input"
)

func init() { runtime.LockOSThread() } // window systems talk only to the main thread

// Window is an open window.
type Window struct {
	glfw     *glfw.Window
	main     *Window   // the one that Open gave, which may be this one
	others   []*Window // of the main window
	events   []input.Event
	cursors  map[Cursor]*glfw.Cursor
	cursor   Cursor
	captured bool
	title    string
}

// Open opens the main window, of a size in points or as large as the screen allows, and makes its context current.
func Open(title string, width, height int) (*Window, error) { return open(title, width, height, true) }

// OpenHidden is like Open, for a program that only needs the context.
func OpenHidden() (*Window, error) { return open("Plinth", 16, 16, false) }

func open(title string, width, height int, visible bool) (*Window, error) {
	if err := start(); err != nil {
		return nil, err
	}
	w, err := create(title, width, height, visible, nil)
	if err != nil {
		glfw.Terminate()
		return nil, err
	}
	w.main = w
	w.glfw.MakeContextCurrent()
	w.SetVSync(true)
	w.glfw.SetSizeLimits(min(width, 640), min(height, 400), glfw.DontCare, glfw.DontCare)
	return w, nil
}

// OpenAnother opens a window whose context shares textures with the main one's, and whose Swap does not wait for the display.
func (w *Window) OpenAnother(title string, width, height int) (*Window, error) {
	other, err := create(title, width, height, true, w.main.glfw)
	if err != nil {
		return nil, err
	}
	other.main, w.main.others = w.main, append(w.main.others, other)
	other.SetVSync(false)
	return other, nil
}

func create(title string, width, height int, visible bool, share *glfw.Window) (*Window, error) {
	if width <= 0 || height <= 0 {
		return nil, fmt.Errorf("a window cannot be %d by %d points", width, height)
	}
	glfw.DefaultWindowHints()
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3, glfw.OpenGLProfile: glfw.OpenGLCoreProfile,
		glfw.OpenGLForwardCompatible: glfw.True, glfw.DepthBits: 0, glfw.StencilBits: 0, glfw.AlphaBits: 0,
	} {
		glfw.WindowHint(hint, value)
	}
	if !visible {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	glfw.WindowHintString(glfw.X11ClassName, "Plinth")
	glfw.WindowHintString(glfw.X11InstanceName, "plinth")
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		scale, _ := monitor.GetContentScale()
		if runtime.GOOS == "darwin" { // sizes there are in points already
			scale = 1
		}
		width, height = int(float32(width)*scale), int(float32(height)*scale)
		if _, _, w, h := monitor.GetWorkarea(); w > 0 && h > 0 && (width >= w || height >= h) {
			width, height = min(width, w), min(height, h)
			glfw.WindowHint(glfw.Maximized, glfw.True)
		}
	}
	w := &Window{cursors: map[Cursor]*glfw.Cursor{}, title: title}
	if err := guard(func() (err error) {
		w.glfw, err = glfw.CreateWindow(width, height, title, nil, share)
		return err
	}); err != nil || w.glfw == nil {
		return nil, fmt.Errorf("the engine needs OpenGL 3.3, which this display does not give (%w)", err)
	}
	w.listen()
	return w, nil
}

func start() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display (DISPLAY is not set); `plinth exec` works without one")
	}
	if err := guard(glfw.Init); err != nil {
		return fmt.Errorf("there is no display (%w); `plinth exec` works without one", err)
	}
	return nil
}

// guard turns into errors the failures that GLFW's binding only logs, or panics with.
func guard(call func() error) (err error) {
	var logged bytes.Buffer
	out, flags := log.Writer(), log.Flags()
	log.SetOutput(&logged)
	log.SetFlags(0)
	defer func() {
		log.SetOutput(out)
		log.SetFlags(flags)
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		} else if line, _, _ := strings.Cut(logged.String(), "\n"); err == nil && line != "" {
			err = errors.New(line)
		}
	}()
	return call()
}

// Close closes the window. The main one takes all others with it.
func (w *Window) Close() {
	if w == w.main {
		glfw.Terminate()
		return
	}
	w.main.others = slices.DeleteFunc(w.main.others, func(other *Window) bool { return other == w })
	w.glfw.Destroy()
	for _, cursor := range w.cursors {
		cursor.Destroy()
	}
}

// InContext calls run with the window's context current. At all other times the main window's is.
func (w *Window) InContext(run func()) {
	if w != w.main {
		w.glfw.MakeContextCurrent()
		defer w.main.glfw.MakeContextCurrent()
	}
	run()
}

// SetVSync says whether Swap waits for the display.
func (w *Window) SetVSync(wait bool) {
	interval := 0
	if wait {
		interval = 1
	}
	w.InContext(func() { glfw.SwapInterval(interval) })
}

// Size returns the size in pixels; it is zero while the window is minimised on some systems.
func (w *Window) Size() (width, height int) { return w.glfw.GetFramebufferSize() }

// Scale returns the system's pixels to a point.
func (w *Window) Scale() float64 {
	scale, _ := w.glfw.GetContentScale()
	return float64(scale)
}

// Swap shows what has been drawn. The window's context must be current.
func (w *Window) Swap() { w.glfw.SwapBuffers() }

// SetTitle is cheap if the title is as before.
func (w *Window) SetTitle(title string) {
	if title != w.title {
		w.title = title
		w.glfw.SetTitle(title)
	}
}

// SetIcon takes the icon in several sizes.
func (w *Window) SetIcon(sizes ...image.Image) {
	if runtime.GOOS != "darwin" { // there, only an application has one
		w.glfw.SetIcon(sizes)
	}
}

// Clipboard returns the system clipboard's text.
func (w *Window) Clipboard() string { return glfw.GetClipboardString() }

// SetClipboard puts text on the system clipboard.
func (w *Window) SetClipboard(text string) { glfw.SetClipboardString(text) }
