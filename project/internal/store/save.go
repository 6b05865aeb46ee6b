package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/project/internal/disk"
	"plinth/project/internal/folder"
)

// original is a text that was read, and the records that it holds.
type original struct {
	text     []byte
	records  scene.Snapshot
	comments bool
}

const (
	maxOriginalBytes = 4 << 20 // a larger file is hardly one that a person has laid out
	maxOriginals     = 8
)

// Unsaved names the documents whose files a save would write or remove: the scenes and prefabs first.
func (s *Store) Unsaved() []string {
	var scenes, others []string
	for _, d := range s.documents {
		switch {
		case !d.Unsaved():
		case !d.Kind.HasEntities():
			others = append(others, d.path)
		case d.deleted:
			scenes = append(scenes, Title(d.file))
		default:
			scenes = append(scenes, Title(d.path))
		}
	}
	slices.Sort(others)
	return append(scenes, slices.Compact(others)...)
}

// Save writes all unsaved documents, each merged with whatever other programs have written to its file.
// It takes effect whole or not at all.
func (s *Store) Save() error {
	if err := s.Claim(); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	for _, d := range s.documents {
		d.View.Interrupt()
	}
	err := s.write(true, s.documents...)
	if err == nil {
		for _, d := range s.documents {
			d.layers = layers{}
		}
		s.restartJournal()
	}
	s.keepJournal = err != nil
	s.Journal()
	s.changed()
	return err
}

// write gives up if a file changes again each time that it has been merged. With all, these are all that the journal has.
func (s *Store) write(all bool, documents ...*Document) error {
	if err := s.Claim(); err != nil {
		return err
	}
	for tries := 3 + len(documents); ; tries-- {
		err := s.writeOnce(all, documents)
		changed, _ := errors.AsType[*disk.ChangedError](err)
		if changed == nil || tries == 0 {
			return err
		}
		if err := s.takeIn(changed); err != nil {
			return err
		}
	}
}

// takeIn merges a document with the file that has stopped a save, or says why the save cannot go on.
func (s *Store) takeIn(changed *disk.ChangedError) error {
	d := s.Owner(changed.Path)
	if d == nil {
		d = s.At(changed.Path)
		if d == nil || d.Kind.HasEntities() || d.file != "" {
			return fmt.Errorf("%s has appeared on disk, and saving would overwrite it; give your scene another name with `renamescene`", changed.Path)
		}
		d.file, d.saved = d.path, scene.New().Snapshot() // both have made it
		d.countUnsaved()
	}
	if d.deleted {
		return s.spare(d, changed)
	}
	if err := d.reload(); err != nil {
		return fmt.Errorf("%w, and saving would lose that: %w", changed, err)
	}
	return nil
}

// spare brings back a deleted document whose file has changed since.
func (s *Store) spare(d *Document, changed error) error {
	there, err := disk.Exists(s.folder.Disk(), d.file)
	if err != nil {
		return err
	}
	if !there {
		d.gone = true
		return nil
	}
	d.path, d.deleted = s.FreePath(d.path, d), false
	d.touch()
	s.changed()
	back := fmt.Errorf("%w, so the %s is back as %s; look at it, and delete it again if it should still go", changed, d.Kind.Noun, Title(d.path))
	return errors.Join(back, d.reload())
}

// saving is one document in a save.
type saving struct {
	*Document
	text     io.WriterTo // nil if it is deleted
	comments bool
	written  disk.Stamp
}

func (s *Store) writeOnce(all bool, documents []*Document) error {
	var plan []*saving
	var titles []string
	for _, d := range documents {
		if !d.Unsaved() {
			continue
		}
		each, err := d.prepareSave()
		if err != nil {
			return err
		}
		plan, titles = append(plan, each), append(titles, Title(d.path))
	}
	if plan == nil {
		return nil
	}
	retired := s.journal
	if !all || !retired.Begun() {
		retired = nil
	}
	err := s.host.Wait("Saving "+strings.Join(titles, ", "), func(ctx context.Context, _ func(int, int)) error {
		return s.folder.Commit(func(c *disk.Commit) error {
			c.Retire(retired.Path())
			return s.stage(ctx, c, plan)
		}, retired.End)
	})
	if err == nil {
		s.markSaved(plan)
	}
	return err
}

func (d *Document) prepareSave() (_ *saving, err error) {
	if d.deleted {
		return &saving{Document: d}, nil
	}
	records := d.Records.Snapshot()
	for _, o := range slices.Backward(d.originals) {
		if sameRecords(o.records, records) {
			return &saving{Document: d, text: bytes.NewReader(o.text), comments: o.comments}, nil
		}
	}
	text, err := d.Kind.Encode(d.path, records, d.store.host.AssetPaths())
	return &saving{Document: d, text: text}, err
}

func (d *Document) hasFile() bool { return d.file != "" && !d.gone }

func (s *Store) stage(ctx context.Context, c *disk.Commit, plan []*saving) error {
	trash := folder.NewTrash()
	for _, d := range plan {
		if !d.hasFile() || !d.deleted && d.path == d.file {
			continue
		}
		to := folder.NewVersion(d.file)
		if d.deleted {
			to = trash.Place(d.file)
		}
		info, err := s.folder.Disk().Stat(d.file)
		if err := errors.Join(ignoreMissing(err), disk.CheckWritable(d.file, info)); err != nil {
			return err
		}
		if err := c.Move(d.file, to, d.stamp.Content); err != nil {
			return err
		}
	}
	for _, d := range plan {
		if d.deleted {
			continue
		}
		var read disk.Checksum
		if d.hasFile() && d.path == d.file {
			read = d.stamp.Content
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		var err error
		d.written, err = c.Write(d.path, read, folder.NewVersion(d.path), func(w io.Writer) error {
			_, err := d.text.WriteTo(w)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (s *Store) markSaved(plan []*saving) {
	renamed := map[string]string{}
	for _, each := range plan {
		d := each.Document
		if d.comments && !each.comments && !d.deleted {
			s.log.Warn(d.file + " has comments, which this save drops; they stay in the version before, under .plinth/versions")
		}
		if d.file != "" && d.file != d.path && !d.deleted {
			renamed[d.file] = d.path
		}
		d.onDisk = onDisk{file: d.path, stamp: each.written, seen: each.written, comments: each.comments, originals: d.originals, beside: d.neighbours()}
		if d.deleted {
			d.file = ""
		}
		d.saved, d.unsaved, d.rebased = d.Records.Snapshot(), scene.Set{}, true
		d.touch()
	}
	s.folder.MoveVersions(renamed)
	for _, d := range plan {
		s.folder.TrimVersions(d.path)
	}
}

// SaveAs copies the project to a new or empty folder and saves there. The old
// folder stays as it was last saved, and work goes on in the new one.
func (s *Store) SaveAs(dir string, save func() error) error {
	if err := s.host.Wait("Copying the project", func(context.Context, func(int, int)) error { return s.folder.CopyTo(dir) }); err != nil {
		return err
	}
	leave, err := s.folder.MoveTo(dir)
	if err != nil {
		return err
	}
	defer leave()
	old := s.journal
	s.journal, s.left = nil, nil
	s.forgetTracks()
	err = save()
	if err == nil || !s.ReadOnly() && s.Sync() == nil { // until then only the old folder has the edits
		old.Drop()
	}
	return err
}
