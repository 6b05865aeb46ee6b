// Package native shows the system's file dialogs, without holding up the caller.
package native

// #include <locale.h>
// static void decimalPoint(void) { setlocale(LC_NUMERIC, "C"); }
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"unicode"

	"github.com/sqweek/dialog"
)

func init() {
	// Importing dialog sets the locale, after which C would print and read numbers with a decimal comma in many.
	C.decimalPoint()
	// Without a desktop session GTK cannot store its dialog's size, and would say so on every change.
	if runtime.GOOS == "linux" && os.Getenv("DBUS_SESSION_BUS_ADDRESS") == "" && os.Getenv("GSETTINGS_BACKEND") == "" {
		_ = os.Setenv("GSETTINGS_BACKEND", "memory") // at worst, it does say so
	}
}

// Kind is what a dialog asks for.
type Kind uint8

// The kinds.
const (
	AssetFile Kind = iota
	Program        // any file
	Folder
	NewFolder // a name and a place
	NewFile   // the same; the dialog asks before it gives one that exists
)

// Request is a question for a dialog.
type Request struct {
	Kind       Kind
	Title      string
	Dir, Name  string // to begin with
	Extensions []string
}

// The toolkit wants all of its calls on one thread.
var thread = sync.OnceValue(func() chan<- func() {
	calls := make(chan func(), 1)
	go func() {
		runtime.LockOSThread()
		for call := range calls {
			call()
		}
	}()
	return calls
})

// Ask shows a dialog, and later calls answer on another goroutine. The path is empty if the user cancelled.
func Ask(r Request, answer func(path string, err error)) {
	thread() <- func() {
		path, err := show(r)
		if errors.Is(err, dialog.ErrCancelled) {
			err = nil
		}
		answer(path, err)
	}
}

func show(r Request) (path string, err error) {
	defer func() {
		if cause := recover(); cause != nil { // it panics where it has no display
			err = fmt.Errorf("cannot show a file dialog: %v", cause)
		}
	}()
	if info, err := os.Stat(r.Dir); err != nil || !info.IsDir() {
		home, _ := os.UserHomeDir()
		r.Dir = cmp.Or(home, string(os.PathSeparator))
	}
	configureNext(r)
	defer dismiss()
	switch r.Kind {
	case Folder:
		return dialog.Directory().Title(r.Title).SetStartDir(r.Dir).Browse()
	case NewFolder, NewFile:
		return dialog.File().Title(r.Title).SetStartDir(r.Dir).SetStartFile(r.Name).Save()
	case Program:
		return dialog.File().Title(r.Title).Load()
	default:
		return dialog.File().Title(r.Title).SetStartDir(r.Dir).Filter("Models, images and sounds", inAnyCase(r.Extensions)...).Filter("All files", "*").Load()
	}
}

// inAnyCase spells extensions as GTK's patterns, which mind letter case, must have them. The other systems' dialogs ignore it.
func inAnyCase(extensions []string) (patterns []string) {
	if runtime.GOOS != "linux" {
		return extensions
	}
	for _, extension := range extensions {
		var pattern strings.Builder
		for _, r := range extension {
			pattern.WriteString("[" + string(r) + string(unicode.ToUpper(r)) + "]")
		}
		patterns = append(patterns, pattern.String())
	}
	return patterns
}
