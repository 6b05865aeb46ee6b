package editor

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"sync"
	"time"

	"plinth/editor/internal/native"
	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/render"
	"plinth/engine/window"
	"plinth/icons"
	"plinth/viewport"
)

// platform is the real window, as the shell sees it.
type platform struct{ *editor }

func (p platform) Clipboard() string        { return p.app.Window.Clipboard() }
func (p platform) SetClipboard(text string) { p.app.Window.SetClipboard(text) }
func (p platform) Wake()                    { p.waker.wake() }
func (p platform) Pump()                    { p.pump(80 * time.Millisecond) }
func (p platform) Software() bool           { return p.app.Renderer.Software() }

func (p platform) Ask(r native.Request, answer func(string, error)) { native.Ask(r, answer) }

func (p platform) Display() (geom.Vec2, float64, time.Time) {
	width, height := p.app.Window.Size()
	return geom.Vec2{float64(max(width, 320)), float64(max(height, 240))}, p.app.Window.Scale(), time.Now()
}

func (p platform) Present() viewport.FrameStats {
	p.show(time.Now(), true, nil)
	p.app.Renderer.Finish()
	return p.screen.stats
}

func (p platform) Screenshot(file string, wholeWindow bool) error {
	p.shell.RunFrames()
	for ; ; time.Sleep(5 * time.Millisecond) { // until it is as sharp as it will be
		p.screen.prepare(p.editor)
		p.screen.draw(p.editor, true)
		if p.screen.stats.Pending == 0 {
			break
		}
	}
	var picture *image.NRGBA
	if wholeWindow {
		picture = render.WindowImage(p.app.Window.Size())
	} else {
		picture = p.screen.views[p.shell.Panes.Current()].target.Image()
	}
	p.app.Window.Swap()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(file, encoded.Bytes(), 0o666)
}

// waker lets other goroutines wake the window, and does nothing once that has closed.
type waker struct {
	mu     sync.Mutex
	window *window.Window
}

func (w *waker) wake() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.window != nil {
		w.window.Wake()
	}
}

func (w *waker) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.window = nil
}

func windowIcon(size int) image.Image {
	icon, c := image.NewNRGBA(image.Rect(0, 0, size, size)), ui.AccentColor
	draw.DrawMask(icon, icon.Rect, image.NewUniform(color.NRGBA{c[0], c[1], c[2], 255}), image.Point{}, icons.Mask("plinth", size), image.Point{}, draw.Src)
	return icon
}
