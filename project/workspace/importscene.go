package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/project/internal/folder"
)

// SceneImporter makes scenes of the files of another program.
type SceneImporter struct {
	Extensions []string // in lower case, each with its dot
	// Read takes the system's own path, on any goroutine. Its errors begin with that.
	Read func(ctx context.Context, file string) ([]ImportedScene, error)
}

// ImportedScene is one scene of such a file.
type ImportedScene struct {
	Name     string          // it gets a number if that is taken
	Entities []*scene.Entity // without an Order, siblings keep the order of this list
}

var sceneImporters []SceneImporter

// RegisterSceneImporter adds one. Call it at start-up.
func RegisterSceneImporter(i SceneImporter) { sceneImporters = append(sceneImporters, i) }

// SceneImporters lists them. The caller must not change them.
func SceneImporters() []SceneImporter { return sceneImporters }

// Import makes the scenes of a file, each as New would, switches to the first, and returns their names.
func (list *Scenes) Import(file string) (names []string, err error) {
	i := slices.IndexFunc(sceneImporters, func(i SceneImporter) bool { return slices.Contains(i.Extensions, strings.ToLower(filepath.Ext(file))) })
	if i < 0 {
		return nil, fmt.Errorf("%s: no importer makes scenes of such a file", file)
	}
	var imported []ImportedScene
	if err := list.w.wait("Reading "+filepath.Base(file), func(ctx context.Context, _ func(int, int)) (err error) {
		imported, err = sceneImporters[i].Read(ctx, file)
		return err
	}); err != nil {
		return nil, err
	}
	if len(imported) == 0 {
		return nil, fmt.Errorf("%s has no scene", file)
	}
	scenes := make([]*scene.Scene, len(imported))
	for i, each := range imported {
		if scenes[i], err = each.build(); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	for i, each := range imported {
		names = append(names, list.FreeName(each.Name))
		if err := list.add("Import scene", names[i], scenes[i]); err != nil {
			return nil, err
		}
	}
	return names, list.w.Switch(names[0])
}

// build checks each record as an edit would. Parents must come before their children.
func (imported ImportedScene) build() (*scene.Scene, error) {
	s := component.NewLevel()
	tx := s.Begin()
	defer tx.Commit()
	for _, e := range imported.Entities {
		if e.Order == "" {
			parent := s.Slot(e.Parent)
			e.Order = new(tx.Gap(parent, s.LastChild(parent))).Next()
		}
		if _, err := tx.Add(e); err != nil {
			return nil, err
		}
	}
	return s, folder.CheckSceneName(imported.Name)
}
