package merge

import _ "plinth/engine/plugins" // the tests use their components
