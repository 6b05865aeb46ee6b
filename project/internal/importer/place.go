package importer

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"

	"plinth/engine/asset"
	"plinth/internal/spelling"
)

// spareFolders is how many more of the folders above a source may be kept, for
// a model whose paths go up further than the files that they lead to.
const spareFolders = 6

// places maps the names of a bundle's files to paths in the project.
type places map[string]string

// outcome is how a bundle fares in one place.
type outcome uint8

const (
	fits    outcome = iota
	taken           // something else is in the way
	misread         // a model would not find the files that it found at its source
)

// place adds a bundle to the tree, in the first of its folders that suits it.
func (p *planner) place(b *bundle) (places, error) {
	if b.source.inPlace {
		return p.stay(b)
	}
	climb := b.climb()
	for n := 0; ; n++ {
		folder := b.folder(n)
		for kept := climb; kept <= climb+spareFolders; kept++ {
			at, result := p.try(b, path.Join(folder, b.lastFolders(kept)))
			if err := p.ctx.Err(); err != nil {
				return nil, err
			}
			if result == fits {
				p.tree.keep()
				return at, nil
			}
			p.tree.revert()
			if result == taken {
				break
			}
		}
		if n >= 2 && p.tree.find(folder) == nil { // another empty folder would do no better
			return nil, fmt.Errorf("%s: its files cannot be laid out in a project; rename any whose names differ only in letter case or in characters that Windows forbids", b.source.given)
		}
	}
}

func (p *planner) stay(b *bundle) (places, error) {
	at := places{}
	for _, it := range b.items {
		for _, f := range it.files() {
			name, err := filepath.Rel(p.plan.projectDir, f.from)
			if err != nil {
				return nil, err
			}
			at[f.name] = filepath.ToSlash(name)
		}
	}
	return at, nil
}

// try adds a bundle to the tree as if its source's folder were at base.
func (p *planner) try(b *bundle, base string) (places, outcome) {
	at := places{}
	// A model that is there already has to be the same one before this import
	// adds anything: one that lacks a texture is not the one that has it.
	reused := map[*item]bool{}
	for _, it := range b.items {
		reused[it] = p.tree.find(destination(base, it.main)) != nil
		if reused[it] {
			for _, f := range it.uses {
				if p.tree.find(destination(base, f)) == nil {
					return nil, taken
				}
			}
		}
	}
	for _, it := range b.items {
		for _, f := range it.files() {
			e := p.tree.put(p.ctx, destination(base, f), f)
			if e == nil {
				return nil, taken
			}
			at[f.name] = e.path
		}
	}
	for _, it := range b.items {
		switch {
		case !it.seeks || p.findsItsFiles(it, at):
		case reused[it]:
			return nil, taken
		default:
			return nil, misread
		}
	}
	return at, fits
}

// findsItsFiles reads a model as the project will after the import.
func (p *planner) findsItsFiles(it *item, at places) bool {
	if p.ctx.Err() != nil {
		return false
	}
	got, _, err := p.validate(p.tree, at[it.main.name], asset.ModelKind)
	if err != nil {
		return false
	}
	wanted, found := map[string]bool{}, map[string]bool{}
	for _, f := range it.uses {
		wanted[fold(at[f.name])] = true
	}
	for _, name := range got {
		found[fold(name)] = true
	}
	return maps.Equal(wanted, found)
}

func destination(base string, f file) string { return spelling.Portable(path.Join(base, f.name)) }
