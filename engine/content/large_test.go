package content

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// largeScene is long enough to be written and read in several pieces.
func largeScene() []byte {
	random := rand.New(rand.NewPCG(3, 4))
	entities := make([]*scene.Entity, 3*chunkEntities+7)
	for i := range entities {
		e := scene.NewEntity(fmt.Sprint("Prop ", i))
		e.ID, e.Order, e.Transform.Position = scene.ID(random.Uint64N(1<<63)+1), "a0", geom.Vec3{float64(i), 0.25, -1}
		if i > 0 {
			e.Parent, e.Components = entities[i/10].ID, entities[i/2].Components
		}
		if i%100 == 0 {
			e.Set(component.ModelType, &component.Model{Asset: asset.Primitive("cube"), Part: fmt.Sprint(i)})
		}
		entities[i] = e
	}
	return EncodeScene(nil, entities, func(id asset.ID) string { return string(id) })
}

func TestALargeSceneReadsTheSameInPiecesAndWhole(t *testing.T) {
	text := largeScene()
	for layout, data := range map[string][]byte{
		"as written": text, "CRLF": bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), "re-indented": bytes.ReplaceAll(text, []byte("\n  "), []byte("\n\t")),
	} {
		if records, err := (dialect{}).readInRuns(newReader("large", data)); records == nil {
			t.Errorf("%s: it is not read in runs: %v", layout, err)
		}
		file, err := DecodeScene("large", data)
		if err != nil {
			t.Fatal(layout, err)
		}
		var entities []*scene.Entity
		for _, e := range file.Scene.All() {
			entities = append(entities, e)
		}
		if again := EncodeScene(nil, entities, func(id asset.ID) string { return string(id) }); !bytes.Equal(again, text) || len(entities) != 3*chunkEntities+7 {
			t.Errorf("%s: %d entities, which save differently", layout, len(entities))
		}
	}
}

func TestAFaultInALargeSceneNamesItsLine(t *testing.T) {
	lines := strings.Split(string(largeScene()), "\n")
	const first = 6 // the index of the first entity's line
	last := len(lines) - 1
	for !strings.Contains(lines[last], `"name"`) {
		last--
	}
	for want, line := range map[string]string{
		"name is 7":     strings.Replace(lines[last], `"name":`, `"name":7,"x":`, 1),
		"duplicate key": lines[first][:22] + lines[last][22:],
	} {
		broken := append(append(lines[:last:last], line), lines[last+1:]...)
		_, err := DecodeScene("large", []byte(strings.Join(broken, "\n")))
		if prefix := fmt.Sprintf("large:%d: %s", last+1, want); err == nil || !strings.HasPrefix(err.Error(), prefix) {
			t.Errorf("got %v, want %s", err, prefix)
		}
	}
}

func TestATransformIsWrittenAsItsSchemaWouldWriteIt(t *testing.T) {
	vectors := []geom.Vec3{{}, {1, 1, 1}, {-0.5, 1e-9, 3e14}}
	for i := range 27 {
		transform := scene.Transform{Position: vectors[i%3], Rotation: vectors[i/3%3], Scale: vectors[i/9]}
		if got, want := appendTransform(nil, &transform), scene.TransformType.AppendStored(nil, &transform, nil, ""); !bytes.Equal(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheAssetsOfASceneAreKnownFromItsTop(t *testing.T) {
	e := scene.NewEntity("Wall")
	e.Order = "a0"
	e.Set(component.ModelType, &component.Model{Asset: "0123456789abcdef"})
	text := EncodeScene(nil, []*scene.Entity{e}, func(asset.ID) string { return "assets/wall.glb" })
	files := fstest.MapFS{ScenePath("cut"): {Data: text[:len(text)-30]}, ScenePath("broken"): {Data: []byte("{")}}
	if got := fmt.Sprint(PeekAssets(files, "cut"), PeekAssets(files, "broken"), PeekAssets(files, "gone")); got != "[0123456789abcdef] [] []" {
		t.Error(got)
	}
}
