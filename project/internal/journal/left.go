package journal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/disk"
)

// Left is the log of a process that did not end in order.
type Left struct {
	State // after its last edit
	Edits int
	Time  time.Time
	// Types are the project's, for Read to tell its own components from built-in ones of the same name.
	Types *schema.Set

	folder *Folder
	id     string
	base   int
}

// Left lists the logs that hold unsaved edits, oldest first, and removes the
// others. Call it before New. Stamp gives that of a scene's file.
func (f *Folder) Left(stamp func(scene string) disk.Stamp) (all []*Left) {
	for _, id := range f.sweep() {
		left, err := f.survey(id)
		if err != nil {
			f.warn(fmt.Sprintf("%s is left as it is: %v", f.path(id+logSuffix), err))
			continue
		}
		if left.Edits == 0 {
			f.warn(f.path(id+logSuffix) + " is damaged and holds no whole edit")
		}
		saved, err := f.root.ReadFile(f.path(id + savedSuffix))
		if left.Edits == 0 || left.Clean || err == nil && string(saved) == stamp(left.Name).String() {
			f.remove(id)
		} else {
			all = append(all, left)
		}
	}
	return all
}

func (f *Folder) survey(id string) (*Left, error) {
	info, err := f.root.Stat(f.path(id + logSuffix))
	if err != nil {
		return nil, err
	}
	data, err := f.root.ReadFile(f.path(id + logSuffix))
	if v := versionOf(data); v > version {
		return nil, fmt.Errorf("version %d is newer than this Plinth reads (%d); update Plinth", v, version)
	}
	left := &Left{Time: info.ModTime(), folder: f, id: id}
	for r := range readRecords(data) {
		if r != nil {
			left.State, left.base, left.Edits = r.State, r.Base, left.Edits+1
		}
	}
	return left, err
}

// Discard removes the log.
func (l *Left) Discard() { l.folder.remove(l.id) }

// Recovered is a scene before and after the edits of a log.
type Recovered struct {
	Base, Edited *scene.Scene
	Assets       map[asset.ID]string
	Lost         int  // records that were torn or damaged
	Baseless     bool // the log's own base is missing
}

// Read replays the log. Now is the scene as it is today, which stands in if the log's own base was never written.
func (l *Left) Read(now scene.Snapshot) (*Recovered, error) {
	name := l.folder.path(l.id + logSuffix)
	data, err := l.folder.root.ReadFile(name)
	if err != nil {
		return nil, err
	}
	own := l.readBase()
	base := cmp.Or(own, content.RecordsOf(now))
	result, edited := &Recovered{Assets: map[asset.ID]string{}, Baseless: own == nil}, content.Records{Settings: base.Settings}
	maps.Copy(result.Assets, base.Assets)
	latest := map[scene.ID]*scene.Entity{}
	for r := range readRecords(data) {
		if r == nil {
			result.Lost++
			continue
		}
		records, err := content.DecodeProjectRecords(l.Types, name, r.text)
		if err != nil {
			return nil, err
		}
		if maps.Copy(result.Assets, records.Assets); r.Settings {
			edited.Settings = records.Settings
		}
		for _, e := range records.Entities {
			latest[e.ID] = e
		}
		for _, text := range r.Removed {
			id, _ := schema.ParseEntityID(text) // no scene has the zero ID
			latest[id] = nil
		}
	}
	for _, e := range base.Entities {
		if _, changed := latest[e.ID]; !changed {
			latest[e.ID] = e.Copy() // building may change it
		}
	}
	edited.Entities = slices.DeleteFunc(slices.Collect(maps.Values(latest)), func(e *scene.Entity) bool { return e == nil })
	before, err := base.Build(name)
	if err != nil {
		return nil, err
	}
	after, err := edited.Build(name)
	if err != nil {
		return nil, err
	}
	result.Base, result.Edited = before.Scene, after.Scene
	return result, nil
}

func (l *Left) readBase() *content.Records {
	name := l.folder.basePath(l.id, l.base)
	data, _ := l.folder.root.ReadFile(name)
	for r := range readRecords(data) {
		if r != nil {
			records, _ := content.DecodeProjectRecords(l.Types, name, r.text)
			return records
		}
	}
	return nil
}
