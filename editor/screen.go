package editor

import (
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/logging"
	"plinth/engine/render"
	"plinth/viewport"
)

// screen draws the window, and the viewport's picture in it, each only when something in it has changed.
type screen struct {
	painter *ui.Painter
	target  render.Target
	stats   viewport.FrameStats
	redrawn bool // the viewport, in the last frame

	picture pictureKey
	buffers [2]debugdraw.Buffer // as they were last drawn
	assets  *asset.Library      // that what is on the GPU came from
}

// pictureKey is all that a picture depends on, beside the debug buffers.
type pictureKey struct {
	render.Picture
	version [2]int
	smooth  bool
}

func (s *screen) close() {
	s.target.Close()
	s.painter.Close()
}

// prepare finds what the viewport is to show, and whether that is new. No task of a running level may be at work.
func (s *screen) prepare(e *editor) {
	debugdraw.Global.Clear()
	doc, v := e.shell.Doc(), e.shell.Viewport()
	if s.redrawn = false; doc == nil || doc.World.Assets != s.assets {
		e.app.Renderer.Forget()
		s.assets, s.picture = nil, pictureKey{}
	}
	if doc == nil {
		return
	}
	s.assets, s.stats.Memory = doc.World.Assets, nil
	if p := e.shell.Playing(); p != nil {
		s.stats.Memory = new(p.Level.Memory())
	}
	picture := render.Picture{World: doc.World, View: v.View(), ViewID: viewport.ID, Background: ui.ViewColor, Game: v.ShowsGame()}
	e.shell.Report(logging.Catch(func() error { // components draw themselves here
		if picture.Game {
			v.DrawOverlay(debugdraw.Global, s.stats)
		} else {
			v.Draw(debugdraw.Global, s.stats)
			picture.Grid, picture.Tinted = doc.World.System.UI.Grid, v.Tinted()
		}
		return nil
	}))
	key := pictureKey{picture, doc.Version(), e.shell.Smooth()}
	own, global := s.buffers[0].Follow(&doc.World.Debug), s.buffers[1].Follow(debugdraw.Global)
	s.picture, s.redrawn = key, key != s.picture || own || global
}

// draw reports whether it has drawn anything. With whole it draws all of the window.
func (s *screen) draw(e *editor, whole bool) bool {
	if r := e.app.Renderer; s.redrawn {
		s.target.Smooth, r.Timing = s.picture.smooth, e.shell.Profiling()
		drawn := r.Draw(&s.target, s.picture.Picture)
		s.stats.DrawCalls, s.stats.Objects, s.stats.Triangles = drawn.DrawCalls, drawn.Objects, drawn.Triangles
		s.stats.GPU, s.stats.GPUBytes = r.GPUTime(), r.Counts().MeshBytes+r.Counts().TextureBytes
	}
	return s.painter.Paint(e.shell.UI, s.redrawn, whole)
}
