package project_test

import _ "plinth/engine/plugins" // the tests use their components
