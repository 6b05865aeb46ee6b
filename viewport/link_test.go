package viewport

import _ "plinth/engine/plugins" // the tests use their components
