// Command distfiles makes the files that go into a package beside the program. scripts/dist.sh runs it.
//
//	distfiles licences FILE        the licences of all that is linked, on any system
//	distfiles icons DIR            the icon, as DIR/SIZExSIZE/apps/plinth.png
//	distfiles ico FILE             the icon, for Windows
package main

import (
	"errors"
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "distfiles:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "licences":
		text, err := licences()
		if err != nil {
			return err
		}
		return os.WriteFile(args[1], []byte(text), 0o666)
	case len(args) == 2 && args[0] == "icons":
		return writeIcons(args[1])
	case len(args) == 2 && args[0] == "ico":
		return os.WriteFile(args[1], ico(), 0o666)
	}
	return errors.New("expected `licences FILE`, `icons DIR` or `ico FILE`")
}
