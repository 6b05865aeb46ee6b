package stage

import (
	"sync"
	"time"

	"plinth/engine/content"
)

// lookEvery is the least time between two looks at the files.
const lookEvery = 200 * time.Millisecond

// Watch looks for changed assets in the background, for FollowAssets, until stop is called.
func (m *Manager) Watch() (stop func()) {
	m.changed = make(chan *content.Catalog, 1)
	done, taken := make(chan struct{}), m.source.Catalog()
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for last, pause := taken, lookEvery; ; {
			select {
			case <-done:
				return
			case <-time.After(pause):
			}
			start := time.Now()
			now := content.ReadCatalog(m.files, last)
			if now.Same(last) && !now.Same(taken) && len(m.changed) == 0 { // it has changed, and is no longer being written
				m.changed <- now
				taken = now
			}
			last, pause = now, max(lookEvery, 4*time.Since(start))
		}
	})
	return func() {
		close(done)
		watcher.Wait()
	}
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
