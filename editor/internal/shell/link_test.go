package shell

import _ "plinth/editor/plugins" // as the editor has them
