package mergetest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/internal/prefab"
)

// entity is one of a scene or a prefab, with its instances expanded.
type entity struct {
	path   string
	parent scene.ID
	prefab scene.ID // the source of the instance that it is a part of
	local  geom.Affine
	world  geom.Affine
	facts  map[string]string       // by field, as the console spells it
	own    func(field string) bool // whether the document itself says so, and not a prefab
	stored bool                    // its document has a record of it
	waits  bool                    // for the part that it was added under
}

type level map[scene.ID]*entity

// follows reports whether a prefab has a say in where the entity stands.
func (e *entity) follows() bool {
	return !e.own("Transform.position") || !e.own("Transform.rotation") || !e.own("Transform.scale")
}

// lineage lists an entity and its ancestors.
func (l level) lineage(id scene.ID) (ids []scene.ID) {
	for ; l[id] != nil; id = l[id].parent {
		ids = append(ids, id)
	}
	return ids
}

// standsAs reports whether an entity has the same parent, and the same place by that, in two levels.
func (l level) standsAs(other level, id scene.ID) bool {
	return l[id].parent == other[id].parent && near(l[id].local, other[id].local)
}

type document struct {
	level
	removed map[scene.ID]bool // the parts that its instances have deleted
}

// levels reads each scene and prefab of a commit, by the name that origin gives it.
func (files tree) levels(t *testing.T, origin func(document string) string) map[string]document {
	fsys := fstest.MapFS{}
	for path, text := range files {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	names, err := content.PrefabNames(fsys)
	must(t, err)
	documents := []string{"main"}
	for _, name := range names {
		documents = append(documents, content.PrefabPrefix+name)
	}
	all := map[string]document{}
	prefabs := content.ReadPrefabs(fsys, nil, nil)
	for _, name := range documents {
		file, err := content.ReadScene(fsys, name)
		must(t, err)
		l := document{level{}, map[scene.ID]bool{}}
		for slot, e := range file.Scene.All() {
			if outerInstance(e) {
				for _, o := range e.Prefab.Overrides {
					if o.Field == "" {
						l.removed[prefabs.InnerID(e, o.Entity)] = true
					}
				}
			}
			l.level[e.ID] = &entity{file.Scene.Path(slot), e.Parent, sourceOf(file.Scene, e), e.Transform.Matrix(), file.Scene.Matrix(slot), factsOf(t, e), ownFields(prefabs, file.Scene, e), !e.Inner(), prefab.Waiting(e)}
		}
		all[origin(name)] = l
	}
	return all
}

func sourceOf(s *scene.Scene, e *scene.Entity) scene.ID {
	if !e.Inner() {
		return 0
	}
	return s.Get(e.Prefab.Instance).Prefab.Source
}

func factsOf(t *testing.T, e *scene.Entity) map[string]string {
	var record struct {
		Components map[string]map[string]json.RawMessage
	}
	must(t, json.Unmarshal(content.EncodeEntity(e), &record))
	facts := map[string]string{"name": e.Name, "visible": fmt.Sprint(!e.Hidden)}
	for component, fields := range record.Components {
		facts[component] = "attached"
		for name, value := range fields {
			facts[component+"."+name] = string(value)
		}
	}
	return facts
}

func ownFields(prefabs *prefab.Library, s *scene.Scene, e *scene.Entity) func(string) bool {
	if !e.Inner() && !e.IsInstance() {
		return func(string) bool { return true }
	}
	root := e
	if e.Inner() {
		root = s.Get(e.Prefab.Instance)
	}
	return func(field string) bool {
		if root == e && (field == "name" || strings.HasPrefix(field, "Transform")) {
			return true
		}
		for _, o := range root.Prefab.Overrides {
			if strings.HasPrefix(field+".", o.Field+".") && prefabs.InnerID(root, o.Entity) == e.ID {
				return true
			}
		}
		return false
	}
}
