package source

import (
	"errors"
	"fmt"
)

// ErrPanic marks damage that no check found before a decoder stumbled on it.
var ErrPanic = errors.New("the file is damaged")

// Recover, when deferred, turns a decoder's panic into an error. Assets are read on many goroutines, not all of which
// would survive one. It is no help against a huge allocation or an endless loop, so those need checks.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w (%v); save it again", ErrPanic, cause)
	}
}
