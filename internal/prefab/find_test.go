package prefab

import (
	"io/fs"
	"maps"
	"slices"
	"testing"

	"plinth/engine/scene"
)

func libraryOf(files map[string]*scene.Scene) *Library {
	read := func(name string) (*scene.Scene, error) {
		if files[name] == nil {
			return nil, fs.ErrNotExist
		}
		return files[name], nil
	}
	return NewLibrary(read, func() []string { return slices.Sorted(maps.Keys(files)) })
}

const sharedRoot scene.ID = 7

// withRoot returns a prefab of one entity, which is an instance if of has a name.
func withRoot(of scene.PrefabRef) *scene.Scene {
	e := scene.NewEntity("Root")
	e.ID = sharedRoot
	e.SetPrefab(scene.Prefab{PrefabRef: of})
	s, _ := scene.Load(nil, []*scene.Entity{e})
	return s
}

func TestAFormerNameTellsApartPrefabsWithTheSameIDs(t *testing.T) {
	box := withRoot(scene.PrefabRef{})
	l := libraryOf(map[string]*scene.Scene{"Ball": withRoot(scene.PrefabRef{}), "Box": box})
	crate := scene.PrefabRef{Name: "Crate", Source: sharedRoot}
	if got := l.Get(crate, ""); got.Err == nil {
		t.Fatalf("it has guessed %s", got.Name)
	}
	tx := box.Begin()
	if err := l.Track(box, "Box").RecordRename(tx, "Crate"); err != nil {
		t.Fatal(err)
	}
	tx.Commit()
	l.Forget("Box")
	if got := l.Get(crate, ""); got.Name != "Box" {
		t.Errorf("Crate is %s: %v", got.Name, got.Err)
	}
}

func TestAVariantWithItsOriginalsIDsIsNotTakenForThat(t *testing.T) {
	torch := scene.PrefabRef{Name: "Torch", Source: sharedRoot}
	l := libraryOf(map[string]*scene.Scene{"Torch": withRoot(scene.PrefabRef{}), "Taller": withRoot(torch)})
	if got := l.Get(scene.PrefabRef{Name: "Tall", Source: sharedRoot}, ""); got.Name != "Taller" {
		t.Errorf("the renamed variant is %s", got.Name)
	}
	l = libraryOf(map[string]*scene.Scene{"Lamp": withRoot(scene.PrefabRef{}), "Tall": withRoot(torch)})
	if got := l.Get(torch, ""); got.Name != "Lamp" {
		t.Errorf("the renamed original is %s", got.Name)
	}
}
