package document

import (
	"io"
	"io/fs"
	"runtime"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/merge"
)

// Scene and Prefab have one format.
var (
	Scene = register(Kind{
		Noun: "scene", Format: "plinth-scene", Pattern: "*.scene.json", codec: tree{},
		Match: func(path string) bool {
			name := content.SceneName(path)
			return name != "" && content.PrefabName(name) == ""
		},
	})
	Prefab = register(Kind{
		Noun: "prefab", Format: "plinth-scene", Pattern: "*.prefab.json", codec: tree{isPrefab: true},
		Match: func(path string) bool { return content.PrefabName(content.SceneName(path)) != "" },
	})
)

// HasEntities reports whether the records of this kind are entities, and not the members of an object.
func (k *Kind) HasEntities() bool {
	_, ok := k.codec.(tree)
	return ok
}

// DecodeIn is Decode for a file of a project that has these types, of which some may have the names of built-in ones.
func (k *Kind) DecodeIn(types *schema.Set, name string, text []byte) (*content.SceneFile, error) {
	if k.HasEntities() {
		return content.DecodeProjectScene(types, name, text)
	}
	return k.Decode(name, text)
}

// tree is the codec of a file of entities.
type tree struct{ isPrefab bool }

func (tree) Decode(name string, text []byte) (*content.SceneFile, error) {
	return content.DecodeLoneScene(name, text)
}

func (tree) Encode(_ string, records scene.Snapshot, paths AssetPaths) (io.WriterTo, error) {
	return content.RecordsOf(records).Text(paths, runtime.GOMAXPROCS(0)), nil
}

func (t tree) Merge(_ string, base, mine, theirs *scene.Scene, options ...merge.Option) (merge.Result, error) {
	if t.isPrefab {
		options = append(slices.Clip(options), merge.AsPrefab())
	}
	return merge.Scenes(base, mine, theirs, options...)
}

// InProject tells a merge of the components and the saved prefabs of the project that its files lie in.
func InProject(files fs.FS, types *schema.Set) []merge.Option {
	return []merge.Option{merge.WithTypes(types), merge.WithPrefabs(content.ReadPrefabs(files, types, nil))}
}

func (tree) Diff(before, after *scene.Scene, paths AssetPaths) []string {
	return merge.Diff(before, after, paths)
}
