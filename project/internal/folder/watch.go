package folder

import (
	"slices"

	"plinth/engine/content"
	"plinth/internal/watch"
)

var watchedFolders = []string{"scenes", "prefabs", "components", "assets", content.ConvertedFolder, content.PlaytestFolder}

// Watch calls changed, on a goroutine of its own, with the slash paths of the files
// that have changed in the project, until it is closed. Hidden files and folders do not count.
func (p *Folder) Watch(changed func(paths []string)) error {
	watcher, err := watch.Start(p.Dir, slices.Concat(watchedFolders, []string{content.ProjectPath}), changed)
	if err != nil {
		return err
	}
	p.stopWatching()
	p.watcher = watcher
	p.changed = changed
	return nil
}

func (p *Folder) stopWatching() {
	if p.watcher != nil {
		p.watcher.Close()
		p.watcher = nil
	}
}
