package logictest

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plinth/editor/command"
	_ "plinth/editor/plugins"
	"plinth/engine/job"
	"plinth/internal/logging"
	"plinth/project"
	"plinth/project/workspace"
)

// level is a new project at the console.
type level struct {
	*command.Session
	t           testing.TB
	out, logged strings.Builder
}

func newLevel(t testing.TB, lines ...string) *level { return made(t, project.Create, lines...) }

func made(t testing.TB, create func(string) error, lines ...string) *level {
	l, dir := &level{t: t}, t.TempDir()
	l.must(create(dir))
	log := slog.New(logging.To(func(_ slog.Level, text string) { l.logged.WriteString(text + "\n") }))
	w, err := workspace.Open(dir, log, job.Block)
	l.must(err)
	t.Cleanup(func() {
		_, _ = w.StopPlay() // it may not run
		w.Close()
	})
	l.Session = command.NewSession(&l.out, log)
	l.must(l.Enter(w, ""))
	l.run(lines...)
	return l
}

func (l *level) must(err error) {
	if err != nil {
		l.t.Helper()
		l.t.Fatal(err)
	}
}

// run returns what the lines print, on one line.
func (l *level) run(lines ...string) string {
	l.t.Helper()
	l.out.Reset()
	for _, line := range lines {
		if err := l.Run(line); err != nil {
			l.t.Fatalf("%s: %v", line, err)
		}
	}
	return strings.ReplaceAll(strings.TrimSpace(l.out.String()), "\n", " ")
}

func (l *level) want(line, answer string) {
	l.t.Helper()
	if got := l.run(line); got != answer {
		l.t.Errorf("%s\n got %s\nwant %s\n%s", line, got, answer, l.logged.String())
	}
}

func (l *level) holds(text string, parts ...string) {
	l.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			l.t.Errorf("%q is not in: %s", part, text)
		}
	}
}

func (l *level) fails(line string, parts ...string) {
	l.t.Helper()
	err := l.Run(line)
	if err == nil {
		l.t.Fatalf("%s succeeds", line)
	}
	l.holds(err.Error(), parts...)
}

// write saves assets/s.lua, as another program would.
func (l *level) write(source string) {
	dir := filepath.Join(l.Workspace.Project.Dir, "assets")
	l.must(os.MkdirAll(dir, 0o777))
	l.must(os.WriteFile(filepath.Join(dir, "s.lua"), []byte(source), 0o666))
	l.run("refresh")
}

// scripted has an entity S with that script, a prefab Bat, and the variables n and said.
func scripted(t testing.TB, source string) *level {
	l := newLevel(t, `var n 0; var said ""; add sphere Bat; prefab Bat; delete; add empty S; attach Script`)
	l.write(source)
	l.run("set Script.file s.lua")
	return l
}

// rule returns the command for one with an event, given as its JSON members, and actions.
func rule(event string, actions ...string) string {
	return `rule {"on":` + event + `,"do":[` + strings.Join(actions, ",") + `]}`
}

const count = `{"do":"add","variable":"n","value":"1"}`
