// Package stage is the scene manager: it finds a project's scenes by name, runs
// any number of them in step, and frees the assets that none of them needs. It
// only reads the project, and touches no window and no GPU.
package stage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/audio"
	"plinth/engine/content"
	"plinth/engine/play"
	_ "plinth/engine/plugins" // a game has all that is built in
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/internal/spelling"
)

// Manager belongs to one goroutine.
type Manager struct {
	// Host steps the scenes. At first its Audio has no device.
	*play.Host
	Project content.Project
	Assets  *asset.Library
	// Freed, unless nil, is called whenever Assets may have let go of models.
	Freed func()

	files   fs.FS
	source  *content.Assets
	changed chan *content.Catalog // nil unless the files are watched
	log     *slog.Logger
	created map[string]*scene.Scene
	active  []*Scene
	kept    []asset.ID
}

// Open reads the project at the root of files. No scene is active yet.
func Open(files fs.FS, log *slog.Logger) (*Manager, error) {
	project, err := content.ReadProject(files)
	if err != nil {
		return nil, err
	}
	m := &Manager{Project: project, Host: play.NewHost(project.Input.WithDefaults(), audio.New(nil, log), log), files: files, log: log, created: map[string]*scene.Scene{}}
	m.source = content.OpenAssets(files, func(warning string) { log.Warn(warning) })
	m.Assets = m.source.Library
	m.Game.Variables.Become(project.Variables)
	m.Game.Prefab = m.prefabs()
	return m, nil
}

func (m *Manager) warn(warnings []string) {
	for _, warning := range warnings {
		m.log.Warn(warning)
	}
}

// Names lists the project's scenes and those that were created, sorted.
func (m *Manager) Names() ([]string, error) {
	names, err := content.SceneNames(m.files)
	names = slices.AppendSeq(names, maps.Keys(m.created))
	slices.Sort(names)
	return slices.Compact(names), err
}

// Create names a scene that was made in code. Each start of it runs a fork, so it stays as it is.
func (m *Manager) Create(name string, s *scene.Scene) error {
	names, err := m.Names()
	if err != nil {
		return err
	}
	if strings.TrimSpace(name) == "" {
		return errors.New("a scene needs a name")
	}
	if i := index(names, name); i >= 0 {
		return fmt.Errorf("there is already a scene %q", names[i])
	}
	m.created[name] = s
	return nil
}

// Find returns the first active scene of that name, in any letter case, or nil.
func (m *Manager) Find(name string) *Scene {
	var names []string
	for _, s := range m.active {
		names = append(names, s.name)
	}
	if i := index(names, name); i >= 0 {
		return m.active[i]
	}
	return nil
}

// Active lists the scenes that run, in the order in which they were started.
func (m *Manager) Active() []*Scene { return slices.Clone(m.active) }

// index prefers the exact spelling. It is -1 if there is no such name.
func index(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(other string) bool { return spelling.Same(other, name) })
}

// spell returns a scene's name as the project writes it now. The empty name is the start scene's.
func (m *Manager) spell(name string) (string, error) {
	names, err := m.Names()
	if err != nil {
		return "", err
	}
	if len(names) == 0 {
		return "", errors.New("the project has no scene")
	}
	wanted := cmp.Or(name, m.Project.StartScene)
	if i := index(names, wanted); i >= 0 {
		return names[i], nil
	}
	if renamed := content.Successor(wanted, names, func(each string) []string { return content.PeekFormerNames(m.files, each) }); renamed != "" {
		return renamed, nil
	}
	if name == "" {
		return names[0], nil
	}
	return "", fmt.Errorf("there is no scene %q; did you mean %q?", name, spelling.Nearest(name, names))
}

// WillBeDrawn is [content.Assets.WillBeDrawn].
func (m *Manager) WillBeDrawn() { m.source.WillBeDrawn() }

// prefabs reads each one when it is first spawned.
func (m *Manager) prefabs() func(name string) ([]*scene.Entity, error) {
	library := sync.OnceValue(func() *prefab.Library {
		return content.ReadPrefabs(m.files, content.ReadDefinitions(m.files).Types, func(file *content.SceneFile) {
			for id, path := range file.Assets {
				m.Assets.Remember(id, path)
			}
		})
	})
	names := sync.OnceValue(func() []string {
		all, _ := content.PrefabNames(m.files) // then each is reported as missing
		return all
	})
	return func(name string) ([]*scene.Entity, error) {
		if i := index(names(), name); i >= 0 {
			name = names()[i]
		}
		t := library().Get(scene.PrefabRef{Name: name}, "")
		if t.Err != nil {
			return nil, t.Err
		}
		return t.Entities(), nil
	}
}
