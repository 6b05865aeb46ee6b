package workspace

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/internal/spelling"
	"plinth/project/internal/disk"
	"plinth/project/internal/folder"
	"plinth/project/internal/importer"
	"plinth/project/internal/store"
)

// ImportPlan is an import that has been checked, and has written nothing yet.
type ImportPlan struct {
	// Updates is the files that look like newer versions of assets. Importing makes second assets of them.
	Updates []Update
	plan    *importer.Plan
}

// Update is a file, by the system's own path, and the asset that it could replace.
type Update struct{ File, Asset string }

// PlanImport reads files or folders, with all that they refer to.
func (a *AssetFiles) PlanImport(sources []string) (*ImportPlan, error) {
	if err := a.w.Claim(); err != nil {
		return nil, err
	}
	reading := a.reading(sources, importer.Prepare)
	if err := a.w.wait("Reading files", reading.Work); err != nil {
		return nil, err
	}
	return reading.Plan(), nil
}

// ImportReading is the slow half of PlanImport, which may go on while the project is edited.
type ImportReading struct {
	Work   job.Work // may run on any goroutine
	assets *AssetFiles
	plan   *importer.Plan
}

// ReadImport does nothing until its Work is run. That leaves out the sources that cannot be read, unless all are such.
func (a *AssetFiles) ReadImport(sources []string) *ImportReading {
	return a.reading(sources, importer.PrepareWhatReads)
}

func (a *AssetFiles) reading(sources []string, prepare func(context.Context, string, []string, func(int, int)) (*importer.Plan, error)) *ImportReading {
	r, dir := &ImportReading{assets: a}, a.w.Project.Dir
	r.Work = func(ctx context.Context, progress func(int, int)) (err error) {
		r.plan, err = prepare(ctx, dir, sources, progress)
		return err
	}
	return r
}

// Plan may be called once the Work has succeeded.
func (r *ImportReading) Plan() *ImportPlan {
	a, p := r.assets, &ImportPlan{plan: r.plan}
	a.w.Refresh()
	byName := map[string][]string{}
	for _, f := range a.w.Project.Assets.Files() {
		name := spelling.Fold(path.Base(f.Path))
		byName[name] = append(byName[name], f.Path)
	}
	for _, c := range p.plan.Copies {
		earlier := slices.DeleteFunc(slices.Clone(byName[spelling.Fold(path.Base(c.Tail))]), func(name string) bool {
			return !strings.HasSuffix(spelling.Fold(name), "/"+spelling.Fold(c.Tail))
		})
		if len(earlier) > 0 { // the first import has the plainest path
			p.Updates = append(p.Updates, Update{c.From, slices.MinFunc(earlier, func(a, b string) int { return len(a) - len(b) })})
		}
	}
	return p
}

// Import copies a plan's files under assets/, all or none, and reports on it.
func (a *AssetFiles) Import(p *ImportPlan) (*ImportReport, error) {
	if err := a.w.wait("Importing", func(context.Context, func(int, int)) error { return a.w.folder.Commit(p.plan.Stage, nil) }); err != nil {
		return nil, fmt.Errorf("%w; nothing was imported", err)
	}
	a.updateMetasOrWarn(func(e *content.Entry) bool { return slices.Contains(p.plan.Named, e.Path) })
	return a.reportOn(p.plan), nil
}

// Reimport replaces an asset, and the files that it uses, by a newer file and those that that uses. It keeps its ID and
// its settings, so every reference stays. It is written at once, as an undo step, and the old files go to the trash.
func (a *AssetFiles) Reimport(id asset.ID, source string) error {
	if err := a.w.Claim(); err != nil {
		return err
	}
	if err := a.updateMetas(nil); err != nil { // its ID has to be in a .meta
		return err
	}
	f, ok := a.w.Project.Assets.File(id)
	if !ok {
		return fmt.Errorf("the project has no file for %s", a.w.Project.Assets.Path(id))
	}
	var replacements []importer.Replacement
	var warnings []string
	catalog := a.w.Project.Catalog()
	if err := a.w.wait("Reading files", func(ctx context.Context, _ func(int, int)) (err error) {
		var places map[string]string
		if f.Kind == asset.ModelKind {
			places, _ = catalog.ModelFiles(f.Path) // a damaged model uses nothing
		}
		replacements, warnings, err = importer.Reimport(ctx, a.w.Project.Dir, source, f.Path, places)
		return err
	}); err != nil || replacements == nil {
		return err
	}
	files := replacing(f.Path, importer.Reimported(f.Path, source), replacements)
	for _, m := range files.Moves {
		info, _ := fs.Stat(a.w.Project.Files(), m.From) // moving it reports the same
		if err := disk.CheckWritable(m.From, info); err != nil {
			return err
		}
	}
	files.Then = func(bool) {
		a.updateMetasOrWarn(func(e *content.Entry) bool {
			return e.Meta.ID == id || slices.ContainsFunc(replacements, func(r importer.Replacement) bool { return r.Path == e.Path })
		})
		a.w.store.FollowFiles()
	}
	if err := a.change("Reimport "+path.Base(f.Path), []string{f.Path}, files); err != nil {
		return err
	}
	for _, warning := range warnings {
		a.w.log.Warn(warning)
	}
	return a.Await()
}

// replacing returns the change by which the asset at one path comes to be at another, which differs at most in its extension.
func replacing(from, to string, replacements []importer.Replacement) (files store.Files) {
	trash := folder.NewTrash()
	if from != to {
		files.Moves = []store.Move{
			{From: from, To: trash.Place(from), Alone: true},
			{From: from + content.MetaSuffix, To: to + content.MetaSuffix, Alone: true},
		}
	}
	for _, r := range replacements {
		if r.Replaces {
			files.Moves = append(files.Moves, store.Move{From: r.Path, To: trash.Place(r.Path), Alone: true})
		}
		files.Writes = append(files.Writes, store.Write{Path: r.Path, Fill: r.Fill, Alone: r.Replaces || r.Path == to || content.IsConversion(r.Path)})
	}
	return files
}

// Importable reports whether files of a kind can be imported. The others are made in the editor.
func Importable(kind asset.Kind) bool { return importer.Importable(kind) }
