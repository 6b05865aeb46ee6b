package edit_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/edittest"
)

func TestChangesThatFollowEditsEqualThoseFoundAfresh(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := playerOf(t, smallTree(t, 8))
		committed := sceneFile(t, p.Doc.Encode()).Scene
		p.Reshape()
		edit.Managed{p.Doc}.CompareWith(committed)
		verify := func() {
			list, kinds := changesAfresh(committed, p.Doc.Scene)
			if got := p.Doc.Changes().List(); !slices.Equal(got, list) {
				t.Fatalf("got %v, want %v", got, list)
			}
			for id, want := range kinds {
				if got := p.Doc.Changes().Of(id); got != want {
					t.Fatalf("%s has the change %d, want %d", id, got, want)
				}
			}
		}
		for range edittest.Actions {
			verify()
			p.Act(verify)
		}
		verify()
	})
}

func changesAfresh(committed, now *scene.Scene) (list []scene.ID, kinds map[scene.ID]edit.Change) {
	kinds = map[scene.ID]edit.Change{}
	note := func(e *scene.Entity, kind edit.Change) {
		list, kinds[e.ID] = append(list, e.ID), kind
		for above := now.Get(e.Parent); above != nil; above = now.Get(above.Parent) {
			kinds[above.ID] = max(kinds[above.ID], edit.ChangedBelow)
		}
	}
	for _, slot := range now.Subtree(nil, scene.Root) {
		if e := now.At(slot); committed.Get(e.ID) == nil {
			note(e, edit.Added)
		} else {
			kinds[e.ID] = edit.Unchanged
			if !e.Equal(committed.Get(e.ID)) {
				note(e, edit.Modified)
			}
		}
	}
	for _, slot := range committed.Subtree(nil, scene.Root) {
		if e := committed.At(slot); now.Get(e.ID) == nil {
			note(e, edit.Removed)
		}
	}
	return list, kinds
}
