//go:build unix

package dropdown

import (
	"os/signal"
	"syscall"
)

// allowBackground makes reading the terminal fail in a background job, where it would otherwise stop the game.
func allowBackground() { signal.Ignore(syscall.SIGTTIN) }
