// Package prefab expands the prefab instances in a scene into ordinary records,
// and turns edits of those back into overrides. It touches no files.
//
// A scene is in one of two forms. Stored, as in its file, an instance is one record with
// its overrides. Resolved, that record has the components of the prefab's root, and
// inner entities below it. [scene.Entity.Stored] leads back, one record at a time.
package prefab

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

// maxEntities is the most that one prefab may have, with all that is nested in it.
const maxEntities = 250_000

// ConflictsKey is the member of an entity in which a merge lists its conflicts.
const ConflictsKey = "conflicts"

// ErrCycle is why a prefab cannot be inside another.
var ErrCycle = errors.New("a prefab cannot contain itself")

// Library reads each of a project's prefabs once. It belongs to one goroutine.
type Library struct {
	read  func(name string) (*scene.Scene, error)
	names func() []string
	types *schema.Set

	files     map[string]file
	found     map[scene.PrefabRef]string
	templates map[string]*Template
	held      map[string]map[string]bool // all that each prefab contains, and itself
}

type file struct {
	*scene.Scene
	roots formerRoots
	err   error
}

// NewLibrary is given the way to a prefab in its stored form, which it may change, and to the names of all.
func NewLibrary(read func(name string) (*scene.Scene, error), names func() []string) *Library {
	l := &Library{read: read, names: names}
	l.SetTypes(nil)
	return l
}

// NoPrefabs returns a library in which every prefab is missing.
func NoPrefabs() *Library {
	return NewLibrary(func(string) (*scene.Scene, error) { return nil, fs.ErrNotExist }, func() []string { return nil })
}

// SetTypes tells of the components that the project defines, and forgets all prefabs.
func (l *Library) SetTypes(types *schema.Set) {
	l.types, l.files = types, map[string]file{}
	l.Forget()
}

// Forget has these prefabs read again, and all found and built again.
func (l *Library) Forget(names ...string) {
	for _, name := range names {
		delete(l.files, name)
	}
	l.found, l.templates, l.held = map[scene.PrefabRef]string{}, map[string]*Template{}, map[string]map[string]bool{}
}

func (l *Library) file(name string) file {
	f, known := l.files[name]
	if !known {
		f.Scene, f.err = l.read(name)
		if f.err == nil {
			f.Define(l.types)
			f.roots = member[formerRoots](f.Scene, formerRootsKey)
		}
		l.files[name] = f
	}
	return f
}

// find goes by the name, unless the prefab of that name lacks the root and just one other has it, as after a renaming.
func (l *Library) find(ref scene.PrefabRef) string {
	name, known := l.found[ref]
	if known {
		return name
	}
	name = ref.Name
	f := l.file(name)
	if missing := errors.Is(f.err, fs.ErrNotExist); missing || f.err == nil && ref.Source != 0 && f.Len() > 0 && !f.knows(ref.Source) {
		heirs := l.candidates(ref, missing)
		if len(heirs) == 1 {
			name = heirs[0]
		}
		for _, other := range l.names() {
			if missing && spelling.Same(other, ref.Name) {
				name = other
			}
		}
	}
	l.found[ref] = name
	return name
}

// contains reports whether one prefab is another, or has it at any depth.
func (l *Library) contains(outer, inner string) bool {
	if l.held[outer] == nil {
		held := map[string]bool{outer: true}
		for todo := []string{outer}; len(todo) > 0; todo = todo[1:] {
			if f := l.file(todo[0]); f.err == nil {
				for _, e := range f.All() {
					if e.IsInstance() && !held[l.find(e.Prefab.PrefabRef)] {
						name := l.find(e.Prefab.PrefabRef)
						held[name], todo = true, append(todo, name)
					}
				}
			}
		}
		l.held[outer] = held
	}
	return l.held[outer][inner]
}

// Get returns a prefab as it is inside the prefab within, or with "" in a scene. It is the same Template until Forget.
func (l *Library) Get(ref scene.PrefabRef, within string) *Template {
	name := l.find(ref)
	switch {
	case name == within:
		return placeholder(name, fmt.Errorf("%s cannot go into %s: %w", name, name, ErrCycle))
	case within != "" && l.contains(name, within):
		return placeholder(name, fmt.Errorf("%s cannot go into %s, which it contains: %w", name, within, ErrCycle))
	case l.templates[name] == nil:
		l.templates[name] = l.build(name)
	}
	t := l.templates[name]
	if t.Err != nil {
		return l.explained(t, ref)
	}
	return t.seenFrom(ref.Source)
}

// explained returns a placeholder that names the prefabs which a missing one could have become.
func (l *Library) explained(t *Template, ref scene.PrefabRef) *Template {
	if t.bySource[ref.Source] == nil {
		t.bySource[ref.Source] = t
		if errors.Is(l.file(t.Name).err, fs.ErrNotExist) {
			if heirs := l.candidates(ref, true); len(heirs) > 1 {
				t.bySource[ref.Source] = placeholder(t.Name, fmt.Errorf("%w, and could be any of %s; `replace` the instance by the right one", t.Err, strings.Join(heirs, ", ")))
			}
		}
	}
	return t.bySource[ref.Source]
}

func (l *Library) build(name string) *Template {
	f := l.file(name)
	if errors.Is(f.err, fs.ErrNotExist) {
		return placeholder(name, fmt.Errorf("the prefab %s is missing", name))
	} else if f.err != nil {
		return placeholder(name, f.err)
	} else if f.Len() == 0 {
		return placeholder(name, fmt.Errorf("the prefab %s is empty", name))
	}
	resolved, err := l.Resolve(f.Scene, name)
	if err != nil {
		return placeholder(name, fmt.Errorf("prefab %s: %w", name, err))
	}
	t := newTemplate(name, resolved, plainLayout(resolved))
	if f.roots != nil {
		t.resolved, t.roots = resolved, f.roots
	}
	return t
}

// Problems says, sorted, why some of the prefabs that were asked for cannot be had.
func (l *Library) Problems() (all []string) {
	for _, t := range l.templates {
		if t.Err != nil {
			all = append(all, t.Err.Error())
		}
	}
	slices.Sort(all)
	return all
}
