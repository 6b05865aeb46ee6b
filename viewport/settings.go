package viewport

import (
	"plinth/engine/renderable"
	"plinth/engine/world"
	"plinth/project/edit"
)

// Settings is what the user has chosen for all views, of all scenes.
type Settings struct {
	Editing Editing
	Overlay Overlay
	Surveys Surveys
	// FullDetail turns the renderer's shortcuts off, for a picture to compare with. It is not remembered.
	FullDetail bool
}

// Surveys says what is shown of how a level plays.
type Surveys struct {
	Navigation, Reach bool
	Routes            bool   // of all playtests, as a heat map
	Route             string // the playtest whose route shows, or empty
}

// Gizmo is what a drag in the viewport does to the selection.
type Gizmo string

// The gizmos.
const (
	SelectTool Gizmo = "select"
	MoveTool   Gizmo = "move"
	RotateTool Gizmo = "rotate"
	ScaleTool  Gizmo = "scale"
	RectTool   Gizmo = "rect" // in a 2D scene
)

// Editing sets up the gizmos, snapping and the preview.
type Editing struct {
	Tool   Gizmo `json:"tool"`
	Tool2D Gizmo `json:"-"`
	Local  bool  `json:"local"`  // the gizmo has the active item's axes, not the world's
	Center bool  `json:"center"` // it stands in the middle of the selection, not on the active item's pivot
	Snap   bool  `json:"snap"`
	// Freehand turns snapping off for grey-boxing too, which otherwise snaps whatever Snap says.
	Freehand bool    `json:"freehand,omitempty"`
	Grid     float64 `json:"grid"`  // metres
	Angle    float64 `json:"angle"` // degrees
	SnapTo   SnapTo  `json:"snapTo,omitempty"`

	Preview edit.PreviewMode `json:"preview,omitempty"`
}

// Snaps reports whether drags snap, of grey boxes or of anything else.
func (e *Editing) Snaps(gridded bool) bool { return e.Snap || gridded && !e.Freehand }

// SnapTo is what a move is drawn to. Empty is the grid alone.
type SnapTo string

// The things to snap to.
const (
	SnapToGrid     SnapTo = "grid"
	SnapToVertices SnapTo = "vertices"
	SnapToSurfaces SnapTo = "surfaces"
	SnapToNormals  SnapTo = "normals" // surfaces, on which it also stands upright
	SnapToBoxes    SnapTo = "boxes"
	SnapToPixels   SnapTo = "pixels" // of a 2D scene, where it does not snap to the grid
)

// SnapTos lists them in the order of their menu.
func SnapTos() []SnapTo {
	return []SnapTo{SnapToGrid, SnapToVertices, SnapToSurfaces, SnapToNormals, SnapToBoxes, SnapToPixels}
}

// Overlay switches the debug overlay and its layers.
type Overlay struct {
	Shown     bool `json:"shown"`
	Bounds    bool `json:"bounds"`
	Axes      bool `json:"axes"`
	Names     bool `json:"names"`
	Lights    bool `json:"lights"`
	Cameras   bool `json:"cameras"`
	Skeletons bool `json:"skeletons"`
	Physics   bool `json:"physics"`
	Time      bool `json:"time"`
	Counts    bool `json:"counts"`
}

// DefaultSettings returns those of a new user.
func DefaultSettings() Settings {
	return Settings{
		Editing: Editing{Tool: MoveTool, Tool2D: RectTool, Grid: 1, Angle: 15},
		Overlay: Overlay{Bounds: true, Names: true, Lights: true, Cameras: true, Physics: true, Time: true, Counts: true},
	}
}

// Shadings is how one view is shaded, through the editor's camera and the game's, in 3D and in 2D scenes.
type Shadings struct {
	Editor, Game     renderable.Shading // if Game is empty, it is as Editor
	Editor2D, Game2D renderable.Shading
}

// DefaultShadings is lit, but for editing in 3D.
func DefaultShadings() Shadings {
	return Shadings{renderable.SolidShading, renderable.LitShading, renderable.LitShading, renderable.LitShading}
}

// For returns the setting that holds in a world, which the caller may change.
func (s *Shadings) For(w *world.World, game bool) *renderable.Shading {
	switch {
	case w.Is2D() && game:
		return &s.Game2D
	case w.Is2D():
		return &s.Editor2D
	case game && s.Game != "":
		return &s.Game
	default:
		return &s.Editor
	}
}
