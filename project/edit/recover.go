package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"plinth/engine/scene"
	"plinth/project/internal/folder"
	"plinth/project/internal/journal"
	"plinth/project/internal/merge"
)

// Recoverable names the scenes of which a process that died left unsaved edits, and tells when it made the last.
func (w *Workspace) Recoverable() (names []string, last time.Time) {
	for _, left := range w.left {
		if left.Time.After(last) {
			last = left.Time
		}
		if !slices.Contains(names, left.Name) {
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
	if err := cmp.Or(w.Claim(), w.mayArrange()); err != nil {
		return err
	}
	w.RefreshScenes()
	r := recovery{Workspace: w, made: map[origin]*Document{}}
	var failures []error
	var taken []*journal.Left
	for _, left := range w.left {
		if err := r.takeEdits(left); err != nil {
			failures = append(failures, fmt.Errorf("the unsaved edits of %s are kept for later: %w", left.Name, err))
		} else {
			taken = append(taken, left)
		}
	}
	failures = append(failures, r.arrange())
	for _, left := range taken {
		if w.Current != nil {
			failures = append(failures, w.recoverBindings(left.Input), w.recoverDefinitions(left.Defined))
		}
	}
	unsafe := w.syncJournals()
	for _, each := range r.wishes {
		each.doc.refreshInstances(false) // it was not open when the prefabs that were recovered with it came
		each.doc.journal.kept = each.doc.journal.log != nil
	}
	if unsafe != nil {
		w.log.Warn(fmt.Sprintf("the recovered edits will be offered again at the next start: %v", unsafe))
	}
	for _, left := range taken {
		if unsafe == nil {
			left.Discard()
		}
		w.left = slices.DeleteFunc(w.left, func(other *journal.Left) bool { return other == left })
	}
	return errors.Join(failures...)
}

// recovery first takes each journal's edits, and then arranges all the scenes
// at once, since one may want the name that another gives up.
type recovery struct {
	*Workspace
	made   map[origin]*Document // the scenes that have no file; they are opened last
	wishes []*wish
}

// origin tells the journals of one scene from those of others: by its file, or else by its name.
type origin struct{ file, name string }

// wish is what the journals want for a scene, apart from its records.
type wish struct {
	doc            *Document
	name           string // empty to keep its own
	start, deleted bool
}

func (r *recovery) takeEdits(left *journal.Left) error {
	from := origin{file: left.File}
	if left.File == "" {
		from.name = left.Name
	}
	d, err := r.documentOf(left.File)
	if d = cmp.Or(d, r.made[from]); err != nil || d == nil && left.Deleted {
		return err
	}
	now, changed := scene.New().Snapshot(), left.File != ""
	if d != nil {
		d.CancelGesture()
		now, changed = d.Scene.Snapshot(), d.stamp.Content != left.Stamp || d.unsaved.Len() > 0
	}
	var found *journal.Recovered
	var result merge.Result
	types := r.Definitions().Types
	left.Types = types
	if err := r.wait("Recovering "+left.Name, func(ctx context.Context, _ func(int, int)) (err error) {
		if found, err = left.Read(now); err != nil {
			return err
		}
		found.Base.Define(types)
		if found.Edited.Define(types); d != nil {
			result, err = merge.Scenes(found.Base, found.Edited, sceneOf(now))
		}
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return err
	}
	if err := r.takeAssets(found.Assets); err != nil {
		return err
	}
	if d == nil {
		if d, err = r.newDocument(left.Name, found.Edited); err != nil {
			return err
		}
		d.workspace, r.made[from] = nil, d // it journals nothing until it has its name
	} else if err := d.Do(become("Recover unsaved edits", result.Scene)); err != nil {
		return err
	}
	if found.Lost > 0 {
		r.log.Warn(fmt.Sprintf("the journal of %s is torn or damaged in %s; the edits in the rest of it are recovered", left.Name, counted(found.Lost, "place")))
	}
	if found.Baseless && changed {
		r.log.Warn(fmt.Sprintf("the journal of %s lacks the scene that it was begun on, which has changed since; the entities that it names are taken whole", left.Name))
	}
	if left.Deleted && changed {
		r.log.Warn(fmt.Sprintf("scene %s has changed since it was deleted, so it stays; delete it again if it should still go", d.Name))
	}
	d.tellOfConflicts(result.Conflicts)
	wish := r.wishOf(d)
	wish.start, wish.deleted = wish.start || left.Start, left.Deleted && !changed
	if left.Name != left.File || d.workspace == nil && wish.name == "" {
		wish.name = left.Name
	}
	return nil
}

// documentOf opens the scene of a file. It returns nil if there is none any more.
func (r *recovery) documentOf(file string) (*Document, error) {
	if d := withFile(r.open, file); d != nil {
		return d, nil
	}
	if !slices.Contains(r.onDisk, file) || withFile(r.deleted, file) != nil || r.Opened(file) != nil {
		return nil, nil
	}
	return r.document(file)
}

func (r *recovery) wishOf(d *Document) *wish {
	if i := slices.IndexFunc(r.wishes, func(w *wish) bool { return w.doc == d }); i >= 0 {
		return r.wishes[i]
	}
	r.wishes = append(r.wishes, &wish{doc: d})
	return r.wishes[len(r.wishes)-1]
}

func (r *recovery) arrange() error {
	if len(r.wishes) == 0 {
		return nil
	}
	if r.Current != nil {
		r.Current.CancelGesture()
	}
	var gone []*Document
	for _, wish := range r.wishes {
		if d := wish.doc; wish.deleted && d.workspace != nil && len(r.Scenes())+len(r.made) > 1 {
			r.open, r.deleted, gone = without(r.open, d), append(r.deleted, d), append(gone, d)
		}
	}
	r.giveNames()
	if err := r.showOne(gone); err != nil {
		return err
	}
	for _, d := range gone {
		r.Current.remember(r.deleting(d))
	}
	shown := r.Current
	defer r.enter(shown)
	for _, wish := range r.wishes {
		if wish.start && slices.Contains(r.open, wish.doc) {
			r.enter(wish.doc)
			if err := r.SetStartScene(); err != nil {
				return err
			}
		}
	}
	return nil
}

// giveNames renames the scenes and opens those that were made. One whose name is taken gets a number after it.
func (r *recovery) giveNames() {
	old := map[*Document]string{}
	for _, wish := range r.wishes {
		if d := wish.doc; wish.name != "" && !slices.Contains(r.deleted, d) {
			old[d], d.Name = d.Name, ""
		}
	}
	start := r.start
	for _, wish := range r.wishes {
		d := wish.doc
		was, named := old[d]
		if !named {
			continue
		}
		name := r.FreeName(wish.name)
		if name != d.file && folder.CheckSceneName(name) != nil {
			name = r.FreeName("recovered")
		}
		if d.Name = name; d.workspace == nil {
			d.workspace, r.open = r.Workspace, append(r.open, d)
		} else if name != was {
			if d.remember(r.renaming(d, was, name)); strings.EqualFold(start, was) {
				r.start = name
			}
		}
	}
}

// showOne makes sure of a current scene. If none opens, those that have just been deleted come back.
func (r *recovery) showOne(gone []*Document) error {
	switch {
	case slices.Contains(r.open, r.Current):
	case len(r.open) > 0 && r.open[len(r.open)-1].Prefab() == "":
		r.enter(r.open[len(r.open)-1])
	case !slices.ContainsFunc(r.Scenes(), func(name string) bool { return r.Switch(name) == nil }):
		r.open, r.deleted = gone, r.deleted[:len(r.deleted)-len(gone)]
		return errors.New("no other scene opens, so none is deleted")
	}
	return nil
}

func become(label string, s *scene.Scene) Op {
	return Op{label, func(e *Edit) error { return e.become(s) }}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}
