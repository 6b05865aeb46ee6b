package project_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/logging"
	"plinth/project"
	"plinth/project/internal/folder"
)

// openSample creates and opens the sample. Any warning, then or later, fails the test.
func openSample(t *testing.T) *project.Project {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "sample")
	if err := project.CreateSample(dir); err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(dir, slog.New(logging.To(func(level slog.Level, text string) {
		if level >= slog.LevelWarn {
			t.Errorf("%v: %s", level, text)
		}
	})))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func TestSampleHasItsScenesAndStartsInTheCourtyard(t *testing.T) {
	p := openSample(t)
	names, err := (*folder.Folder)(p).SceneNames()
	if want := []string{"cave", "courtyard", "hall", "prefabs/Cave crate", "prefabs/Coin", "prefabs/Door", "prefabs/Key", "prefabs/Lantern", "prefabs/Lift"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("scenes are %q, %v; want %q", names, err, want)
	}
	if p.Info.StartScene != "courtyard" {
		t.Errorf("the start scene is %q; want courtyard", p.Info.StartScene)
	}
}

func TestEverySampleModelLoads(t *testing.T) {
	p := openSample(t)
	if len(p.Assets.Files()) == 0 {
		t.Fatal("the sample has no assets")
	}
	for _, file := range p.Assets.Files() {
		if _, err := p.Assets.Model(file.ID); err != nil && file.Kind == asset.ModelKind {
			t.Errorf("%s: %v", file.Path, err)
		}
	}
}

// A file's list of assets is written from the library, so this also fails if a scene uses a missing model.
func TestSampleScenesAreAsTheEditorWritesThem(t *testing.T) {
	p := openSample(t)
	for _, name := range []string{"cave", "courtyard", "hall", "prefabs/Cave crate", "prefabs/Coin", "prefabs/Door", "prefabs/Key", "prefabs/Lantern", "prefabs/Lift"} {
		stored, err := os.ReadFile(filepath.Join(p.Dir, content.ScenePath(name)))
		if err != nil {
			t.Fatal(err)
		}
		file, err := content.DecodeScene(name, stored)
		if err != nil {
			t.Fatal(err)
		}
		var entities []*scene.Entity
		for _, e := range file.Scene.All() {
			entities = append(entities, e)
		}
		if !bytes.Equal(stored, content.EncodeScene(file.Scene.At(scene.Root), entities, p.Assets.Path)) {
			t.Errorf("saving %s would change its file", name)
		}
	}
}
