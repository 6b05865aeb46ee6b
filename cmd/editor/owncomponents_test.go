package main

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"plinth/editor/command"
	"plinth/inspector"
	"plinth/project"
	"plinth/project/edit"
)

func openSession(t *testing.T, dir string) (*command.Session, *bytes.Buffer) {
	t.Helper()
	log, out := slog.New(slog.DiscardHandler), new(bytes.Buffer)
	w, err := edit.Open(dir, log, edit.Block)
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
	shown := map[string]string{}
	for _, row := range inspector.Inspect(s.Document()).Sections[1].Rows {
		if len(row.Cells) == 1 {
			shown[row.Path.String()] = string(row.Cells[0].Value.AppendJSON(nil, nil))
		}
	}
	if got := shown["Trigger.enter.0.value"]; got != `"Torch"` {
		t.Errorf("it shows %s", got)
	}
}
