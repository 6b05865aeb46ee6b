package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"plinth/engine/schema"
	"plinth/project"
)

// Door is a component with an entity link, which no built-in one has.
type Door struct {
	Key   schema.EntityID
	Label string
}

var _ = schema.Register(Door{}, schema.Info{})

// commands are the programs that scripts can run.
var commands = map[string]func(){"plinth": main}

func TestMain(m *testing.M) { testscript.Main(m, commands) }

// TestScripts runs each script in a folder that has a new project, p, and the model gate.gltf.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			model, err := os.ReadFile("testdata/gate.gltf")
			testdata, absErr := filepath.Abs("testdata")
			env.Setenv("TESTDATA", testdata)
			return errors.Join(err, absErr,
				os.WriteFile(filepath.Join(env.WorkDir, "gate.gltf"), model, 0o666),
				project.Create(filepath.Join(env.WorkDir, "p")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "console": console, "refused": refused, "rewrite": rewrite,
		},
	})
}

// status N ARG... runs plinth, which must exit with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec("plinth", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

// console FILE runs a transcript in p. Its lines that begin with "> " are
// commands, and the others are all that those must print.
func console(ts *testscript.TestScript, _ bool, args []string) {
	var script, want strings.Builder
	var numbers []int
	for i, line := range strings.Split(ts.ReadFile(args[0]), "\n") {
		if command, ok := strings.CutPrefix(line, "> "); ok {
			script.WriteString(command)
		} else if line != "" {
			want.WriteString(line + "\n")
			numbers = append(numbers, i+1)
		}
		script.WriteString("\n")
	}
	status(ts, false, []string{"0", "exec", "p", "-c", script.String()})
	got, wanted := strings.Split(ts.ReadFile("stdout"), "\n"), strings.Split(want.String(), "\n")
	for i, number := range numbers {
		if i >= len(got) || got[i] != wanted[i] {
			ts.Fatalf("%s:%d: want %s\ngot %q", args[0], number, wanted[i], got[min(i, len(got)):min(i+1, len(got))])
		}
	}
	if len(got) != len(wanted) {
		ts.Fatalf("%s: printed more: %q", args[0], got[len(numbers):])
	}
}

// refused COMMANDS PATTERN runs commands in p, which must fail for that reason and print nothing.
func refused(ts *testscript.TestScript, _ bool, args []string) {
	status(ts, false, []string{"1", "exec", "p", "-c", args[0]})
	if !regexp.MustCompile(`(?m)^plinth: line 1: .*`+args[1]).MatchString(ts.ReadFile("stderr")) || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want no output, and an error that matches %s", args[1])
	}
}

// rewrite FILE PATTERN TEXT replaces the matches in a file. TEXT takes Go's escapes.
func rewrite(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[2], `"`, `\"`) + `"`)
	ts.Check(err)
	old, pattern := ts.ReadFile(args[0]), regexp.MustCompile(args[1])
	if !pattern.MatchString(old) {
		ts.Fatalf("%s has no %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(pattern.ReplaceAllString(old, text)), 0o666))
}
