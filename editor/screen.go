package editor

import (
	"plinth/editor/internal/shell"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/engine/world"
	"plinth/internal/logging"
	"plinth/viewport"
)

// screen draws the window, and the views' pictures in it, each only when something in it has changed.
type screen struct {
	painter *ui.Painter
	views   [shell.MaxViews]viewPicture
	stats   viewport.FrameStats
	redrawn bool // some view, in the last frame

	buffers  [2]debugdraw.Buffer // as they were last drawn
	world    *world.World        // likewise
	assets   *asset.Library      // that what is on the GPU came from
	retained int                 // its version, when what it has let go of was last freed
}

// viewPicture is what one pane shows.
type viewPicture struct {
	target render.Target
	key    pictureKey
	stale  bool
}

// The views that are no viewport's.
const (
	gameViewID = -1 - iota
	previewID
)

// pictureKey is all that a picture depends on, beside the debug buffers.
type pictureKey struct {
	render.Picture
	preview render.Layer // of the selected camera; without a World if there is none
	version [2]int
	motion  int
	assets  int
	smooth  bool
}

func (s *screen) close() {
	for i := range s.views {
		s.views[i].target.Close()
	}
	s.painter.Close()
}

// outdate makes the next frame draw every view.
func (s *screen) outdate() {
	for i := range s.views {
		s.views[i].key, s.views[i].stale = pictureKey{}, false
	}
}

// prepare finds what the views are to show, and whether that is new. No task of a running level may be at work.
func (s *screen) prepare(e *editor) {
	debugdraw.Global.Clear()
	doc := e.shell.Doc()
	s.redrawn = false
	if doc == nil || doc.World.Assets != s.assets {
		e.app.Renderer.Forget()
		s.assets, s.world = nil, nil
		s.outdate()
	}
	if doc == nil {
		return
	}
	s.assets, s.stats.Memory = doc.World.Assets, nil
	if s.retained != s.assets.Version() || s.world != doc.World {
		s.retained, s.world = s.assets.Version(), doc.World
		e.app.Renderer.Retain(s.assets)
	}
	if e.app.Renderer.Compile(s.assets) { // the inspector and Problems show what it has found
		e.shell.WakeAt(e.shell.Now())
	}
	if p := e.shell.Playing(); p != nil {
		s.stats.Memory = new(p.Level.Memory())
	}
	shown := e.shell.Viewports()
	e.shell.Report(logging.Catch(func() error { // components draw themselves here
		shown[0].Draw(debugdraw.Global, s.stats, shown...)
		return nil
	}))
	own, global := s.buffers[0].Follow(&doc.World.Debug), s.buffers[1].Follow(debugdraw.Global)
	for i := range s.views {
		p, key := &s.views[i], pictureKey{}
		if i < len(shown) {
			key = keyOf(e.shell, shown[i])
		}
		p.key, p.stale = key, i < len(shown) && (key != p.key || own || global)
		s.redrawn = s.redrawn || p.stale
	}
}

func keyOf(sh *shell.Shell, v *viewport.Viewport) pictureKey {
	w := v.Doc().World
	picture := render.Picture{World: w, View: v.View(), ViewID: v.ID(), Shading: *v.Shading(), Background: ui.ViewColor, Game: v.ShowsGame()}
	if p := sh.Playing(); p != nil && picture.Shading != renderable.SolidShading {
		picture.Time = p.Level.Time()
	}
	if !picture.Game {
		picture.Grid, picture.Tinted = v.Settings.Editing.Grid, v.Tinted()
	}
	key := pictureKey{Picture: picture, version: v.Doc().Version(), motion: renderable.Of(w).Motion(), assets: w.Assets.Version(), smooth: sh.Smooth()}
	if view, corner, ok := v.CameraPreview(); ok {
		key.preview = render.Layer{Corner: corner, Picture: render.Picture{
			World: w, View: view, ViewID: previewID, Shading: renderable.LitShading, Time: picture.Time, Background: ui.ViewColor, Game: true, Bare: true,
		}}
	}
	return key
}

// draw reports whether it has drawn anything. With always it draws the window even if nothing in it has changed.
func (s *screen) draw(e *editor, always bool) bool {
	r := e.app.Renderer
	for i := range s.views {
		p := &s.views[i]
		if !p.stale {
			continue
		}
		p.target.Smooth, r.Timing = p.key.smooth, e.shell.Profiling()
		layers := []render.Layer{{Picture: p.key.Picture}}
		if p.key.preview.World != nil {
			layers = append(layers, p.key.preview)
		}
		drawn := r.Compose(&p.target, p.key.View.Size, p.key.View.Scale, layers, nil)
		if i == e.shell.Panes.Current() {
			s.stats.DrawCalls, s.stats.Objects, s.stats.Triangles = drawn.DrawCalls, drawn.Objects, drawn.Triangles
			s.stats.GPU, s.stats.GPUBytes = r.GPUTime(), r.Counts().MeshBytes+r.Counts().TextureBytes
		}
	}
	e.shell.Report(r.TakeFailure())
	return s.painter.Paint(e.shell.UI, always || s.redrawn)
}
