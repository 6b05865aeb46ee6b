// Package plugins links in the editor's half of each built-in plugin: its commands and its checks.
package plugins

import (
	_ "plinth/editor/plugins/internal/animation" // registers itself
	_ "plinth/editor/plugins/internal/blockout"  // likewise
	_ "plinth/editor/plugins/internal/blockout/quake"
	_ "plinth/editor/plugins/internal/physics"
	_ "plinth/editor/plugins/internal/script"
	_ "plinth/editor/plugins/internal/sound"   // likewise
	_ "plinth/editor/plugins/internal/sprite"  // likewise
	_ "plinth/editor/plugins/internal/terrain" // likewise
	_ "plinth/editor/plugins/internal/tilemap" // likewise
	_ "plinth/editor/plugins/internal/tilemap/ldtk"
	_ "plinth/editor/plugins/internal/tilemap/tiled"
	_ "plinth/editor/plugins/internal/walker" // likewise
	_ "plinth/engine/plugins"                 // and the engine's halves
)
