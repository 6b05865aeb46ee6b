package editor

import (
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"plinth/editor/command"
	"plinth/editor/internal/settings"
	"plinth/editor/internal/shell"
	"plinth/engine/schema"
	"plinth/internal/console"
)

const generatedMark = "<!-- What follows is written by `make docs`. -->\n"

var inTable = strings.NewReplacer("|", `\|`)

func commandTables() string {
	prefs, _ := settings.Load("")
	s := shell.New(platform{}, prefs, new(console.Scrollback), slog.New(slog.DiscardHandler))
	var tables [2]string
	for _, c := range s.Session.Commands.All() {
		i := 0
		if c.Needs&command.NeedsWindow != 0 {
			i = 1
		}
		tables[i] += fmt.Sprintf("| `%s` | %s |\n", inTable.Replace(c.Line(command.Action{Args: c.Usage})), c.Help)
	}
	const head = "\n\n| Command | What it does |\n|---|---|\n"
	return "\n## Commands" + head + tables[0] + "\n## In the window only" + head + tables[1]
}

func componentTables() (page string) {
	for _, t := range schema.Types() {
		page += fmt.Sprintf("\n## %s\n\n%s\n", t.Name, t.Help)
		if len(t.Fields()) > 0 {
			page += "\n| Field | Takes | Default | Meaning |\n|---|---|---|---|\n"
		}
		for _, f := range t.Fields() {
			initial, _ := t.Path().Member(f).Default()
			takes := f.Expects()
			if f.Unit != "" {
				takes += " (" + f.Unit + ")"
			}
			page += fmt.Sprintf("| `%s` | %s | `%s` | %s |\n", f.Name, takes, initial.AppendJSON(nil, nil), f.Help)
		}
	}
	return page
}

func TestTheReferencePagesAreCurrent(t *testing.T) {
	for file, tables := range map[string]string{"../docs/console.md": commandTables(), "../docs/components.md": componentTables()} {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		head, rest, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), generatedMark)
		if os.Getenv("PLINTH_WRITE_DOCS") != "" {
			err = os.WriteFile(file, []byte(head+generatedMark+tables), 0o666)
		} else if rest != tables {
			t.Errorf("%s is out of date; run `make docs`", file)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
