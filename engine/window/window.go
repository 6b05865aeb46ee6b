// Package window opens a window with an OpenGL 3.3 context, and reports what
// the user does in it. It is the only importer of GLFW. All but Wake must be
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
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"plinth/engine/input"
)

func init() { runtime.LockOSThread() } // window systems talk only to the main thread

// Window is the open window.
type Window struct {
	glfw     *glfw.Window
	events   []input.Event
	cursors  map[Cursor]*glfw.Cursor
	cursor   Cursor
	captured bool
	title    string
}

// Open opens a window of a size in points, or as large as the screen allows, and makes its context current.
func Open(title string, width, height int) (*Window, error) {
	if err := start(); err != nil {
		return nil, err
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3, glfw.OpenGLProfile: glfw.OpenGLCoreProfile,
		glfw.OpenGLForwardCompatible: glfw.True, glfw.DepthBits: 0, glfw.StencilBits: 0, glfw.AlphaBits: 0,
	} {
		glfw.WindowHint(hint, value)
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
		w.glfw, err = glfw.CreateWindow(width, height, title, nil, nil)
		return err
	}); err != nil || w.glfw == nil {
		glfw.Terminate()
		return nil, fmt.Errorf("the editor needs OpenGL 3.3, which this display does not give (%w)", err)
	}
	w.glfw.MakeContextCurrent()
	glfw.SwapInterval(1)
	w.glfw.SetSizeLimits(640, 400, glfw.DontCare, glfw.DontCare)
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

// Close closes the window.
func (w *Window) Close() { glfw.Terminate() }

// Size returns the size in pixels; it is zero while the window is minimised on some systems.
func (w *Window) Size() (width, height int) { return w.glfw.GetFramebufferSize() }

// Scale returns the system's pixels to a point.
func (w *Window) Scale() float64 {
	scale, _ := w.glfw.GetContentScale()
	return float64(scale)
}

// Swap shows what has been drawn.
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
