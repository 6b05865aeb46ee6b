package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/internal/spelling"
)

// claim is something that a step has touched: a path, with all below it; or a document, in some records or as a whole.
type claim struct {
	path     string
	document *Document
	patch    scene.Patch
	whole    bool
	provided *provision
}

// Provides is a change that does nothing. It marks a step as having brought about something that records can refer
// to, so that it is not undone beneath a later step which has made such a reference. Title names that in messages.
func Provides(title string, referredToBy func(*scene.Entity) bool) Change {
	return &provision{title, referredToBy}
}

type provision struct {
	title        string
	referredToBy func(*scene.Entity) bool
}

func (p *provision) Apply(bool) error { return nil }
func (p *provision) claims() []claim  { return []claim{{provided: p}} }

func (p *provision) takenUpBy(c claim) bool {
	refers := func(e *scene.Entity) bool { return e.Stored() != nil && p.referredToBy(e.Stored()) }
	if c.whole && !c.document.Deleted() {
		for _, e := range c.document.Records.Snapshot().All() {
			if refers(e) {
				return true
			}
		}
	}
	return slices.ContainsFunc(c.patch, func(change scene.Change) bool { return refers(change.After) && !refers(change.Before) })
}

func claimsOf(changes []Change) (all []claim) {
	for _, c := range changes {
		if claiming, ok := c.(interface{ claims() []claim }); ok {
			all = append(all, claiming.claims()...)
		}
	}
	return all
}

// claims has its home even without a patch, so that no document is deleted beneath a step that lies in its history.
func (step *Step) claims() []claim {
	return append(claimsOf(step.changes), claim{document: step.home, patch: step.Patch})
}

// checkUppermost fails if a later step that still stands has touched what a step did. Such steps may
// have cancelled each other out; but with this one undone beneath them, they could not be undone.
func (s *Store) checkUppermost(step *Step) error {
	for _, later := range slices.Backward(s.standing) {
		if later == step {
			break
		}
		for _, own := range step.claims() {
			for _, other := range later.claims() {
				if own.provided != nil && own.provided.takenUpBy(other) {
					return fmt.Errorf("%s has been used since; first undo %q in %s", own.provided.title, later.Label, Title(later.home.path))
				}
				if what := own.overlap(other); what != "" {
					return fmt.Errorf("%s %w; first undo %q in %s", what, prefab.ErrChanged, later.Label, Title(later.home.path))
				}
			}
		}
	}
	return nil
}

// overlap names what two claims share, or returns "".
func (c claim) overlap(other claim) string {
	switch {
	case c.path != "" && other.path != "" && (liesIn(spelling.Fold(c.path), spelling.Fold(other.path)) || liesIn(spelling.Fold(other.path), spelling.Fold(c.path))):
		return c.path
	case c.document == nil || c.document != other.document:
		return ""
	case c.whole || other.whole:
		return c.document.path
	}
	var touched scene.Set
	for _, change := range other.patch {
		touched.Put(change.Slot, !change.Before.SameStored(change.After))
	}
	for _, change := range c.patch {
		if touched.Has(change.Slot) && !change.Before.SameStored(change.After) {
			return "in " + c.document.path + ", " + cmp.Or(cmp.Or(change.After, change.Before).Name, "a setting")
		}
	}
	return ""
}

// liesIn reports whether a path is top, or lies under it.
func liesIn(path, top string) bool { return path == top || strings.HasPrefix(path, top+"/") }
