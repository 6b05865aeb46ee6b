package store

import (
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
)

// movedTo returns where another program has taken a file that held some records, or "".
// Known is the scenes and prefabs that were there beside it, and so are others.
func (s *Store) movedTo(file string, records scene.Snapshot, known []string) (to string) {
	kind := document.KindOf(file)
	if there, err := disk.Exists(s.folder.Disk(), file); there || err != nil || kind == nil {
		return ""
	}
	switch {
	case kind == document.Scene:
		to = s.renamedScene(content.SceneName(file), content.FormerNames(records.At(scene.Root)))
	case kind == document.Prefab:
		to = s.renamedPrefab(records)
	case liesIn(file, content.AssetFolder):
		to = s.movedAsset(file)
	}
	if to == file || slices.Contains(known, to) {
		return ""
	}
	return to
}

// renamedScene finds the scene that has had a name; or, after a step back in time, the one that has a former name again.
func (s *Store) renamedScene(name string, formerNames []string) string {
	names, _ := content.SceneNames(s.folder.Files()) // then there is none
	found := content.Successor(name, names, func(each string) []string { return content.PeekFormerNames(s.folder.Files(), each) })
	if found != "" {
		return content.ScenePath(found)
	}
	for _, former := range slices.Backward(formerNames) {
		if slices.Contains(names, former) {
			return content.ScenePath(former)
		}
	}
	return ""
}

// renamedPrefab finds the one prefab that has the same root.
func (s *Store) renamedPrefab(records scene.Snapshot) (found string) {
	names, _ := content.PrefabNames(s.folder.Files()) // then there is none
	for _, name := range names {
		path := content.ScenePath(content.PrefabPrefix + name)
		read, err := s.read("Reading", document.Prefab, path)
		if err != nil || !hasRootOf(read.Scene, records) {
			continue
		}
		if found != "" {
			return ""
		}
		found = path
	}
	return found
}

func hasRootOf(prefab *scene.Scene, records scene.Snapshot) bool {
	for slot, e := range records.All() {
		if slot != scene.Root && e.Parent == 0 {
			return prefab.Get(e.ID) != nil
		}
	}
	return false
}

func (s *Store) movedAsset(file string) string {
	s.folder.ScanAssets()
	asset, isMeta := strings.CutSuffix(file, content.MetaSuffix)
	e := s.folder.Catalog().WithID(s.folder.Catalog().Trace(asset))
	switch {
	case e == nil:
		return ""
	case isMeta:
		return e.Path + content.MetaSuffix
	}
	return e.Path
}

func (d *Document) neighbours() []string {
	if !d.Kind.HasEntities() {
		return nil
	}
	return d.store.Neighbours(d.path, d)
}
