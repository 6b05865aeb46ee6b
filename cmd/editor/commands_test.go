package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// The lines of testdata/commands.txt are what scripts may rely on. None is ever changed or removed.
func TestEveryReleasedFlagAndCommandIsStillThere(t *testing.T) {
	text, err := os.ReadFile("testdata/commands.txt")
	must(t, err)
	now := commandAPI(t)
	for line := range strings.Lines(string(text)) {
		if !slices.Contains(now, strings.TrimSpace(line)) {
			t.Errorf("this is gone, which breaks the scripts that use it: %s", line)
		}
	}
}

// commandAPI lists the sub-commands with their flags, and the console's commands, for which the manual is held current.
func commandAPI(t *testing.T) (lines []string) {
	for _, sub := range kong.Must(new(commandLine), kong.Vars{"version": ""}).Model.Children {
		lines = append(lines, "plinth "+sub.Name)
		for _, flag := range sub.Flags {
			lines = append(lines, "plinth "+sub.Name+" --"+flag.Name)
		}
	}
	manual, err := os.ReadFile("../../docs/console.md")
	must(t, err)
	_, tables, _ := strings.Cut(string(manual), "\n## Commands")
	for _, row := range regexp.MustCompile("(?m)^\\| `([\\w-]+)").FindAllStringSubmatch(tables, -1) {
		lines = append(lines, "console "+row[1])
	}
	return lines
}
