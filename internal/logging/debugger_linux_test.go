package logging

import (
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"

	"plinth/internal/testenv"
)

const childVariable = "PLINTH_LOG_AN_ERROR"

func TestLoggingAnErrorStopsOnlyInADebuggerOfADebugBuild(t *testing.T) {
	if os.Getenv(childVariable) != "" {
		log := slog.New(Also(To(Printer(os.Stdout)), func(slog.Level, string) {}))
		log.Warn("before")
		log.Error("broken")
		log.Warn("after")
		return
	}
	run := func(command ...string) string {
		command = append(command, os.Args[0], "-test.run", t.Name())
		c := exec.Command(command[0], command[1:]...)
		c.Env = append(os.Environ(), childVariable+"=1", "LC_ALL=C")
		out, _ := c.CombinedOutput() // the output tells
		return string(out)
	}
	if out := run(); !strings.Contains(out, "warning: after\nPASS") {
		t.Errorf("without a debugger:\n%s", out)
	}
	_, err := exec.LookPath("gdb")
	testenv.Need(t, err)
	out := run("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-ex", "run", "-ex", "continue", "--args")
	if !strings.Contains(out, "warning: before") {
		testenv.Need(t, fmt.Errorf("gdb cannot run a program here:\n%s", out))
	}
	_, between, _ := strings.Cut(out, "error: broken")
	between, _, wentOn := strings.Cut(between, "warning: after")
	if !wentOn || strings.Contains(between, "SIGTRAP") != DebugBuild {
		t.Errorf("in gdb:\n%s", out)
	}
}
