package asset

import (
	"strings"
	"testing"
)

func kits(load func(string) (*Model, error)) *Library {
	l := NewLibrary(load)
	l.SetFiles([]File{
		{"1", "assets/cave/wall.gltf.glb", ModelKind, false}, {"2", "assets/town/wall.gltf.glb", ModelKind, false},
		{"3", "assets/town/Door.glb", ModelKind, false}, {"4", "assets/town/Door.png", ImageKind, false},
	})
	return l
}

func TestAnAssetIsFoundByAnyNameThatIsUnique(t *testing.T) {
	l := kits(nil)
	for name, want := range map[string]ID{
		"assets/cave/wall.gltf.glb": "1", `town\wall.gltf.glb`: "2", "./assets/town/Door.glb": "3", "door.GLB": "3", "Door": "3", "builtin:cube": "builtin:cube",
	} {
		if got, err := l.Find(name, ModelKind); got != want {
			t.Errorf("%s is %q (%v), want %q", name, got, err, want)
		}
	}
	for name, want := range map[string]string{"wall": "ambiguous", "Door.png": "is no model", "oor.glb": "no asset", "builtin:teapot": "no asset"} {
		if _, err := l.Find(name, ModelKind); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", name, err, want)
		}
	}
}

func TestAStemLosesOnlyExtensions(t *testing.T) {
	for file, want := range map[string]string{"kit/wall.gltf.glb": "wall", "wall.001.glb": "wall.001", "a.b/Box.GLB": "Box", ".glb": ".glb"} {
		if got := Stem(file); got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
}

func TestTheFileAtItsOldPathStandsInForALostID(t *testing.T) {
	loads := 0
	l := kits(func(string) (*Model, error) {
		loads++
		return new(Model), nil
	})
	l.Remember("lost", "assets/town/Door.glb")
	door, _ := l.Model("3")
	if got, err := l.Model("lost"); got != door || loads != 1 {
		t.Errorf("got another model (%v) after %d loads", err, loads)
	}
}
