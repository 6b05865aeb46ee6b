package editor

import (
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/logging"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/engine/world"
	"plinth/viewport"
)

// screen draws the window, and the viewport's picture in it, each only when something in it has changed.
type screen struct {
	painter *ui.Painter
	target  render.Target
	stats   viewport.FrameStats
	redrawn bool // the viewport, in the last frame

	picture  pictureKey
	buffers  [2]debugdraw.Buffer // as they were last drawn
	assets   *asset.Library      // that what is on the GPU came from
	retained int                 // its version, when what it has let go of was last freed
}

// The views beside the viewport's own.
const (
	gameViewID = viewport.ID + 1 + iota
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
	if s.assets, s.stats.Memory = doc.World.Assets, nil; s.retained != s.assets.Version() || s.picture.World != doc.World {
		s.retained = s.assets.Version()
		e.app.Renderer.Retain(s.assets)
	}
	if e.app.Renderer.Compile(s.assets) { // the inspector and Problems show what it has found
		e.shell.WakeAt(e.shell.Now())
	}
	picture := render.Picture{World: doc.World, View: v.View(), ViewID: viewport.ID, Shading: *v.Shading(), Background: ui.ViewColor, Game: v.ShowsGame()}
	if p := e.shell.Playing(); p != nil {
		if s.stats.Memory = new(p.Level.Memory()); picture.Shading != world.SolidShading {
			picture.Time = p.Level.Time()
		}
	}
	e.shell.Report(logging.Catch(func() error { // components draw themselves here
		if picture.Game {
			v.DrawOverlay(debugdraw.Global, s.stats)
		} else {
			v.Draw(debugdraw.Global, s.stats)
			picture.Grid, picture.Tinted = doc.World.System.UI.Grid, v.Tinted()
		}
		return nil
	}))
	key := pictureKey{Picture: picture, version: doc.Version(), motion: renderable.Of(doc.World).Motion(), assets: s.assets.Version(), smooth: e.shell.Smooth()}
	if view, corner, ok := v.CameraPreview(); ok {
		key.preview = render.Layer{Corner: corner, Picture: render.Picture{
			World: doc.World, View: view, ViewID: previewID, Shading: world.LitShading, Time: picture.Time, Background: ui.ViewColor, Game: true, Bare: true,
		}}
	}
	own, global := s.buffers[0].Follow(&doc.World.Debug), s.buffers[1].Follow(debugdraw.Global)
	s.picture, s.redrawn = key, key != s.picture || own || global
}

// draw reports whether it has drawn anything. With whole it draws all of the window.
func (s *screen) draw(e *editor, whole bool) bool {
	if r := e.app.Renderer; s.redrawn {
		s.target.Smooth, r.Timing = s.picture.smooth, e.shell.Profiling()
		layers := []render.Layer{{Picture: s.picture.Picture}}
		if s.picture.preview.World != nil {
			layers = append(layers, s.picture.preview)
		}
		drawn := r.Compose(&s.target, s.picture.View.Size, s.picture.View.Scale, layers, nil)
		s.stats.DrawCalls, s.stats.Objects, s.stats.Triangles = drawn.DrawCalls, drawn.Objects, drawn.Triangles
		s.stats.GPU, s.stats.GPUBytes = r.GPUTime(), r.Counts().MeshBytes+r.Counts().TextureBytes
	}
	return s.painter.Paint(e.shell.UI, s.redrawn, whole)
}
