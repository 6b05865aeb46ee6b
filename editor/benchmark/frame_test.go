//go:build cgo

package benchmark

import (
	"testing"
	"time"

	"plinth/editor/internal/native"
	"plinth/editor/internal/settings"
	"plinth/editor/internal/shell"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/internal/console"
	"plinth/viewport"
)

// noWindow is a platform of 1600 by 900 that draws nothing.
type noWindow struct{}

func (noWindow) Clipboard() string                       { return "" }
func (noWindow) SetClipboard(string)                     {}
func (noWindow) Present() (stats viewport.FrameStats)    { return stats }
func (noWindow) Pump()                                   { time.Sleep(time.Millisecond) }
func (noWindow) Wake()                                   {}
func (noWindow) Screenshot(string, bool) error           { return nil }
func (noWindow) Ask(native.Request, func(string, error)) {}
func (noWindow) Software() bool                          { return true }

func (noWindow) Display() (geom.Vec2, float64, time.Time) { return geom.Vec2{1600, 900}, 1, time.Now() }

// BenchmarkInterface is all of a frame but the drawing, with the tree fully
// expanded and scrolled to its middle: after the camera has moved, and after an edit of the tree.
func BenchmarkInterface(b *testing.B) {
	for _, o := range []operation{
		{name: "camera", timed: "camera 0 2 0 5 2 5 100"},
		{name: "everything", setup: "selectall", timed: "camera 0 2 0 5 2 5 100"},
		{name: "edit", timed: "duplicate", after: "undo"},
	} {
		b.Run(o.name, func(b *testing.B) {
			each(b, []int{1000, 100_000}, func(b *testing.B, l level) {
				prefs, _ := settings.Load("") // the defaults
				s := shell.New(noWindow{}, prefs, new(console.Scrollback), quiet)
				defer s.Close()
				check(b, s.OpenProject(l.dir(b), "level", false))
				c := typist{s.Session, b}
				frame := func(line string) {
					c.run(line)
					s.RunFrames()
					s.Viewport().Draw(debugdraw.Global, viewport.FrameStats{})
					debugdraw.Global.Clear()
				}
				frame("expand; select " + l.middle())
				frame(o.setup)
				b.ReportAllocs()
				for b.Loop() {
					frame(o.timed)
					if o.after != "" {
						frame(o.after)
					}
				}
			})
		})
	}
}
