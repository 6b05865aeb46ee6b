package workspace

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

const tableFile = "prefabs/Table.prefab.json"

// withTable has a cup on a table, which is an instance.
func withTable(t *testing.T) session {
	s := newSite(t, "Table", "Cup").launch()
	table, err := s.Current.MatchOne("Table")
	edittest.Check(t, err)
	s.do("Cup", edit.Parent(table))
	s.Current.Select(table)
	edittest.Check(t, s.Prefabs.Make("Table"))
	return s
}

func TestUnsavedPrefabsAndOverridesAreRecovered(t *testing.T) {
	s := withTable(t)
	s.do("Cup", edit.Rename("Mug"))
	edittest.Check(t, s.Switch("prefabs/Table"))
	s.do("Cup", edittest.Move(0, 1, 0))
	edittest.Check(t, s.store.Sync())
	next := s.copy().recover()
	edittest.Check(t, next.Switch("main"))
	next.wantAt("Table/Mug", geom.Vec3{0, 1, 0})
	next.save()
	next.wantFile("main", "Table")
	next.wantFile("prefabs/Table", "Cup Table")
}

func TestInstancesFollowAPrefabThatChangesOnDisk(t *testing.T) {
	s := withTable(t)
	s.save()
	for _, open := range []bool{true, false} {
		if !open {
			edittest.Check(t, s.Scenes.Close("prefabs/Table"))
		}
		before := s.read(tableFile)
		s.gitPull("prefabs/Table", func(theirs session) { theirs.do("Cup", edittest.Move(0, 2, 0)) })
		s.FollowFiles()
		s.wantAt("Cup", geom.Vec3{0, 2, 0})
		edittest.Check(t, os.Remove(s.path(tableFile)))
		s.FollowFiles()
		if s.Current.Scene.Len() != 1 {
			t.Errorf("with its file gone the instance has %d entities", s.Current.Scene.Len())
		}
		s.put(tableFile, before)
		s.FollowFiles()
		s.wantAt("Cup", geom.Vec3{})
		if s.Current.Unsaved() {
			t.Error("following a prefab has made the scene unsaved")
		}
	}
}

func TestAGameReadsInstancesExpanded(t *testing.T) {
	s := withTable(t)
	s.do("Cup", edittest.Move(3, 0, 0))
	s.save()
	file, err := content.ReadScene(os.DirFS(s.dir), "main")
	edittest.Check(t, err)
	cup := file.Scene.FirstChild(file.Scene.FirstChild(scene.Root))
	if e := file.Scene.At(cup); !e.Equal(s.Current.Scene.Get(e.ID)) || e.Transform.Position[0] != 3 {
		t.Errorf("the game reads %s", show(e))
	}
}

func TestPrefabsThatMultiplyPastTheLimitAreRefused(t *testing.T) {
	f := newSite(t)
	for level := range 6 { // 1,111,111 entities
		entities := []*scene.Entity{scene.NewEntity("Root")}
		for range 10 {
			e := scene.NewEntity("Part")
			e.Parent = entities[0].ID
			if level > 0 {
				e.Prefab = &scene.Prefab{PrefabRef: scene.PrefabRef{Name: fmt.Sprint(level - 1)}}
			}
			entities = append(entities, e)
		}
		s, _ := scene.Load(nil, entities)
		f.put(content.ScenePath(fmt.Sprint(content.PrefabPrefix, level)), edit.NewDocument("", s, edittest.Library(), edittest.Quiet).Encode())
	}
	s := f.launch()
	_, err := s.Prefabs.NewInstance("5", "")
	wantError(t, err, "limit of 250000 entities")
}

// Were the earlier of two such steps undone first, the later could never be.
func TestStepsOnOneEntityOfAPrefabAreUndoneLatestFirstEvenIfTheyCancelOut(t *testing.T) {
	apply := func(s session, y float64) {
		edittest.Check(t, s.Switch("main"))
		s.do("Cup", edittest.Move(0, y, 0))
		edittest.Check(t, s.Prefabs.Apply(edit.SelectedChanges("")))
	}
	inPrefab := func(s session, y float64) {
		edittest.Check(t, s.Switch("prefabs/Table"))
		s.do("Cup", edittest.Move(0, y, 0))
	}
	undo := func(s session, name string, steps int) {
		edittest.Check(t, s.Switch(name))
		for range steps {
			edittest.Check(t, s.Current.Undo())
		}
	}
	refused := func(s session, name string) {
		edittest.Check(t, s.Switch(name))
		if err := s.Current.Undo(); err == nil || !strings.Contains(err.Error(), tableFile+", Cup has been changed since") {
			t.Fatalf("undoing in %s gave %v", name, err)
		}
	}

	s := withTable(t)
	apply(s, 1)
	inPrefab(s, 2)
	inPrefab(s, -2)
	refused(s, "main")
	undo(s, "prefabs/Table", 2)
	undo(s, "main", 2)
	s.wantAt("Cup", geom.Vec3{})

	inPrefab(s, 1)
	apply(s, 2)
	apply(s, -2)
	refused(s, "prefabs/Table")
	undo(s, "main", 4)
	undo(s, "prefabs/Table", 1)
	s.wantAt("Cup", geom.Vec3{})

	apply(s, 1)
	edittest.Check(t, s.Switch("prefabs/Table"))
	s.do("Table", edit.Rename("Desk")) // another entity is no hindrance
	undo(s, "main", 2)
	s.wantAt("Cup", geom.Vec3{})
}
