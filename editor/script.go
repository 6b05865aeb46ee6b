package editor

import (
	"io"
	"os"

	"plinth/editor/internal/shell"
	"plinth/internal/console"
)

// script feeds a window commands from a file or a pipe. The zero script has none.
type script struct {
	lines chan scriptLine
	line  console.Line // with what is left of its text
}

type scriptLine struct {
	console.Line
	err error
}

func startScript(source io.Reader, wake func()) *script {
	s := &script{lines: make(chan scriptLine, 64)}
	if source != nil {
		go func() {
			for line, err := range console.Lines(source) {
				s.lines <- scriptLine{line, err}
				wake()
			}
		}()
	}
	return s
}

// ready reports whether step has something to do.
func (s *script) ready() bool { return s.line.Text != "" || len(s.lines) > 0 }

// step runs one command, if one has arrived. Its answers go to standard output.
func (s *script) step(sh *shell.Shell) (err error) {
	if !s.ready() || sh.Session.Quitting {
		return nil
	}
	if s.line.Text == "" {
		next := <-s.lines
		s.line = next.Line
		if next.err != nil {
			return s.line.Fail(next.err)
		}
	}
	shown := sh.Session.Out
	sh.Session.Out = os.Stdout
	defer func() { sh.Session.Out = shown }()
	if s.line.Text, err = sh.Session.Step(s.line.Text); err != nil {
		return s.line.Fail(err)
	}
	sh.WakeAt(sh.Now()) // the next frame shows it
	return nil
}
