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

// draw reports whether it has drawn anything. With whole it draws all of the window.
func (s *screen) draw(e *editor, whole bool) bool {
	s.redrawn = s.drawViewport(e)
	return s.painter.Paint(e.shell.UI, s.redrawn, whole)
}

func (s *screen) drawViewport(e *editor) bool {
	defer debugdraw.Global.Clear()
	doc, v := e.shell.Doc(), e.shell.Viewport()
	if doc == nil || doc.World.Assets != s.assets {
		e.app.Renderer.Forget()
		s.assets, s.picture = nil, pictureKey{}
	}
	if doc == nil {
		return false
	}
	s.assets = doc.World.Assets
	e.shell.Report(logging.Catch(func() error { // components draw themselves here
		v.Draw(debugdraw.Global, s.stats)
		return nil
	}))
	key := pictureKey{render.Picture{
		World: doc.World, View: v.View(), ViewID: viewport.ID, Background: ui.ViewColor, Grid: doc.World.System.UI.Grid, Tinted: v.Tinted(),
	}, doc.Version(), e.shell.Smooth()}
	own, global := s.buffers[0].Follow(&doc.World.Debug), s.buffers[1].Follow(debugdraw.Global)
	if key == s.picture && !own && !global {
		return false
	}
	s.picture, s.target.Smooth = key, key.smooth
	drawn := e.app.Renderer.Draw(&s.target, key.Picture)
	s.stats.DrawCalls, s.stats.Objects, s.stats.Triangles = drawn.DrawCalls, drawn.Objects, drawn.Triangles
	return true
}
