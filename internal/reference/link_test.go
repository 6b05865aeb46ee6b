package reference_test

import _ "plinth/engine/plugins" // the tests use their components
