package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Views is any number of views of one document, and what they share: the selection, the tool in hand and the working plane.
type Views struct {
	Settings *Settings
	// Plane is a point of the working plane, on which things go where there is no geometry.
	Plane geom.Vec3
	// Cutaway is this user's alone. It holds in all views of a 3D scene but the game's.
	Cutaway renderable.Cutaway

	doc       *edit.Document
	all       []*Viewport
	withMouse *Viewport // that was last updated, or nil
	selection selectionCache
	tool      Tool // or nil
	toolName  string
	placing   *edit.Gesture
	painted   paintTarget
	heat      heatMap
}

// NewViews returns the views of a document, of which there is none yet.
func NewViews(doc *edit.Document, settings *Settings) *Views {
	return &Views{Settings: settings, doc: doc, selection: selectionCache{doc: doc}}
}

// New returns the one view of a document, with the default settings.
func New(doc *edit.Document, size geom.Vec2, scale float64) *Viewport {
	return NewViews(doc, new(DefaultSettings())).Add(size, scale, new(DefaultShadings()))
}

// Add adds a view whose camera is at the bookmark 1, or else has all of the document in view.
func (s *Views) Add(size geom.Vec2, scale float64, shadings *Shadings) *Viewport {
	v := &Viewport{Views: s, Camera: newCamera(), Size: size, Scale: scale, id: len(s.all) + 1, shadings: shadings, speed: 6}
	s.all = append(s.all, v)
	if first := CameraAt(edit.Bookmarks(s.doc)["1"]); first.Valid() {
		v.Camera = first
	} else if extent := renderable.Of(s.doc.World).Extent(); !extent.Empty() && extent.Size().Len() > 4 {
		v.frame(extent)
	} else if !extent.Empty() {
		v.Camera.Pivot = extent.Center()
	}
	if !v.Camera.Valid() {
		v.Camera = newCamera()
	}
	return v
}

// All lists the views in the order in which they were added. The caller must not change the list.
func (s *Views) All() []*Viewport { return s.all }

// For returns views of another document that look the same way.
func (s *Views) For(doc *edit.Document) *Views {
	other := NewViews(doc, s.Settings)
	other.Plane, other.Cutaway = s.Plane, s.Cutaway
	for _, v := range s.all {
		other.all = append(other.all, &Viewport{Views: other, Camera: v.Camera, Size: v.Size, Scale: v.Scale, id: v.id, shadings: v.shadings, speed: v.speed})
	}
	return other
}

// Doc returns the document that they show.
func (s *Views) Doc() *edit.Document { return s.doc }

// SelectionBounds returns the box in the world round what is selected, with its descendants.
func (s *Views) SelectionBounds() geom.Box { return s.selection.worldBounds() }

// Tinted returns the entities that the renderer should tint as selected, or nil.
func (s *Views) Tinted() *scene.Set { return s.selection.tinted() }

// Outlined returns the entities that the renderer should draw a silhouette round. The caller must not change them.
func (s *Views) Outlined() []scene.Slot {
	if s.Is2D() || s.Tinted() != nil || s.tool != nil && s.doc.Dragging() { // which would draw a terrain twice for each dab
		return nil
	}
	if _, editing := selectedSurface(s.doc); editing { // its edges show
		return nil
	}
	return s.selection.subtree()
}

// Draw fills the scene's debug buffer, and adds to global the marks, the overlay and the gizmo of each view that is shown.
// A view through the game's camera has only the overlay.
func (s *Views) Draw(global *debugdraw.Buffer, last FrameStats, shown ...*Viewport) {
	shapes := global // in a running level the scene's buffer is the systems', and other windows show it
	if s.doc.Source() == s.doc {
		shapes = &s.doc.World.Debug
		shapes.Clear()
	}
	for _, v := range shown {
		global.ForView(v.id, func() {
			shapes.ForView(v.id, func() { v.draw(global, shapes, last) })
		})
	}
}

// Cancel ends a drag without effect, and reports whether there was one.
func (s *Views) Cancel() bool {
	dragging := s.tool != nil && s.tool.Cancel()
	for _, v := range s.all {
		dragging = dragging || v.drag != nil
		v.drag = nil
	}
	return s.doc.CancelGesture() || dragging
}

// Working reports whether the tool in hand needs frames even without input.
func (s *Views) Working() bool {
	timed, ok := s.tool.(Timed)
	return ok && timed.Working()
}

// SetTool puts a tool in hand, in place of the one before.
func (s *Views) SetTool(name string, t Tool) {
	s.ClearTool()
	s.tool, s.toolName = t, name
}

// ClearTool goes back to selecting and the gizmo.
func (s *Views) ClearTool() {
	if s.tool != nil {
		s.Cancel()
	}
	s.tool, s.toolName = nil, ""
}

// Tool returns the tool in hand and its name, or nil and "".
func (s *Views) Tool() (Tool, string) { return s.tool, s.toolName }

// Escape cancels what the tool has begun, or else puts it down. It is false if there is no tool.
func (s *Views) Escape() bool {
	if s.tool == nil {
		return false
	}
	if !s.Cancel() {
		s.ClearTool()
	}
	return true
}

// Is2D reports whether they show a 2D scene. Then each looks at the XY plane, whichever way its Camera is turned.
func (s *Views) Is2D() bool { return s.doc.World.Is2D() }

// GizmoTool returns the setting for the kind of scene that they show, which the caller may change.
func (s *Views) GizmoTool() *Gizmo {
	if s.Is2D() {
		return &s.Settings.Editing.Tool2D
	}
	return &s.Settings.Editing.Tool
}
