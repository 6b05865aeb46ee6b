// Package reading links package content and no plugin, as a tool that only reads projects does.
package reading

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/go-json-experiment/json"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/schema"
)

func printDoors(dir string) error {
	file, err := content.ReadScene(os.DirFS(dir), "main")
	if err != nil {
		return err
	}
	for _, e := range file.Scene.All() {
		if door := component.DefinedOn(e, "Door"); door != nil {
			if speed, ok := door.Field("speed"); ok {
				fmt.Println(e.Name, speed.Number())
			}
		}
	}
	return nil
}

func Example() {
	fmt.Println(printDoors("testdata"))
	// Output:
	// Gate 2
	// <nil>
}

func TestThePluginsComponentsAreKeptWithoutAWarning(t *testing.T) {
	if schema.Find("Spin") != nil {
		t.Fatal("the plugins are linked in")
	}
	files, _ := filepath.Glob("../../../cmd/editor/testdata/release*/project/scenes/*.scene.json")
	if len(files) == 0 {
		t.Fatal("there are no stored projects")
	}
	for _, name := range append(files, "testdata/scenes/main.scene.json") {
		file, err := content.ReadScene(os.DirFS(filepath.Dir(filepath.Dir(name))), strings.TrimSuffix(filepath.Base(name), ".scene.json"))
		if err != nil || len(file.Warnings) > 0 {
			t.Fatalf("%s: %v %+v", name, err, file)
		}
		stored, _ := os.ReadFile(name)
		records := content.RecordsOf(file.Scene.Snapshot())
		again := content.EncodeScene(records.Settings, records.Entities, func(id asset.ID) string { return file.Assets[id] })
		if got, want := entitiesOf(t, again), entitiesOf(t, stored); got != want {
			t.Errorf("%s is written as\n%s\nand was\n%s", name, got, want)
		}
	}
}

// entitiesOf returns those of a scene file, in canonical JSON.
func entitiesOf(t *testing.T, text []byte) string {
	var file struct {
		Entities jsontext.Value `json:"entities"`
	}
	if err := errors.Join(json.Unmarshal(text, &file), file.Entities.Canonicalize()); err != nil {
		t.Fatal(err)
	}
	return string(file.Entities)
}
