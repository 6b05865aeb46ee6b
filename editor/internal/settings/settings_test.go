package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// resaved loads settings from text, changes and saves them, and returns the file and the error of loading.
func resaved(t *testing.T, text string) (string, error) {
	path := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	s, loading := Load(path)
	s.Opened("level")
	if err := s.Save(); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data), loading
}

func TestDamagedSettingsAreReportedAndNeverSavedOver(t *testing.T) {
	if text, err := resaved(t, `{"keys": `); err == nil || text != `{"keys": ` {
		t.Errorf("the error is %v, and the file %q", err, text)
	}
}

func TestUnknownSettingsSurvive(t *testing.T) {
	if text, err := resaved(t, `{"later": 7, "keys": null}`); err != nil || !strings.Contains(text, `"later": 7`) || !strings.Contains(text, "level") {
		t.Errorf("the error is %v, and the file %q", err, text)
	}
}

func TestRecentProjectsAreTheLatestEightEachOnce(t *testing.T) {
	s := new(Settings)
	for _, dir := range "0123456785" {
		s.Opened(string(dir))
	}
	if got := fmt.Sprint(s.Recent); got != "[5 8 7 6 4 3 2 1]" {
		t.Error(got)
	}
}

func TestWhatTheFirstReleaseStoredIsRead(t *testing.T) {
	const release = "../../../cmd/editor/testdata/release1/"
	s, err := Load(release + "settings.json")
	if err != nil || s.Keys.Find("F9") != "save" || len(s.Recent) != 1 || s.Layout.Tree.Size != 232 || !s.Overlay.Bounds {
		t.Errorf("the settings are %+v, %v", s, err)
	}
	data, err := os.ReadFile(release + "dot-plinth/user.json")
	var state Project
	if err != nil || decode(data, &state) != nil || state.Tools.Grid != 0.5 || state.Scenes["main"].Camera.Yaw != 45 || len(state.Scenes["main"].Hidden) != 1 {
		t.Errorf("the project's are %+v, %v", state, err)
	}
}
