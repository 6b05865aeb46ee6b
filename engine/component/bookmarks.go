package component

import (
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Bookmarks is the views of a scene that the editor's camera can go back to.
type Bookmarks struct {
	Views map[string]Bookmark `help:"By name. Those named 1 to 9 have keys."`
}

// Bookmark is one view.
type Bookmark struct {
	Pivot    geom.Vec3 `unit:"m" help:"What the camera looks at, and orbits."`
	Yaw      float64   `range:"-360,360" unit:"°" help:"About Y."`
	Pitch    float64   `range:"-90,90" unit:"°" help:"Below 0 it looks down."`
	Distance float64   `range:"0," unit:"m" help:"From the pivot."`
	Ortho    bool      `help:"The view is orthographic."`
}

// BookmarksType is the schema of [Bookmarks].
var BookmarksType = schema.Register(Bookmarks{}, schema.Info{Help: "Views that the editor's camera can go back to.", Icon: "pin", Setting: true})
