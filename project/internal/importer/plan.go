// Package importer copies models, images and sounds, with the files that they use, into
// a project's assets folder. It never changes or replaces a file that is there.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"plinth/engine/asset"
	"plinth/internal/spelling"
)

const assetsFolder = "assets"

// Plan is an import that has been checked and has not touched the project yet.
type Plan struct {
	// Named holds the project path of each model, image or sound that was named, in
	// the order given. A folder stands for its models and for the images that
	// none of them uses, sorted.
	Named []string
	// Warnings tell of missing textures and of what is not drawn.
	Warnings []string
	// LeftOut says why each file that does not come in does not, and names it.
	LeftOut []string
	// Changes tell of what comes in in another form or under another name.
	Changes []string
	// Sizes has the longest side of each of the Named models, in metres.
	Sizes map[string]float64
	// Copies is those of the named files that the project does not have yet.
	Copies []Copy

	projectDir  string
	writes      []write
	conversions *Conversions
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
//
// What cannot be read in a folder is left out. A source that gives nothing fails it all.
func Prepare(ctx context.Context, projectDir string, sources []string, progress func(done, total int)) (*Plan, error) {
	return prepare(ctx, projectDir, sources, false, progress)
}

// PrepareWhatReads is Prepare that fails only if no source gives anything.
func PrepareWhatReads(ctx context.Context, projectDir string, sources []string, progress func(done, total int)) (*Plan, error) {
	return prepare(ctx, projectDir, sources, true, progress)
}

func prepare(ctx context.Context, projectDir string, sources []string, lenient bool, progress func(done, total int)) (*Plan, error) {
	if len(sources) == 0 {
		return nil, errors.New("nothing to import; name a file or a folder")
	}
	p, done, err := newPlanner(ctx, projectDir)
	if err != nil {
		return nil, err
	}
	defer done()
	p.progress = progress
	var found []*source
	var models []string
	var failure error
	for _, name := range sources {
		s, err := p.findSource(name)
		if errors.Is(err, errUnknownType) && lenient {
			failure, p.plan.LeftOut = err, append(p.plan.LeftOut, name+": "+errUnknownType.Error())
			continue
		}
		if err != nil {
			return nil, err
		}
		found, models, p.total = append(found, s), append(models, s.models()...), p.total+len(s.files)+1
	}
	if err := p.convert(models); err != nil {
		return nil, err
	}
	for _, s := range found {
		items, err := p.readItems(s)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil && !lenient {
			return nil, err
		}
		failure = cmp.Or(failure, err)
		if err := p.add(s, items); err != nil {
			return nil, err
		}
	}
	if p.plan.Named == nil {
		return nil, failure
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
	p := &planner{ctx: ctx, plan: &Plan{projectDir: projectDir, Sizes: map[string]float64{}}, recorded: map[string]bool{}}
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
	// latest keeps its textures alive, so that the next model of a kit shares
	// them and does not decode them again.
	latest *asset.Model

	progress    func(done, total int)
	done, total int
}

func (p *planner) convert(models []string) (err error) {
	progress := p.progress
	if progress == nil {
		progress = func(int, int) {}
	}
	p.plan.conversions, err = Convert(p.ctx, p.tree.disk, models, progress)
	return err
}

func (p *planner) add(s *source, items []*item) error {
	var named []string
	for _, b := range bundles(s, items) {
		places, err := p.place(b)
		if err != nil {
			return err
		}
		for _, it := range b.items {
			named = append(named, places[it.main.name])
			p.report(it, places[it.main.name])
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

// report tells how an item differs in the project from its source.
func (p *planner) report(it *item, place string) {
	if with := p.plan.conversions.Made[it.main.from]; with != "" {
		p.plan.Changes = append(p.plan.Changes, place+": converted with "+with)
	}
	if was := path.Base(it.main.name); !spelling.Same(was, path.Base(place)) {
		p.plan.Changes = append(p.plan.Changes, place+": renamed from "+was)
	}
	if it.size > 0 {
		p.plan.Sizes[place] = it.size
	}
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
