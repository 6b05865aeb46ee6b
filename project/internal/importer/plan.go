// Package importer copies models, images and sounds, with the files that they use, into
// a project's assets folder. It never changes or replaces a file that is there.
package importer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"plinth/engine/asset"
)

const assetsFolder = "assets"

// Plan is an import that has been checked and has not touched the project yet.
type Plan struct {
	// Named holds the project path of each model, image or sound that was named, in
	// the order given. A folder stands for its models and for the images that
	// none of them uses, sorted.
	Named []string
	// Warnings tell of missing textures and of what was skipped.
	Warnings []string
	// Copies is those of the named files that the project does not have yet.
	Copies []Copy

	projectDir string
	writes     []write
}

// Copy is a file that an import brings in.
type Copy struct {
	From string // the system's own path
	// Tail is how the path of an earlier version of it would end: its name, after its path in the folder if one was named.
	Tail string
}

// Prepare reads the sources, which are files or folders, and decides where they
// go. It writes nothing and may run on any goroutine. Progress may be nil; it
// is called on that goroutine, and last with done equal to total.
func Prepare(ctx context.Context, projectDir string, sources []string, progress func(done, total int)) (*Plan, error) {
	if len(sources) == 0 {
		return nil, errors.New("nothing to import; name a file or a folder")
	}
	p, done, err := newPlanner(ctx, projectDir)
	if err != nil {
		return nil, err
	}
	defer done()
	p.progress = progress
	found := make([]*source, len(sources))
	for i, name := range sources {
		if found[i], err = p.findSource(name); err != nil {
			return nil, err
		}
		p.total += len(found[i].files) + 1
	}
	for _, s := range found {
		if err := p.add(s); err != nil {
			return nil, err
		}
	}
	return p.plan, nil
}

func newPlanner(ctx context.Context, projectDir string) (_ *planner, done func(), err error) {
	projectDir, err = realPath(projectDir)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the project: %w", err)
	}
	root, err := os.OpenRoot(projectDir)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the project: %w", err)
	}
	done = func() { _ = root.Close() } // it is only read
	p := &planner{ctx: ctx, plan: &Plan{projectDir: projectDir}, recorded: map[string]bool{}}
	if p.tree, err = newTree(root.FS(), projectDir); err != nil {
		done()
		return nil, nil, err
	}
	return p, done, nil
}

// planner is the state of one call to Prepare.
type planner struct {
	ctx  context.Context
	plan *Plan
	tree *tree

	ids      map[asset.ID]bool // nil until a new ID is needed
	recorded map[string]bool   // project paths whose writes have been planned
	// latest keeps its textures alive, so that the next it of a kit shares
	// them and does not decode them again.
	latest *asset.Model

	progress    func(done, total int)
	done, total int
}

func (p *planner) add(s *source) error {
	items, err := p.readItems(s)
	if err != nil {
		return err
	}
	var named []string
	for _, b := range bundles(s, items) {
		places, err := p.place(b)
		if err != nil {
			return err
		}
		for _, it := range b.items {
			named = append(named, places[it.main.name])
			if e := p.tree.find(places[it.main.name]); e != nil && e.planned {
				p.plan.Copies = append(p.plan.Copies, Copy{it.main.from, s.tail(it.main.name)})
			}
			for _, f := range it.files() {
				if err := p.record(places[f.name], f); err != nil {
					return err
				}
			}
		}
	}
	slices.Sort(named)
	p.plan.Named = append(p.plan.Named, slices.Compact(named)...)
	return p.step()
}

// step counts one unit of work as done, and fails if the import is cancelled.
func (p *planner) step() error {
	p.done++
	if p.progress != nil {
		p.progress(p.done, p.total)
	}
	return p.ctx.Err()
}

func (p *planner) warn(messages ...string) {
	for _, message := range messages {
		if !slices.Contains(p.plan.Warnings, message) {
			p.plan.Warnings = append(p.plan.Warnings, message)
		}
	}
}

// realPath is absolute and has no symbolic links in it.
func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}
