package workspace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/merge"
	"plinth/project/internal/store"
)

// FileConflict is a choice that a merge has left in a file that has no entities.
type FileConflict struct {
	Path  string
	Field string // such as input/use
	// Text tells of it on one line, and Mine and Theirs what choosing each side leaves.
	Text, Mine, Theirs string
}

// conflictSearch remembers how far the files that are not open have been searched.
type conflictSearch struct {
	catalog     *content.Catalog
	definitions *content.Definitions
	searched    map[string]string // the fingerprint of each material
}

// FileConflicts lists those of project.json, the definitions, the materials, the playtests and the import settings. It opens the files that have any.
func (w *Workspace) FileConflicts() (all []FileConflict) {
	w.openConflicted()
	for _, d := range w.store.Documents() {
		if d.Kind.HasEntities() || d.Deleted() || d.Gone() {
			continue
		}
		for _, c := range document.Conflicts(d.Records, merge.NamesIn(w.Project.Assets.Path)) {
			field := c.Title
			if inner := strings.TrimPrefix(c.Field, "value"); strings.HasPrefix(inner, ".") || inner == "" { // a member's record has its JSON in that field
				field += inner
			} else {
				field += " in " + c.Field
			}
			c.Topic = "conflict in " + field
			all = append(all, FileConflict{d.Path(), field, c.Text(), c.Mine, c.Theirs})
		}
	}
	return all
}

func (w *Workspace) openConflicted() {
	w.Playtests.All() // which opens them
	search, catalog := &w.shown.conflicts, w.Project.Catalog()
	if search.catalog == catalog && search.definitions == w.Definitions.All() {
		return
	}
	before := search.searched
	*search = conflictSearch{catalog, w.Definitions.All(), map[string]string{}}
	marked := func(text string) bool { return strings.Contains(text, `"`+document.ConflictsKey+`"`) }
	var paths []string
	for _, path := range slices.Sorted(maps.Keys(w.Definitions.All().Files)) {
		if marked(w.Definitions.All().Files[path].Text) {
			paths = append(paths, path)
		}
	}
	for _, e := range catalog.Entries {
		if e.MetaOf == e.Path && e.Meta.Keeps(document.ConflictsKey) {
			paths = append(paths, e.Path+content.MetaSuffix)
		}
		if content.DocumentKindOf(e.Kind()) == nil {
			continue
		}
		search.searched[e.Path] = catalog.Fingerprint(e)
		if search.searched[e.Path] == before[e.Path] {
			continue
		}
		if text, _, _ := w.folder.Read(e.Path); marked(string(text)) { // loading it tells of any fault
			paths = append(paths, e.Path)
		}
	}
	for _, path := range paths {
		_, _ = w.store.Open(path) // likewise
	}
}

// ResolveFiles chooses our side or theirs of those [Workspace.FileConflicts] that wanted takes.
func ResolveFiles(theirs bool, wanted func(FileConflict) bool) edit.Op {
	return edit.Op{Label: "Take " + string(merge.SideOf(theirs)), Run: func(e *edit.Edit) error {
		if e.Document().Running() {
			return edit.ErrPlaying
		}
		w := Of(e.Document())
		chosen := map[string][]bool{}
		for _, c := range w.FileConflicts() {
			chosen[c.Path] = append(chosen[c.Path], wanted(c))
		}
		for _, path := range slices.Sorted(maps.Keys(chosen)) {
			if err := resolveFile(e, w.store.At(path), merge.SideOf(theirs), chosen[path]); err != nil {
				return err
			}
		}
		return nil
	}}
}

// resolveFile is told of each of the document's conflicts, in their order, whether it is meant.
func resolveFile(e *edit.Edit, d *store.Document, side merge.Side, chosen []bool) error {
	if !slices.Contains(chosen, true) {
		return nil
	}
	resolved := document.SceneOf(d.Records.Snapshot())
	tx, next := resolved.Begin(), 0
	_, err := merge.Resolve(tx, resolved.Subtree(nil, scene.Root), side, func(int, merge.Conflict) bool {
		next++
		return chosen[next-1]
	}, func(text string) { e.Warn("%s", text) })
	tx.Commit()
	if err != nil {
		return err
	}
	text, err := d.Kind.Text(d.Path(), resolved.Snapshot(), e.Assets.Path)
	if err != nil {
		return fmt.Errorf("that side does not fit the rest of the file; choose for its other conflicts first, or for all at once: %w", err)
	}
	if e.Batch().Empty() {
		e.NameSubject(d.Path())
	} else {
		e.NameSubject("several files")
	}
	return e.Batch().Rewrite(d, text)
}
