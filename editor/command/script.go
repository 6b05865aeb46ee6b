package command

import (
	"io"

	"plinth/internal/console"
)

// RunScript runs a script up to its end, its first failing command or a quit.
func (s *Session) RunScript(script io.Reader) error {
	for line, err := range console.Lines(script) {
		if err == nil {
			err = s.Run(line.Text)
		}
		if err != nil {
			return line.Fail(err)
		}
		if s.Quitting {
			break
		}
	}
	return nil
}

// Quote returns text as one word of a command line.
func Quote(text string) string { return console.Quote(text) }
