package merge

import (
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/internal/reference"
)

// inSameTerms returns the three scenes of a merge as they can be compared: each component
// is read in the same way in all, and a field that one side has renamed has one name.
func inSameTerms(base, mine, theirs *scene.Scene) (_, _, _ *scene.Scene) {
	alike := readAlike(base, mine, theirs)
	base, mine, theirs = alike[0], alike[1], alike[2]
	known := renamesOf(base)
	byMe, byThem := without(renamesOf(mine), known), without(renamesOf(theirs), known)
	if len(byMe)+len(byThem) == 0 {
		return base, mine, theirs
	}
	onlyMine, onlyTheirs := without(byMe, byThem), without(byThem, byMe)
	// Where the sides gave one field different names, it gets back the one that both definitions note as a former name.
	agreedMine, undoMine := undisputed(onlyMine, onlyTheirs)
	agreedTheirs, undoTheirs := undisputed(onlyTheirs, onlyMine)
	forBase := slices.Concat(without(byMe, onlyMine), agreedMine, agreedTheirs)
	notes := slices.Concat(known, forBase)
	return renamed(base, forBase, notes), renamed(mine, slices.Concat(undoMine, agreedTheirs), notes), renamed(theirs, slices.Concat(undoTheirs, agreedMine), notes)
}

func renamesOf(s *scene.Scene) []reference.Rename { return reference.Renames(s.At(scene.Root)) }

// without takes each of others out of list once, since a field can be renamed back and forth.
func without(list, others []reference.Rename) []reference.Rename {
	list = slices.Clone(list)
	for _, r := range others {
		if i := slices.Index(list, r); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}

// undisputed returns one side's renames of the fields that the other has not renamed, and what takes back the rest.
func undisputed(own, other []reference.Rename) (agreed, undo []reference.Rename) {
	for _, r := range own {
		same := func(o reference.Rename) bool {
			return strings.EqualFold(o.Component, r.Component) && strings.EqualFold(o.From, r.From)
		}
		if slices.ContainsFunc(other, same) || slices.ContainsFunc(undo, same) {
			undo = slices.Insert(undo, 0, reference.Rename{Component: r.Component, From: r.To, To: r.From})
		} else {
			agreed = append(agreed, r)
		}
	}
	return agreed, undo
}

// renamed returns s after renames, with these notes in place of its own.
func renamed(s *scene.Scene, renames, notes []reference.Rename) *scene.Scene {
	records := map[scene.ID]*scene.Entity{scene.SettingsID: reference.WithRenames(s.At(scene.Root), notes)}
	for _, e := range s.All() {
		next := e
		for _, r := range renames {
			next = reference.RenameField(next, s.Types(), r.Component, r.From, r.To)
		}
		if next != e {
			records[e.ID] = next
		}
	}
	return withRecords(s, records)
}
