package journal

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/disk"
)

// Abandoned is the log of a process that did not end in order.
type Abandoned struct {
	Tracks   []*AbandonedTrack // that have unsaved edits, oldest first
	Time     time.Time         // of the last step
	Lost     int               // places in which it is torn or damaged
	Version1 Version1

	folder *Folder
	id     string
}

// AbandonedTrack is one document of such a log, after its last step.
type AbandonedTrack struct {
	State
	number, base int
}

// Left lists the logs that hold unsaved edits, oldest first, and removes the others. Call it before New.
func (f *Folder) Left() (all []*Abandoned) {
	for _, id := range f.sweep() {
		left := &Abandoned{folder: f, id: id}
		switch err := left.survey(); {
		case err != nil:
			f.warn(fmt.Sprintf("%s is left as it is: %v", left.path(), err))
		case len(left.Tracks) == 0 || left.outdated():
			left.Discard()
		default:
			all = append(all, left)
		}
	}
	return all
}

func (l *Abandoned) path() string { return l.folder.path(l.id + logSuffix) }

func (l *Abandoned) donePath(t *AbandonedTrack) string {
	return l.folder.path(fmt.Sprint(l.id, ".", t.number, ".done"))
}

func (l *Abandoned) survey() error {
	info, err := l.folder.fsys.Stat(l.path())
	if err != nil {
		return err
	}
	data, err := fs.ReadFile(l.folder.fsys, l.path())
	if err != nil {
		return err
	}
	if v := versionOf(data); v > version {
		return fmt.Errorf("version %d is newer than this Plinth reads (%d); update Plinth", v, version)
	}
	records, lost := readRecords(data)
	if len(records) == 0 && lost > 0 {
		l.folder.warn(l.path() + " is damaged and holds no whole edit")
	}
	l.Time, l.Lost = info.ModTime(), lost
	tracks := map[int]*AbandonedTrack{}
	for _, r := range records {
		tracks[r.Track], l.Version1 = &AbandonedTrack{r.State, r.Track, r.Base}, r.Version1
	}
	for _, number := range slices.Sorted(maps.Keys(tracks)) {
		done, _ := disk.Exists(l.folder.fsys, l.donePath(tracks[number])) // in doubt it is offered again
		if !done && !tracks[number].Clean {
			l.Tracks = append(l.Tracks, tracks[number])
		}
	}
	return nil
}

// Discard removes the log.
func (l *Abandoned) Discard() { l.folder.remove(l.id) }

// Forget gives up some tracks, and the log with the last of them. With durably it does so on disk too.
func (l *Abandoned) Forget(tracks []*AbandonedTrack, durably bool) {
	l.Tracks = slices.DeleteFunc(slices.Clone(l.Tracks), func(t *AbandonedTrack) bool { return slices.Contains(tracks, t) })
	switch {
	case !durably:
	case len(l.Tracks) == 0:
		l.Discard()
	default:
		for _, t := range tracks {
			_ = disk.Write(l.folder.fsys, l.donePath(t), disk.Bytes(nil)) // or it is offered again
		}
	}
}

// Recovered is a document before and after the edits of a track.
type Recovered struct {
	Base, Edited *scene.Scene
	Assets       map[asset.ID]string
	Baseless     bool // the track's own base is missing
}

// Read replays a track. Now is the document as it is today, which stands in if the track's own base was never written.
func (l *Abandoned) Read(t *AbandonedTrack, now scene.Snapshot, types *schema.Set) (*Recovered, error) {
	data, err := fs.ReadFile(l.folder.fsys, l.path())
	if err != nil {
		return nil, err
	}
	own := l.readBase(t, types)
	base := cmp.Or(own, content.RecordsOf(now))
	result := &Recovered{Assets: map[asset.ID]string{}, Baseless: own == nil}
	maps.Copy(result.Assets, base.Assets)
	edited, latest := content.Records{Settings: base.Settings}, map[scene.ID]*scene.Entity{}
	for _, e := range base.Entities {
		latest[e.ID] = e.Copy() // building may change it
	}
	all, _ := readRecords(data)
	for _, r := range all {
		if r.Track != t.number {
			continue
		}
		records, err := content.DecodeProjectRecords(types, l.path(), r.text)
		if err != nil {
			return nil, err
		}
		maps.Copy(result.Assets, records.Assets)
		if r.Settings {
			edited.Settings = records.Settings
		}
		for _, e := range records.Entities {
			latest[e.ID] = e
		}
		for _, text := range r.Removed {
			id, _ := schema.ParseEntityID(text) // no scene has the zero ID
			delete(latest, id)
		}
	}
	edited.Entities = slices.Collect(maps.Values(latest))
	before, err := base.Build(l.path())
	if err != nil {
		return nil, err
	}
	after, err := edited.Build(l.path())
	if err != nil {
		return nil, err
	}
	result.Base, result.Edited = before.Scene, after.Scene
	return result, nil
}

// readBase returns nil if the base is missing or damaged.
func (l *Abandoned) readBase(t *AbandonedTrack, types *schema.Set) *content.Records {
	if t.base == 0 {
		return new(content.Records)
	}
	name := l.folder.basePath(l.id, t.base)
	data, _ := fs.ReadFile(l.folder.fsys, name)
	all, _ := readRecords(data)
	if len(all) == 0 {
		return nil
	}
	records, _ := content.DecodeProjectRecords(types, name, all[0].text)
	return records
}
