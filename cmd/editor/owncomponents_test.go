package main

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"plinth/editor/command"
	"plinth/engine/job"
	"plinth/inspector"
	"plinth/project"
	"plinth/project/workspace"
)

func openSession(t *testing.T, dir string) (*command.Session, *bytes.Buffer) {
	t.Helper()
	log, out := slog.New(slog.DiscardHandler), new(bytes.Buffer)
	w, err := workspace.Open(dir, log, job.Block)
	must(t, err)
	s := command.NewSession(out, log)
	must(t, s.Enter(w, ""))
	return s, out
}

func TestAnOwnLightComesWholeFromTheJournalAndFromAnEarlierVersion(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "p")
	must(t, project.Create(dir))
	must(t, os.MkdirAll(filepath.Join(dir, "components"), 0o777))
	definition := `{"fields":[{"name":"range","type":"text"},{"name":"intensity","type":"number","default":5}]}`
	must(t, os.WriteFile(filepath.Join(dir, "components", "Light.json"), []byte(definition), 0o666))
	s, _ := openSession(t, dir)
	must(t, s.Run("add Light A; set Light.intensity 1; save; set Light.range near; save; set Light.range far"))
	s.Workspace.Close()

	s, out := openSession(t, dir)
	defer s.Workspace.Close()
	must(t, s.Run("recover; select A; get Light; restore 1; select A; get Light"))
	if want := `{"range":"far","intensity":1}` + "\n" + `{"range":"","intensity":1}` + "\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", out, want)
	}
}

func TestTheInspectorShowsWhatAnActionsValueNamesByItsPath(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "p")
	must(t, project.Create(dir))
	s, _ := openSession(t, dir)
	defer s.Workspace.Close()
	must(t, s.Run(`add empty Lamp; add trigger Zone; set Trigger.enter [{"field":"Trigger.by","value":"Lamp"}]; select Lamp; set name Torch; select Zone`))
	var got string
	for _, row := range inspector.Inspect(s.Document()).Sections[1].Rows {
		for _, word := range row.Words {
			if len(word.Cells) == 1 && word.Cells[0].Path.String() == "Trigger.enter.0.value" {
				got = string(word.Cells[0].Value.AppendJSON(nil, s.Document().Names()))
			}
		}
	}
	if got != `"Torch"` {
		t.Errorf("it shows %s", got)
	}
}

func TestADefinitionThatComesWhileASceneIsOpenTakesOverWithoutAnEdit(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "p")
	must(t, project.Create(dir))
	s, out := openSession(t, dir)
	defer s.Workspace.Close()
	must(t, s.Run("add pointlight A; set Light.range 3; set Light.range 4; save"))
	must(t, os.MkdirAll(filepath.Join(dir, "components"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "components", "Light.json"), []byte(`{"fields":[{"name":"range","type":"int"}]}`), 0o666))
	s.Workspace.FollowFiles()
	if s.Document().Unsaved() {
		t.Error("the scene is unsaved")
	}
	must(t, s.Run("get Light; undo; get Light"))
	if want := `{"range":4}` + "\n" + `{"range":3}` + "\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", out, want)
	}
}

func TestAFieldThatIsRenamedInTheFormKeepsItsValues(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "p")
	must(t, project.Create(dir))
	s, out := openSession(t, dir)
	defer s.Workspace.Close()
	must(t, s.Run("define Gate; definefield Gate speed number; add Gate; set Gate.speed 3"))
	old, _, err := s.Workspace.Definitions.Find("Gate")
	must(t, err)
	form := inspector.FormOf(old.Definition)
	form.Rename(0, "pace")
	next, err := form.Read(s.Workspace.Project.Assets)
	must(t, err)
	must(t, s.Workspace.Definitions.Define(next))
	must(t, s.Run("get Gate; problems"))
	if want := `{"pace":3}` + "\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", out, want)
	}
}
