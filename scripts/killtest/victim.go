package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// patience is how long an answer may take before the editor counts as hung.
const patience = time.Minute

// victim is a running editor.
type victim struct {
	command *exec.Cmd
	in      io.Writer
	answers chan time.Time // when each line of its output came; closed at its end
	stderr  bytes.Buffer
}

// startVictim keeps the editor's own settings in home.
func startVictim(o options, project, home string) (*victim, error) {
	v := &victim{command: exec.Command(o.plinth, "exec", project, "-"), answers: make(chan time.Time, 16)}
	if o.window {
		v.command = exec.Command(o.plinth, project, "--script", "-")
	}
	v.command.Env, v.command.Stderr = append(os.Environ(), "XDG_CONFIG_HOME="+home), &v.stderr
	out, err := v.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if v.in, err = v.command.StdinPipe(); err != nil {
		return nil, err
	}
	if err := v.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(v.answers)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			v.answers <- time.Now()
		}
	}()
	return v, nil
}

// ask sends a line and returns when it was answered; the zero time if the editor ended first.
func (v *victim) ask(line string) time.Time {
	_, _ = fmt.Fprintln(v.in, line) // then no answer comes
	select {
	case when := <-v.answers:
		return when
	case <-time.After(patience):
		return time.Time{}
	}
}

// kill returns the moment just before the signal.
func (v *victim) kill() time.Time {
	now := time.Now()
	_ = v.command.Process.Kill() // wait tells if it had already ended
	return now
}

// wait fails unless it was the kill that ended the editor.
func (v *victim) wait() error {
	_ = v.command.Wait()
	if v.command.ProcessState.String() != "signal: killed" {
		return fmt.Errorf("the editor ended by itself (%v): %s", v.command.ProcessState, &v.stderr)
	}
	return nil
}
