package merge

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Ground has the kinds of field that no built-in component has.
type Ground struct {
	Key   schema.EntityID
	Tiles map[string]tile
	Wind  struct{ Speed, Angle float64 }
}

type tile struct{ Kind, Height int }

var _ = schema.Register(Ground{}, schema.Info{})

// baseText has A with the children B and F, and C, D and E at the top level. #a stands for an ID.
const baseText = `{"format":"plinth-scene","version":1,"entities":{
	"#a":{"name":"A","order":"a0"},
	"#b":{"name":"B","order":"a0","parent":"#a","components":{"Light":{"range":5},"Foreign":{"x":1,"y":{"p":1,"q":1}}}},
	"#f":{"name":"F","order":"a1","parent":"#a"},
	"#c":{"name":"C","order":"a1","components":{"Ground":{"key":"#a","tiles":{"0/0":{"kind":1},"0/1":{"kind":2}}}}},
	"#d":{"name":"D","order":"a2"},
	"#e":{"name":"E","order":"a3"}}}`

var shortID = regexp.MustCompile(`#([0-9a-f])\b`)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// changed edits a file's text. Edits are parted by "; ": PATH=JSON sets, PATH= removes, and #b<#a makes A the
// parent of B. A path's keys are parted by spaces; it begins at an entity's ID, or at the top of the file.
func changed(t *testing.T, text, edits string) string {
	t.Helper()
	long := func(text string) string { return shortID.ReplaceAllString(text, "000000000000000$1") }
	var top map[string]any
	must(t, json.Unmarshal([]byte(long(text)), &top))
	for edit := range strings.SplitSeq(edits, "; ") {
		if child, parent, ok := strings.Cut(edit, "<"); ok {
			edit = child + ` parent="` + parent + `"`
		}
		if strings.HasPrefix(edit, "#") {
			edit = "entities " + edit
		}
		path, to, ok := strings.Cut(long(edit), "=")
		if !ok {
			continue
		}
		keys, in := strings.Fields(path), top
		for _, key := range keys[:len(keys)-1] {
			if in[key] == nil {
				in[key] = map[string]any{}
			}
			in = in[key].(map[string]any)
		}
		var v any
		delete(in, keys[len(keys)-1])
		if to != "" {
			must(t, json.Unmarshal([]byte(to), &v))
			in[keys[len(keys)-1]] = v
		}
	}
	out, err := json.Marshal(top)
	must(t, err)
	return string(out)
}

func read(t *testing.T, text string) *content.SceneFile {
	t.Helper()
	file, err := content.DecodeScene("test", []byte(text))
	must(t, err)
	if file.Warnings != nil {
		t.Fatal(file.Warnings)
	}
	return file
}

func version(t *testing.T, edits string) *content.SceneFile {
	t.Helper()
	return read(t, changed(t, baseText, edits))
}

// plain is a scene's text with its keys sorted.
func plain(t *testing.T, s *scene.Scene) string {
	t.Helper()
	records := content.RecordsOf(s.Snapshot())
	return changed(t, string(content.EncodeScene(records.Settings, records.Entities, AssetPaths())), "")
}

func wantScene(t *testing.T, what string, got *scene.Scene, edits string) {
	t.Helper()
	if got, want := plain(t, got), plain(t, version(t, edits).Scene); got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func merged(t *testing.T, base, mine, theirs *content.SceneFile) (*content.SceneFile, string) {
	t.Helper()
	text, conflicts, err := Files(base, mine, theirs)
	must(t, err)
	return read(t, string(text)), strings.Join(conflicts, "\n")
}

// choose resolves the conflicts of that name, or all, and returns the warnings.
func choose(t *testing.T, s *scene.Scene, side Side, name string) (warnings []string) {
	t.Helper()
	tx := s.Begin()
	_, err := Resolve(tx, s.Subtree([]scene.Slot{scene.Root}, scene.Root), side,
		func(_ int, c Conflict) bool { return name == "" || c.Name() == name }, func(text string) { warnings = append(warnings, text) })
	must(t, err)
	tx.Commit()
	return warnings
}

// Files merges scene files as the driver does.
func Files(base, mine, theirs *content.SceneFile, options ...Option) (text []byte, conflicts []string, err error) {
	result, err := Scenes(base.Scene, mine.Scene, theirs.Scene, options...)
	if err != nil {
		return nil, nil, err
	}
	path, conflicts := Report(result.Scene, base, mine, theirs)
	records := content.RecordsOf(result.Scene.Snapshot())
	return content.EncodeScene(records.Settings, records.Entities, path), conflicts, nil
}
