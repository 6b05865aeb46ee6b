package editor

import (
	"runtime/debug"
	"slices"
	"time"

	"plinth/editor/internal/shell"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/internal/logging"
	"plinth/viewport"
)

// screen draws the window, and the views' pictures in it, each only when something in it has changed.
type screen struct {
	painter *ui.Painter
	views   [shell.MaxViews]viewPicture
	stats   viewport.FrameStats
	current int  // the view that they are of
	redrawn bool // some view, in the last frame

	buffers  [2]debugdraw.Buffer // as they were last drawn
	world    *world.World        // likewise
	assets   *asset.Library      // that what is on the GPU came from
	version  int                 // of the renderer, that the keys have
	closed   int                 // scenes
	retained int                 // its version, when what it has let go of was last freed
}

// viewPicture is what one pane shows: its scene and a camera's preview, which are kept, and the marks over them.
type viewPicture struct {
	target         render.Target
	scene, preview keptPicture
	outline        outlinePicture
	corner         geom.Vec2 // of the preview
	stale          bool
}

// keptPicture is drawn only when its key changes.
type keptPicture struct {
	target render.Target
	key    pictureKey // without a World if it does not show
	stale  bool
	stats  render.Stats
}

func (k *keptPicture) follow(key pictureKey) (changed bool) {
	changed = key != k.key
	k.key, k.stale = key, k.stale || changed
	return changed
}

func (k *keptPicture) draw(r *render.Renderer) {
	if k.stale && k.key.World != nil {
		k.target.Smooth = k.key.smooth
		k.stats = r.Draw(&k.target, k.key.Picture)
	}
	k.stale = false
}

// outlinePicture is a scene's picture with the selection's silhouette, which is drawn only when either changes.
type outlinePicture struct {
	target       render.Target
	slots        []scene.Slot
	stale, shows bool
}

func (o *outlinePicture) follow(slots []scene.Slot) (changed bool) {
	changed = !slices.Equal(slots, o.slots)
	o.slots, o.stale = append(o.slots[:0], slots...), o.stale || changed
	return changed
}

// over returns the picture that the marks go on. Drawn tells that the scene's is new.
func (o *outlinePicture) over(r *render.Renderer, kept *keptPicture, drawn bool) *render.Target {
	if o.stale || drawn {
		o.stale, o.shows = false, len(o.slots) > 0 && r.Outline(&o.target, &kept.target, &kept.key.Picture, o.slots)
	}
	if o.shows {
		return &o.target
	}
	return &kept.target
}

// The views that are no viewport's.
const (
	gameViewID = -1 - iota
	previewID
)

// pictureKey is all that a picture depends on, beside the debug buffers.
type pictureKey struct {
	render.Picture
	world, motion, assets, renderer int // versions
	tint                            int // that of the selection, if it is tinted
	aimed                           int
	smooth                          bool
}

func (s *screen) close() {
	for i := range s.views {
		s.views[i].target.Close()
		s.views[i].scene.target.Close()
		s.views[i].preview.target.Close()
		s.views[i].outline.target.Close()
	}
	s.painter.Close()
}

// prepare finds what the views are to show, and whether that is new. No task of a running level may be at work.
func (s *screen) prepare(e *editor) {
	debugdraw.Global.Clear()
	doc := e.shell.Doc()
	s.redrawn = false
	if doc == nil || doc.World.Assets != s.assets {
		e.app.Renderer.Forget()
		s.assets, s.world = nil, nil
		for i := range s.views {
			s.views[i].scene.key, s.views[i].preview.key, s.views[i].stale = pictureKey{}, pictureKey{}, false
		}
	}
	if doc == nil {
		e.app.Renderer.Collect()
		s.version = e.app.Renderer.Version()
		return
	}
	s.assets, s.stats.Memory = doc.World.Assets, nil
	if s.retained != s.assets.Version() || s.world != doc.World {
		s.retained, s.world = s.assets.Version(), doc.World
		e.app.Renderer.Retain(s.assets, doc.World)
	}
	if s.closed != e.shell.Closed() {
		s.closed = e.shell.Closed()
		time.AfterFunc(100*time.Millisecond, debug.FreeOSMemory) // once this frame has let go of it too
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
	e.app.Renderer.Collect()
	s.version = e.app.Renderer.Version()
	for i := range s.views {
		var level, preview pictureKey
		var outlined []scene.Slot
		p := &s.views[i]
		if i < len(shown) {
			level, preview, p.corner = keysOf(e, shown[i])
			if !level.Game {
				outlined = shown[i].Outlined()
			}
		}
		newScene, newPreview, newOutline := p.scene.follow(level), p.preview.follow(preview), p.outline.follow(outlined)
		p.stale = i < len(shown) && (newScene || newPreview || newOutline || own || global || i == e.shell.Panes.Current() && i != s.current)
		s.redrawn = s.redrawn || p.stale
	}
	s.current = e.shell.Panes.Current()
}

// keysOf gives the preview no World unless a camera is selected.
func keysOf(e *editor, v *viewport.Viewport) (level, preview pictureKey, corner geom.Vec2) {
	w := v.Doc().World
	level = pictureKey{
		Picture: render.Picture{
			World: w, View: v.View(), ViewID: v.ID(), Shading: *v.Shading(), Background: ui.ViewColor, Game: v.ShowsGame(), Bare: true, FullDetail: v.Settings.FullDetail,
		},
		world: w.Version() + w.Variables.Version(), motion: renderable.Of(w).Motion(), assets: w.Assets.Version(), renderer: e.app.Renderer.Version(), smooth: e.shell.Smooth(),
	}
	if p := e.shell.Playing(); p != nil && level.Shading != renderable.SolidShading {
		level.Time = p.Level.Time()
	}
	view, corner, ok := v.CameraPreview()
	if ok {
		preview = level
		preview.View, preview.ViewID, preview.Shading, preview.Game = view, previewID, renderable.LitShading, true
	}
	level.aimed = e.shell.Panes.Aimed
	if !level.Game {
		level.Grid, level.Tinted, level.Cutaway = v.Settings.Editing.Grid, v.Tinted(), v.Cut()
	}
	if level.Tinted != nil {
		level.tint = v.Doc().Version()[1]
	}
	return level, preview, corner
}

// draw reports whether it has drawn anything. With always it draws the window even if nothing in it has changed.
func (s *screen) draw(e *editor, always bool) bool {
	r := e.app.Renderer
	for i := range s.views {
		p := &s.views[i]
		if !p.stale {
			continue
		}
		r.Timing = e.shell.Profiling()
		drawn := p.scene.stale
		if drawn {
			s.stats.Redraws++
		}
		p.scene.draw(r)
		r.Timing = false
		under := p.outline.over(r, &p.scene, drawn)
		p.preview.draw(r)
		r.Mark(&p.target, under, &p.scene.target, &p.scene.key.Picture)
		if p.preview.key.World != nil {
			p.target.Paste(&p.preview.target, p.corner)
		}
		if last := &p.scene.stats; i == e.shell.Panes.Current() {
			s.stats.DrawCalls, s.stats.Objects, s.stats.Triangles = last.DrawCalls, last.Objects, last.Triangles
			s.stats.GPU, s.stats.GPUBytes = r.GPUTime(), r.Counts().MeshBytes+r.Counts().TextureBytes
		}
	}
	s.stats.Pending = r.Pending()
	if r.Version() != s.version { // something has come meanwhile
		s.stats.Pending++
		e.shell.WakeAt(e.shell.Now())
	}
	e.shell.Report(r.TakeFailure())
	return s.painter.Paint(e.shell.UI, s.redrawn, always)
}
