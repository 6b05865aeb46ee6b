package edit_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"plinth/project/internal/edittest"
)

// leaves is an entity as its file has it: each value that is not an object by its path, and true for each object.
// Defaults are left out, and so is the order among siblings, of which a merge may take either.
type leaves map[string]any

func (l leaves) add(path string, v any) leaves {
	object, ok := v.(map[string]any)
	l[path] = v
	if ok {
		l[path] = true
	}
	for key, member := range object {
		if inner := path + "/" + key; inner != "/order" && inner != "/conflicts" {
			l.add(inner, member)
		}
	}
	return l
}

type storedConflict struct {
	Field, DeletedBy string
	Theirs           any
	Places           map[string]struct{ Transform any }
}

// stored is a scene file, read without any of Plinth's code.
type stored struct {
	entities  map[string]leaves
	conflicts map[string][]storedConflict
}

func readStored(t edittest.Tester, text []byte) stored {
	var file struct{ Entities map[string]any }
	var notes struct {
		Entities map[string]struct{ Conflicts []storedConflict }
	}
	edittest.Check(t, json.Unmarshal(text, &file))
	edittest.Check(t, json.Unmarshal(text, &notes))
	s := stored{map[string]leaves{}, map[string][]storedConflict{}}
	for id, e := range file.Entities {
		s.entities[id] = (leaves{}).add("", e)
		if notes.Entities[id].Conflicts != nil {
			s.conflicts[id] = notes.Entities[id].Conflicts
		}
	}
	return s
}

func differingLeaves(a, b leaves) (paths []string) {
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)) {
		if !reflect.DeepEqual(a[path], b[path]) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s stored) parent(id string) string {
	parent, _ := s.entities[id]["/parent"].(string)
	return parent
}

// offers reports whether a conflict of an entity has their value. Nil is a default, which a conflict spells out.
func (s stored) offers(id, path string, want any) bool {
	return slices.ContainsFunc(s.conflicts[id], func(c storedConflict) bool {
		field, theirs := c.Field, c.Theirs
		if field == "/parent" && path != field {
			field, theirs = "/components/Transform", c.Places[id].Transform
		}
		return field != "" && strings.HasPrefix(path+"/", field+"/") && (want == nil || reflect.DeepEqual(leaves{}.add(field, theirs)[path], want))
	})
}

// offersDeletion reports whether an entity or an ancestor has the conflict that a side deleted it.
func (s stored) offersDeletion(id, side string) bool {
	return id != "" && (slices.ContainsFunc(s.conflicts[id], func(c storedConflict) bool { return c.DeletedBy == side }) || s.offersDeletion(s.parent(id), side))
}

// wantEdits fails unless s has all that a side did to base, or offers it in a conflict.
func (s stored) wantEdits(t edittest.Tester, base, side stored, name string) {
	t.Helper()
	for id := range base.entities {
		if side.entities[id] == nil && s.entities[id] != nil && !s.offersDeletion(id, name) {
			t.Fatalf("%s: the deletion of %s is lost", name, id)
		}
	}
	for id, e := range side.entities {
		homeless := side.parent(id) != "" && s.entities[side.parent(id)] == nil && side.parent(id) == base.parent(id) && s.parent(id) == ""
		for _, path := range differingLeaves(base.entities[id], e) {
			switch {
			case s.entities[id] == nil:
				t.Fatalf("%s: the entity %s is lost", name, id)
			case reflect.DeepEqual(s.entities[id][path], e[path]):
			case name == "theirs" && s.offers(id, path, e[path]):
			case homeless && len(s.conflicts) == 0 && strings.HasPrefix(path, "/components/Transform/"): // it keeps its place in the world
			default:
				t.Fatalf("%s: %s%s is %v, not %v", name, id, path, s.entities[id][path], e[path])
			}
		}
	}
}

// wantNothingElse fails if s has what neither side has, or lacks an entity that both have.
func (s stored) wantNothingElse(t edittest.Tester, mine, theirs stored) {
	t.Helper()
	for id, e := range s.entities {
		for _, path := range differingLeaves(e, mine.entities[id]) {
			if !reflect.DeepEqual(e[path], theirs.entities[id][path]) {
				t.Fatalf("%s%s is %v, which neither side has", id, path, e[path])
			}
		}
	}
	s.wantShared(t, mine, theirs)
}

func (s stored) wantShared(t edittest.Tester, mine, theirs stored) {
	t.Helper()
	for id := range mine.entities {
		if theirs.entities[id] != nil && s.entities[id] == nil {
			t.Fatalf("%s is lost, which neither side deleted", id)
		}
	}
}
