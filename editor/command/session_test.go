package command

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/console"
	"plinth/internal/logging"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// Lever has an entity link, which no built-in component has.
type Lever struct {
	Opens []schema.EntityID
	Label string
}

var _ = schema.Register(Lever{}, schema.Info{})

type typist struct {
	*Session
	out *strings.Builder
}

func newProject(t *testing.T) string {
	dir := t.TempDir()
	if err := project.Create(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func open(t rapid.TB, dir string) typist {
	log, out := slog.New(slog.DiscardHandler), new(strings.Builder)
	w, err := workspace.Open(dir, log, job.Block)
	if err != nil {
		t.Fatal(err)
	}
	c := typist{NewSession(out, log), out}
	if err := c.Enter(w, ""); err != nil {
		t.Fatal(err)
	}
	return c
}

// discard leaves no journal for the next case that opens the project.
func (c typist) discard() {
	c.Workspace.Discarding = true
	c.Workspace.Close()
}

// ask runs a line, which must succeed, and returns what it prints.
func (c typist) ask(t rapid.TB, line string) string {
	t.Helper()
	c.out.Reset()
	if err := c.Run(line); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return strings.TrimSuffix(c.out.String(), "\n")
}

var awkward = rapid.StringOfN(rapid.SampledFrom([]rune(`ab /\";#*@[{-1ü扉`+"\t")), 1, 6, -1)

func TestAQuotedWordReadsAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := awkward.Draw(t, "text")
		if words, rest, err := console.Cut("select " + Quote(text) + ";next"); err != nil || len(words) != 2 || words[1].Text != text || rest != "next" {
			t.Fatalf("%s reads as %+v and %q (%v)", Quote(text), words, rest, err)
		}
	})
}

func TestWhateverGetPrintsSetTakes(t *testing.T) {
	dir := newProject(t)
	fields := []string{"name", "visible", "locked", "Path.points.1", "Path.points.1.x"}
	for _, component := range schema.Types() {
		fields = append(fields, component.Name)
		for _, f := range component.Fields() {
			fields = append(fields, component.Name+"."+f.Name)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		c := open(t, dir)
		defer c.discard()
		var links []string
		for range 3 {
			c.ask(t, "add cube "+Quote(awkward.Draw(t, "name")))
			id := strings.Trim(c.ask(t, "get id"), `"`)
			links = append(links, `"@`+id+`"`)
			if len(links) == 3 {
				c.ask(t, "parent "+links[0])
			}
		}
		for _, component := range schema.Types() {
			if !component.Setting {
				c.ask(t, "attach "+component.Name)
			}
		}
		x := string(schema.AppendNumber(nil, rapid.Float64Range(-schema.Limit, schema.Limit).Draw(t, "number")))
		c.ask(t, "set Path.points.1.x "+x+"; rotate 10 20 30; set Material.color #01020304; set Lever.opens ["+strings.Join(links, ",")+"]")
		c.ask(t, "set Lever.label "+string(schema.AppendText(nil, awkward.Draw(t, "label"))))
		before, _ := c.Document().History()
		for _, field := range fields {
			printed := c.ask(t, "get "+field)
			c.ask(t, "set "+field+" "+printed)
			if steps, _ := c.Document().History(); steps != before {
				t.Fatalf("set %s %s is a change", field, printed)
			}
		}
	})
}

func TestWildNumbersNeverSpoilASceneOrItsJSON(t *testing.T) {
	dir := newProject(t)
	number := rapid.SampledFrom([]string{"0", "-0", "1", "-1", "90", "1e15", "-1e15", "1e-300", "1e308", "1e-9"})
	edits := rapid.SampledFrom([]string{"move", "rotate", "scale", "set Transform.position", "set Transform.rotation", "set Transform.scale", "raycast 0 0 0", "raycast 1e15 0 0"})
	others := rapid.SampledFrom([]string{"select N1", "select N24", "selectall", "unparent", "parent N23", "group", "undo", "cut; paste", "handle Path 1"})
	rapid.Check(t, func(t *rapid.T) {
		c := open(t, dir)
		defer c.discard()
		c.ask(t, "add cube N0")
		for i := range 24 { // deep enough for the scales to overflow
			c.ask(t, "add cube N"+strconv.Itoa(i+1)+"; attach Path; move 1 1 1; parent N"+strconv.Itoa(i))
		}
		c.ask(t, "selectall; set Transform.scale.x "+rapid.SampledFrom([]string{"1e15", "1", "0", "1e-300"}).Draw(t, "scale")+"; select N24")
		for range 8 {
			_ = c.Run(others.Draw(t, "other"))
			_ = c.Run(edits.Draw(t, "edit") + " " + strings.Join(rapid.SliceOfN(number, 3, 3).Draw(t, "numbers"), " "))
			_ = c.Run("stats; get Transform; get world.position; get world.position.x")
		}
		for line := range strings.Lines(c.out.String()) {
			if !jsontext.Value(line).IsValid() || strings.Contains(line, "-0,") || strings.Contains(line, "-0]") {
				t.Fatalf("printed %s", line)
			}
		}
		if _, err := content.DecodeScene("saved", c.Document().Encode()); err != nil {
			t.Fatal(err)
		}
	})
}

func TestNoLineMakesTheConsolePanic(t *testing.T) {
	dir := newProject(t)
	// Those that touch the disk are left out, so that the cases share one project.
	names := slices.DeleteFunc(builtin.Names(), func(name string) bool {
		return slices.Contains([]string{"save", "import", "export", "exportonsave", "build", "moveasset", "deleteasset", "newfolder", "newshader"}, name)
	})
	argument := rapid.OneOf(awkward, rapid.SampledFrom([]string{
		`""`, "--add", "--discard", "*", "A", "main", "cube", "Path", "Path.", "Path.points.9", "Transform", "name", "after", "0", "-1", "1e99", "[]", "{}", "null", "\xff",
	}))
	rapid.Check(t, func(t *rapid.T) {
		c := open(t, dir)
		defer c.discard()
		c.ask(t, "add cube A; add path")
		for range 60 {
			line := names[rapid.IntRange(0, 1<<20).Draw(t, "command")*7919%len(names)] + " " + strings.Join(rapid.SliceOfN(argument, 0, 3).Draw(t, "arguments"), " ")
			if start, _ := c.Complete(line); start < 0 || start > len(line) {
				t.Fatalf("the completion of %q begins at %d", line, start)
			}
			if err := c.Run(line); errors.As(err, new(*logging.Panic)) {
				t.Fatalf("%s: %v", line, err)
			}
			c.Quitting = false
		}
	})
}

func TestAPanicIsTakenBackAndTheSessionGoesOn(t *testing.T) {
	lift := edit.Motion{Kind: scene.Move, Offset: geom.Vec3{0, 5, 0}}.Op()
	halfway := edit.Op{Run: func(e *edit.Edit) error {
		_ = lift.Run(e)
		panic("oops")
	}}
	for name, run := range map[string]func(*edit.Document) error{
		"in a command":       func(*edit.Document) error { panic("oops") },
		"in an operation":    func(d *edit.Document) error { return d.Do(halfway) },
		"in a drag's update": func(d *edit.Document) error { return d.Begin().Update(halfway) },
		"between updates": func(d *edit.Document) error {
			_ = d.Begin().Update(lift)
			panic("oops")
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newProject(t)
			c := open(t, dir)
			c.ask(t, "add cube A; save; move 1 0 0")
			if err := c.Guard(func() error { return run(c.Document()) }); err == nil || !strings.Contains(err.Error(), "panic: oops (session_test.go:") {
				t.Fatalf("the error is %v", err)
			}
			if stack, err := os.ReadFile(filepath.Join(dir, ".plinth", "panic.txt")); !strings.Contains(string(stack), "session_test.go") {
				t.Errorf("the stack is %q (%v)", stack, err)
			}
			if got := c.ask(t, "get world.position; move 0 0 2; get world.position; undo; undo; get world.position; redo"); got != "[1,0,0]\n[1,0,2]\n[0,0,0]" {
				t.Errorf("the cube was at %s", got)
			}
			c.Workspace.Close()
			c = open(t, dir)
			defer c.Workspace.Close()
			if got := c.ask(t, "recover; select A; get world.position"); got != "[1,0,0]" {
				t.Errorf("the cube is recovered at %s", got)
			}
		})
	}
}

func TestCompletionOffersWhatFitsTheLastWord(t *testing.T) {
	c := open(t, newProject(t))
	defer c.discard()
	c.ask(t, `newscene cave; add empty Room; add sun "Big lamp"; parent Room`)
	for line, want := range map[string]string{
		`\setsc`: `\setscene`, "list; setscene CA": "list; setscene cave", "select big": `select "Big lamp"`, `parent "Room/B`: `parent "Room/Big lamp"`,
		"time get light.ra": "time get Light.range", "set Light.kind sp": "set Light.kind spot", "add cy": "add cylinder", "reorder af": "reorder after",
	} {
		if start, options := c.Complete(line); len(options) == 0 || line[:start]+options[0] != want {
			t.Errorf("%s completes from %d with %q, want %s", line, start, options, want)
		}
	}
	c.Workspace.Current = nil // as when the start scene does not open
	if _, options := c.Complete("setscene m"); !slices.Equal(options, []string{"main"}) {
		t.Errorf("with no scene open, the scenes are %q", options)
	}
}
