package content_test

import (
	_ "plinth/engine/audio"   // its decoders are tested here
	_ "plinth/engine/plugins" // as are their components
)
