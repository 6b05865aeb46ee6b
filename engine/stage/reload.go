package stage

import (
	"errors"
	"os"

	"plinth/engine/content"
	"plinth/internal/watch"
)

// Watch looks for changed assets in the background, for FollowAssets, until stop is called. The project must be a folder on disk.
func (m *Manager) Watch() (stop func(), err error) {
	top, err := m.files.Open(".")
	if err != nil {
		return nil, err
	}
	defer top.Close() //nolint:errcheck // only read
	folder, onDisk := top.(*os.File)
	if !onDisk {
		return nil, errors.New("the project is no folder on disk")
	}
	changed, last := make(chan *content.Catalog, 1), m.source.Catalog()
	watcher, err := watch.Start(folder.Name(), []string{content.AssetFolder}, func([]string) {
		last = content.ReadCatalog(m.files, last)
		select {
		case <-changed: // which is out of date
		default:
		}
		changed <- last
	})
	if err != nil {
		return nil, err
	}
	m.changed = changed
	return watcher.Close, nil
}

// FollowAssets shows the assets that have been loaded again. Call it between steps.
func (m *Manager) FollowAssets() {
	select {
	case now := <-m.changed:
		m.source.Take(now)
	default:
	}
	if changed := m.Assets.Changes(); changed != nil {
		for _, s := range m.active {
			s.Level().World.FollowAssets(changed)
		}
		if m.Freed != nil {
			m.Freed()
		}
	}
}
