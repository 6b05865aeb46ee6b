package mergetest

import (
	"errors"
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
	"plinth/internal/prefab"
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
		refused := false // as it should be, where the choice would put a prefab into itself
		resolved := files.edited(t, io.Discard, func(s *command.Session) {
			for _, name := range s.Workspace.Scenes.DocumentNames() {
				must(t, s.Run("setscene "+name))
				err := s.Run("resolve " + side + " --all")
				refused = refused || errors.Is(err, prefab.ErrCycle)
				if err != nil && !refused && !strings.Contains(err.Error(), "no such conflict") {
					t.Errorf("resolving %s as %s: %v", name, side, err)
				}
			}
		})
		if left := resolved.problems(t); !refused && slices.ContainsFunc(left, isConflict) {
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
