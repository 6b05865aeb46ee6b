package check

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"plinth/engine/job"
	"plinth/engine/schema"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// Door has entity links, which no built-in component has.
type Door struct{ Keys []schema.EntityID }

var _ = schema.Register(Door{}, schema.Info{})

var shortID = regexp.MustCompile(`#(\d)\b`)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open makes a project whose scene has these entities, with the IDs #1, #2 and so on. Of its
// assets, #8 is a file that is no model, and #9 is missing.
func open(t *testing.T, entities ...string) *workspace.Workspace {
	t.Helper()
	dir := t.TempDir()
	must(t, project.Create(dir))
	for i, e := range entities {
		entities[i] = fmt.Sprintf(`"#%d":{"name":"%c",%s}`, i+1, 'A'+i, e)
	}
	text := `{"format":"plinth-scene","version":1,"assets":{"#8":"assets/bad.glb","#9":"assets/a\r\nb.glb"},"entities":{` + strings.Join(entities, ",") + "}}"
	must(t, os.MkdirAll(filepath.Join(dir, "assets"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "assets/bad.glb"), []byte("no model"), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "scenes/main.scene.json"), []byte(long(text)), 0o666))
	w, err := workspace.OpenReadOnly(dir, slog.New(slog.DiscardHandler), job.Block)
	must(t, err)
	t.Cleanup(w.Close)
	must(t, w.Switch("main"))
	return w
}

func long(text string) string { return shortID.ReplaceAllString(text, "000000000000000$1") }

func lines(d *edit.Document) (found []string) {
	for _, p := range Scene(d) {
		found = append(found, strings.Replace(p.Line(d), "scenes/main.scene.json: ", "", 1))
	}
	return found
}

func cube(transform string) string {
	return `"components":{"Model":{"asset":"builtin:cube"},"Transform":{` + transform + `}}`
}

func TestEachProblemIsFoundAndItsFixesWorkAndUndo(t *testing.T) {
	for _, c := range []struct {
		line     string
		fixes    int
		entities []string
	}{
		{`error: A: the asset assets/a\r\nb.glb of its Model is missing`, 1, []string{`"components":{"Model":{"asset":"#9"}}`}},
		{`error: A: assets/bad.glb`, 0, []string{`"components":{"Model":{"asset":"#8"}}`}},
		{`error: A: `, 1, []string{`"components":{"Model":{"asset":"builtin:cube","part":"none"}}`}},
		{`error: A: broken link: its Door names the entity @#7`, 1, []string{`"components":{"Door":{"keys":["#7","#1","#7"]}}`}},
		{`error: A: its parent in the file is missing`, 1, []string{`"parent":"#7"`}},
		{`error: A: its parent in the file is missing or makes a cycle`, 1, []string{`"parent":"#2"`, `"parent":"#1"`}},
		{`error: A: conflict in locked: mine is false; theirs is true`, 2, []string{`"conflicts":[{"field":"/locked","mine":false,"theirs":true}]`}},
		{`warning: A: has the unknown component "x\ny"`, 1, []string{`"components":{"x\ny":{}}`}},
		{`warning: A: has a zero scale`, 1, []string{cube(`"scale":[0,2,2]`), `"parent":"#1",` + cube(`"position":[1,0,0]`), `"parent":"#1",` + cube(`"position":[2,0,0]`)}},
		{`warning: A/B: is very far out, 12 km`, 1, []string{cube(`"position":[6000,0,0]`), `"parent":"#1",` + cube(`"position":[6000,0,0],"scale":[2,2,2]`), `"parent":"#2"`}},
		{`warning: B: is an exact duplicate of A`, 1, []string{cube(``), cube(`"rotation":[0,360,0]`), `"components":{"Door":{"keys":["#2"]}}`}},
		{`warning: B/C: is an exact duplicate of A`, 1, []string{cube(`"position":[0.3,0,0]`), `"components":{"Transform":{"position":[0.1,0,0]}}`, `"parent":"#2",` + cube(`"position":[0.2,0,0]`)}},
		{`warning: B: is an exact duplicate of A, in the same place`, 0, []string{cube(``), cube(``), `"parent":"#2"`}},
	} {
		t.Run(c.line, func(t *testing.T) {
			d := open(t, c.entities...).Current
			found, before := lines(d), d.Encode()
			if len(found) != 1 || !strings.HasPrefix(found[0], long(c.line)) || len(Scene(d)[0].Fixes) != c.fixes {
				t.Fatalf("found %q", found)
			}
			for _, fix := range Scene(d)[0].Fixes {
				must(t, d.Do(fix.Op))
				if lines(d) != nil {
					t.Errorf("%s leaves %q", fix.Title, lines(d))
				}
				must(t, d.Undo())
				if !bytes.Equal(d.Encode(), before) || !slices.Equal(lines(d), found) {
					t.Errorf("%s does not undo", fix.Title)
				}
			}
		})
	}
}

func TestWhatOnlyLooksWrongIsNoProblem(t *testing.T) {
	for name, entities := range map[string][]string{
		"empties and groups in one place": {`"locked":true`, `"locked":true`, `"components":{"Group":{}}`, `"components":{"Group":{}}`},
		"a hidden copy":                   {cube(``), `"visible":false`, `"parent":"#2",` + cube(``)},
		"copies that differ a little":     {cube(``), cube(`"position":[0,0.0001,0]`), cube(`"rotation":[0,90,0]`), cube(`"scale":[-1,1,1]`), `"tag":1,` + cube(``)},
		"two colours in one place":        {`"components":{"Light":{}}`, `"components":{"Light":{"color":"#ff0000"}}`},
		"a small scale, nearly far out":   {cube(`"scale":[1e-9,1,1],"position":[0,0,-10000]`)},
		"empty references":                {`"components":{"Model":{},"Door":{"keys":[null]}}`},
		"another program's conflicts":     {`"conflicts":["B"]`, `"conflicts":[{"with":"A"}]`},
	} {
		if found := lines(open(t, entities...).Current); found != nil {
			t.Errorf("%s: %q", name, found)
		}
	}
}

func TestAScanInStepsListsConflictsThenErrorsThenWarnings(t *testing.T) {
	d := open(t, cube(`"scale":[0,0,0]`), `"parent":"#7"`, `"conflicts":[{"deletedBy":"mine"}]`).Current
	scan := NewScan(d)
	found, done := scan.Step(1)
	for !done {
		found, done = scan.Step(1)
	}
	var names string
	for _, p := range found {
		names += p.Where(d)
	}
	if names != "CBA" {
		t.Errorf("got %s", names)
	}
}

func TestAFixFromAnOldScanIsDoneOnlyIfItsProblemIsStillThere(t *testing.T) {
	d := open(t, cube(``), cube(``), cube(`"scale":[0,2,2]`)).Current
	old := Scene(d)
	d.Select(d.Scene.Slot(1))
	must(t, d.Do(edit.Delete()))
	for _, p := range old {
		must(t, Refix(d, p.Slot, p.Text, p.Fixes[0].Title))
	}
	if d.Scene.Get(2) == nil || lines(d) != nil {
		t.Errorf("the last cube is gone, or problems are left: %q", lines(d))
	}
}
