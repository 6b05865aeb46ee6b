package mergetest

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"plinth/editor/command"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

var (
	merges    = flag.Int("merges", 100, "how many pairs of branches to merge")
	firstSeed = flag.Int("seed", 0, "that of the first pair")
)

// branch is a commit with how it came about.
type branch struct {
	files  tree
	script string
	origin func(string) string
}

func (files tree) branch(t *testing.T, random *rand.Rand, prefix string, work func(*designer)) branch {
	d := &designer{Rand: random, prefix: prefix, base: files, origins: map[string]string{}}
	next := files.edited(t, io.Discard, func(s *command.Session) {
		d.session = s
		work(d)
	})
	return branch{next, strings.Join(d.script, "; "), d.origin}
}

func steps(n int) func(*designer) {
	return func(d *designer) {
		for range n {
			d.step()
		}
	}
}

func TestACleanMergeOfTwoProjectsHoldsWhatEachSideMeant(t *testing.T) {
	empty := emptyProject(t)
	var ran, conflicted, reported, clean int
	for seed := *firstSeed; seed < *firstSeed+*merges; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ran++
			random := rand.New(rand.NewPCG(uint64(seed), 15))
			base := empty.branch(t, random, "b", func(d *designer) {
				d.furnish()
				steps(d.IntN(7))(d)
			})
			mine := base.files.branch(t, random, "m", steps(1+random.IntN(4)))
			theirs := base.files.branch(t, random, "t", steps(1+random.IntN(4)))
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("\nbase:   %s\nmine:   %s\ntheirs: %s", base.script, mine.script, theirs.script)
				}
			})
			result, conflicts := merged(t, base.files, mine.files, theirs.files)
			if conflicts != nil {
				conflicted++
				wantResolvable(t, result, conflicts)
				return
			}
			faults := lostMeanings(t, base, mine, theirs, result)
			switch {
			case faults == nil:
				clean++
			case len(result.problems(t)) > 0:
				reported++
			default:
				t.Errorf("the merge is clean and has no problems, but\n%s", strings.Join(faults, "\n"))
			}
		})
	}
	t.Logf("%d right, %d with conflicts, %d clean for git and reported by check", clean, conflicted, reported)
	if ran >= 100 && clean < ran/2 {
		t.Errorf("only %d of %d merges were clean and right", clean, ran)
	}
}

// wantResolvable takes each side of all conflicts, after which the project must open and have none.
func wantResolvable(t *testing.T, files tree, conflicts []string) {
	isConflict := func(line string) bool { return strings.Contains(line, ": conflict") }
	if slices.ContainsFunc(conflicts, isConflict) && !slices.ContainsFunc(files.problems(t), isConflict) {
		t.Errorf("check tells nothing of %q", conflicts)
	}
	for _, side := range []string{"mine", "theirs"} {
		resolved := files.edited(t, io.Discard, func(s *command.Session) {
			for _, name := range s.Workspace.DocumentNames() {
				must(t, s.Run("setscene "+name))
				err := s.Run("resolve " + side + " --all")
				if err != nil && !strings.Contains(err.Error(), "no such conflict") {
					t.Errorf("resolving %s as %s: %v", name, side, err)
				}
			}
		})
		if left := resolved.problems(t); slices.ContainsFunc(left, isConflict) {
			t.Errorf("after taking %s: %q", side, left)
		}
	}
}

// lostMeanings lists what a side did, in any scene or prefab, and the merge does not have.
func lostMeanings(t *testing.T, base, mine, theirs branch, result tree) (faults []string) {
	before := base.files.levels(t, func(name string) string { return name })
	sides := [2]map[string]document{mine.files.levels(t, mine.origin), theirs.files.levels(t, theirs.origin)}
	for i, who := range []string{"mine", "theirs"} {
		own, other := [2]branch{mine, theirs}[i], [2]branch{mine, theirs}[1-i]
		got := result.levels(t, func(name string) string {
			if own.files[content.ScenePath(name)] != "" {
				return own.origin(name)
			}
			return other.origin(name)
		})
		moved := inPrefab(before, sides[1-i], isMoved) || inPrefab(before, sides[i], isMoved) && inPrefab(before, sides[1-i], isRearranged)
		for _, name := range slices.Sorted(maps.Keys(sides[i])) {
			if got[name].level == nil {
				faults = append(faults, fmt.Sprintf("%s: %s is lost", who, name))
				continue
			}
			o := outcome{before[name].level, sides[i][name].level, sides[1-i][name].level, got[name].level, sides[i][name].removed, inPrefab(before, sides[1-i], isRearranged), moved}
			for _, fault := range o.faults() {
				faults = append(faults, fmt.Sprintf("%s, in %s: %s", who, name, fault))
			}
		}
	}
	return faults
}

func isMoved(was, e *entity) bool { return !near(was.world, e.world) }

func isRearranged(was, e *entity) bool {
	return was.parent != e.parent || was.stored != e.stored || was.prefab != e.prefab
}

// inPrefab reports whether a side has changed an entity of any prefab in some way.
func inPrefab(base, side map[string]document, changed func(was, e *entity) bool) bool {
	for name, d := range side {
		for id, e := range d.level {
			if was := base[name].level[id]; name != "main" && was != nil && changed(was, e) {
				return true
			}
		}
	}
	return false
}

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
