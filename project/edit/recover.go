package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"plinth/engine/scene"
	"plinth/project"
	"plinth/project/internal/journal"
	"plinth/project/merge"
)

// Recoverable names the scenes of which a process that died left unsaved edits, and tells when it made the last.
func (w *Workspace) Recoverable() (names []string, last time.Time) {
	for _, left := range w.left {
		if last = left.Time; !slices.Contains(names, left.Name) {
			names = append(names, left.Name)
		}
	}
	return names, last
}

// DiscardRecoverable gives those edits up for good.
func (w *Workspace) DiscardRecoverable() error {
	err := w.Claim()
	for _, left := range w.left {
		left.Discard()
	}
	w.left = nil
	return err
}

// Recover brings those edits back, as one undo step in each scene, merged with
// whatever has been done to it since. What cannot be recovered now is kept.
func (w *Workspace) Recover() error {
	if err := w.Claim(); err != nil {
		return err
	}
	var failures []error
	shown, made := w.Current, map[string]*Document{}
	w.RefreshScenes()
	for _, left := range slices.Clone(w.left) {
		d, err := w.recoverOne(left, made)
		if err == nil && d.journal.log != nil { // only once they are safe in this process's own journal
			d.journal.recovered, err = true, d.journal.log.Flush()
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("the unsaved edits of %s are kept for later: %w", left.Name, err))
			continue
		}
		left.Discard()
		w.left = slices.DeleteFunc(w.left, func(other *journal.Left) bool { return other == left })
	}
	if slices.Contains(w.open, shown) {
		w.enter(shown)
	}
	return errors.Join(failures...)
}

// recoverOne adds to made the scenes that it has to make, by the name that their journal gives.
func (w *Workspace) recoverOne(left *journal.Left, made map[string]*Document) (*Document, error) {
	d, err := w.documentOf(left, made)
	if err != nil {
		return nil, err
	}
	now := scene.New().Snapshot()
	if d != nil {
		d.CancelGesture()
		now = d.Scene.Snapshot()
	}
	var found *journal.Recovered
	var result merge.Result
	if err := w.wait("Recovering "+left.Name, func(ctx context.Context, _ func(int, int)) (err error) {
		if found, err = left.Read(now); err == nil && d != nil {
			result, err = merge.Scenes(found.Base, found.Edited, sceneOf(now))
		}
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	if err := w.takeAssets(found.Assets); err != nil {
		return nil, err
	}
	if found.Lost > 0 {
		w.log.Warn(fmt.Sprintf("the journal of %s is torn or damaged in %s; the edits in the rest of it are recovered", left.Name, counted(found.Lost, "place")))
	}
	if d == nil {
		if err := w.addScene(w.FreeName(left.Name), found.Edited); err != nil {
			return nil, err
		}
		d, made[left.Name] = w.Current, w.Current
	} else if err := d.Do(become("Recover unsaved edits", result.Scene)); err != nil {
		return nil, err
	}
	d.tellOfConflicts(result.Conflicts)
	return d, w.recoverState(d, left.State)
}

// documentOf returns nil if the scene never had a file, or has none any more.
func (w *Workspace) documentOf(left *journal.Left, made map[string]*Document) (*Document, error) {
	for _, d := range w.open {
		if left.File != "" && d.file == left.File {
			return d, nil
		}
	}
	if left.File == "" || !slices.Contains(w.onDisk, left.File) || !slices.Contains(w.Scenes(), left.File) {
		return made[left.Name], nil
	}
	return w.document(left.File)
}

func (w *Workspace) recoverState(d *Document, s journal.State) error {
	w.enter(d)
	if s.File != "" && s.Name != s.File && d.Name != s.Name && project.CheckSceneName(s.Name) == nil {
		name := s.Name
		if w.checkFree(name, d.Name) != nil {
			name = w.FreeName(name)
		}
		if err := w.RenameScene(name); err != nil {
			return err
		}
	}
	if s.Start {
		if err := w.SetStartScene(); err != nil {
			return err
		}
	}
	if s.Deleted && len(w.Scenes()) > 1 {
		return w.DeleteScene(d.Name)
	}
	return nil
}

func become(label string, s *scene.Scene) Op {
	return Op{label, func(e *Edit) error {
		e.Become(s)
		return nil
	}}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}
