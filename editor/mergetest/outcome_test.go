package mergetest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// outcome is one document as a side, the other side and the merge have it.
type outcome struct {
	base, side, other, got level
	removed                map[scene.ID]bool // from instances, by that side
	regroupedInPrefab      bool              // by the other side
	movedInPrefab          bool              // the other side has moved something there, or taken it from under what this side moved
}

func (o outcome) faults() (faults []string) {
	for id, was := range o.base {
		if o.side[id] == nil && o.got[id] != nil && o.deletedHere(id) {
			faults = append(faults, was.path+" was deleted, and is back")
		}
	}
	for id, e := range o.side {
		got := o.got[id]
		switch {
		case got == nil && (o.base[id] == nil && e.stored || o.base[id] != nil && o.other[id] != nil && e.stored):
			faults = append(faults, e.path+" is lost")
		case got != nil:
			faults = append(faults, o.wrongFacts(id)...)
			if o.keepsItsPlace(id) && !near(got.world, e.world) {
				faults = append(faults, fmt.Sprintf("%s is at %v, not %v", e.path, got.world, e.world))
			}
			if o.keepsItsOffset(id) && !o.side.standsAs(o.got, id) {
				faults = append(faults, fmt.Sprintf("%s has become %s, at %v", e.path, got.path, got.world))
			}
		}
	}
	return faults
}

// deletedHere tells a deletion in this document from one in a prefab, which need not reach what the other side has unpacked.
func (o outcome) deletedHere(id scene.ID) bool {
	if other := o.other[id]; other != nil && other.stored && !o.got[id].stored { // it stood in for a part that has its ID
		return false
	}
	return o.base[id].stored || o.removed[id]
}

func (o outcome) wrongFacts(id scene.ID) (faults []string) {
	was, e, other, got := o.base[id], o.side[id], o.other[id], o.got[id]
	fields := maps.Clone(e.facts)
	if was != nil {
		maps.Copy(fields, was.facts)
	}
	for field := range fields {
		want := e.facts[field]
		component, _, _ := strings.Cut(field, ".")
		meant := e.own(field) && (was == nil || was.facts[field] != want)
		agreed := other != nil && other.facts[field] == want && got.own(field)
		switch {
		case got.facts[field] == want || !meant && !agreed:
		case field != component && (got.facts[component] == "" || e.facts[component] == ""): // it is the component that is lost, if anything
		case other != nil && was != nil && was.facts[component] == "" && other.facts[field] == got.facts[field]: // both attached it
		default:
			faults = append(faults, fmt.Sprintf("%s of %s is %q, not %q", field, e.path, got.facts[field], want))
		}
	}
	return faults
}

// keepsItsPlace holds unless the entity follows something that has moved: a parent, or its prefab.
func (o outcome) keepsItsPlace(id scene.ID) bool {
	line, merged := o.side.lineage(id), o.got.lineage(id)
	for _, at := range slices.Concat(line, merged) {
		was, own, other, got := o.base[at], o.side[at], o.other[at], o.got[at]
		movedHere := was != nil && own != nil && !near(was.world, own.world)
		switch {
		case was == nil && own != nil && other != nil && !near(own.world, other.world):
			return false
		case o.regroupedInPrefab && own != nil && got != nil && !got.stored && own.parent != got.parent: // an override is relative to whichever is the parent
			return false
		case own != nil && own.waits:
			return false
		case was != nil && (other == nil || !near(was.world, other.world)):
			return false
		case movedHere && slices.Contains(line, at) != slices.Contains(merged, at): // the other side has put it elsewhere
			return false
		case movedHere && own.follows() && (got == nil || !got.follows() || other.prefab != own.prefab): // the other side has left that prefab
			return false
		case got != nil && got.follows() && (o.movedInPrefab || own == nil || own.prefab != got.prefab):
			return false
		}
	}
	return true
}

// keepsItsOffset holds for an entity that this side alone has added, moved or given a parent: it stands by that parent as it did.
func (o outcome) keepsItsOffset(id scene.ID) bool {
	was, e, other := o.base[id], o.side[id], o.other[id]
	if e.follows() || e.waits || o.regroupedInPrefab && !e.stored || o.got[e.parent] == nil {
		return false
	}
	if was == nil {
		return other == nil
	}
	return !o.base.standsAs(o.side, id) && other != nil && o.base.standsAs(o.other, id)
}

func near(a, b geom.Affine) bool {
	for i := range a.Axes {
		if a.Axes[i].Sub(b.Axes[i]).Len() > 1e-6 {
			return false
		}
	}
	return a.Origin.Sub(b.Origin).Len() < 1e-6
}
