package edit

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plinth/engine/scene"
)

func TestChangesThatFollowEditsEqualThoseFoundAfresh(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := playerOf(t, smallTree(t, 8))
		committed := sceneFile(t, p.d.Encode()).Scene
		p.reshape()
		p.d.compareWith(committed)
		verify := func() {
			list, kinds := changesAfresh(committed, p.d.Scene)
			if got := p.d.Changes().List(); !slices.Equal(got, list) {
				t.Fatalf("got %v, want %v", got, list)
			}
			for id, want := range kinds {
				if got := p.d.Changes().Of(id); got != want {
					t.Fatalf("%s has the change %d, want %d", id, got, want)
				}
			}
		}
		for range actions {
			verify()
			p.act(verify)
		}
		verify()
	})
}

func changesAfresh(committed, now *scene.Scene) (list []scene.ID, kinds map[scene.ID]Change) {
	kinds = map[scene.ID]Change{}
	note := func(e *scene.Entity, kind Change) {
		list, kinds[e.ID] = append(list, e.ID), kind
		for above := now.Get(e.Parent); above != nil; above = now.Get(above.Parent) {
			kinds[above.ID] = max(kinds[above.ID], ChangedBelow)
		}
	}
	for _, slot := range now.Subtree(nil, scene.Root) {
		if e := now.At(slot); committed.Get(e.ID) == nil {
			note(e, Added)
		} else if kinds[e.ID] = Unchanged; !e.Equal(committed.Get(e.ID)) {
			note(e, Modified)
		}
	}
	for _, slot := range committed.Subtree(nil, scene.Root) {
		if e := committed.At(slot); now.Get(e.ID) == nil {
			note(e, Removed)
		}
	}
	return list, kinds
}
