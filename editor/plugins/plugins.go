// Package plugins links in the editor's half of each built-in plugin: its commands and its checks.
package plugins

import (
	_ "plinth/editor/plugins/animation" // registers itself
	_ "plinth/editor/plugins/blockout"  // likewise
	_ "plinth/editor/plugins/physics"
	_ "plinth/editor/plugins/sound"   // likewise
	_ "plinth/editor/plugins/sprite"  // likewise
	_ "plinth/editor/plugins/terrain" // likewise
	_ "plinth/editor/plugins/tilemap" // likewise
	_ "plinth/editor/plugins/trigger" // likewise
	_ "plinth/editor/plugins/walker"  // likewise
)
