package world

// System is the System Entity, scene.SystemID. Every World has it and no Scene
// does, so it cannot be moved, deleted or saved.
type System struct {
	UI    UI
	Debug Debug
}

// Tool is what a drag in the viewport does to the selection.
type Tool string

// The tools.
const (
	SelectTool Tool = "select"
	MoveTool   Tool = "move"
	RotateTool Tool = "rotate"
	ScaleTool  Tool = "scale"
	RectTool   Tool = "rect" // in a 2D scene
)

// UI is the System Entity's component that sets up the gizmos and the view.
type UI struct {
	Tool   Tool    `json:"tool"`
	Tool2D Tool    `json:"-"`
	Local  bool    `json:"local"`  // the gizmo has the active item's axes, not the world's
	Center bool    `json:"center"` // it stands in the middle of the selection, not on the active item's pivot
	Snap   bool    `json:"snap"`
	Grid   float64 `json:"grid"`  // metres
	Angle  float64 `json:"angle"` // degrees
	SnapTo SnapTo  `json:"snapTo,omitempty"`

	Preview     Preview `json:"preview,omitempty"`
	Shading     Shading `json:"shading"`
	GameShading Shading `json:"-"` // through the game's camera; if empty, as Shading
	// In a 2D scene these take their place.
	Shading2D, GameShading2D Shading `json:"-"`
}

// Preview is what is shown in motion while no level runs.
type Preview string

// The previews. An Animator that has been started runs with any.
const (
	PreviewSelection Preview = "" // its particles
	PreviewAll       Preview = "all"
	PreviewNothing   Preview = "off"
)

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

// Shading returns the setting that holds for the game's camera, or for the editor's.
func (w *World) Shading(game bool) *Shading {
	switch ui := &w.System.UI; {
	case w.Is2D() && game:
		return &ui.GameShading2D
	case w.Is2D():
		return &ui.Shading2D
	case game && ui.GameShading != "":
		return &ui.GameShading
	default:
		return &ui.Shading
	}
}

// Debug is the System Entity's component that switches the debug overlay and its layers.
type Debug struct {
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

func newSystem() System {
	return System{
		UI:    UI{Tool: MoveTool, Shading: SolidShading, GameShading: LitShading, Tool2D: RectTool, Shading2D: LitShading, GameShading2D: LitShading, Grid: 1, Angle: 15},
		Debug: Debug{Bounds: true, Names: true, Lights: true, Cameras: true, Physics: true, Time: true, Counts: true},
	}
}
