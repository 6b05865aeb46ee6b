package workspace

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/convert"
	"plinth/project/internal/disk"
	"plinth/project/internal/importer"
)

// Converters are the programs that convert models, and whose place a user can set.
func Converters() []string { return convert.Programs }

// FindConverter returns where one of them is, or else what to do.
func FindConverter(program string) (string, error) { return convert.Find(program) }

// SetConverter remembers for this user where one of them is, or with "" forgets that.
func SetConverter(program, path string) error { return convert.SetProgram(program, path) }

// RetryConversions forgets which have failed, and converts.
func (a *AssetFiles) RetryConversions() {
	a.tried = nil
	a.Convert()
}

// Convert converts the models that other programs have saved or put under assets/, and reports whether it has.
// Each version of a file is tried once. What fails is a warning, and the version before stays in use.
func (a *AssetFiles) Convert() bool {
	sources := a.unconverted()
	if sources == nil {
		return false
	}
	files, models := a.w.Project.Files(), a.w.Project.Assets.Files()
	var made *importer.Conversions
	err := a.w.wait("Converting models", func(ctx context.Context, progress func(int, int)) (err error) {
		if made, err = importer.Convert(ctx, files, sources, progress); err != nil || len(made.Made) == 0 {
			return err
		}
		if err := a.w.folder.Commit(made.Stage, nil); err != nil {
			return err
		}
		for _, name := range staleConversions(files, models) {
			_ = a.w.folder.Disk().Remove(name) // one that stays only takes room
		}
		return nil
	})
	if err != nil {
		a.w.log.Warn(err.Error() + "; `refresh` tries again")
		return false
	}
	for _, source := range slices.Sorted(maps.Keys(made.Failed)) {
		a.w.log.Warn(made.Failed[source].Error())
	}
	if len(made.Made) == 0 {
		return false
	}
	a.w.Refresh()
	a.reloadFailed()
	return true
}

// unconverted lists the models that may need it, and have changed since the last call.
func (a *AssetFiles) unconverted() (sources []string) {
	assets := a.w.Project.Assets
	for _, f := range assets.Files() {
		if f.Kind != asset.ModelKind || !content.AlwaysConverted(f.Path) && !errors.Is(assets.Failure(f), content.ErrNotConverted) {
			continue
		}
		if a.w.ReadOnly() {
			return nil
		}
		info, err := fs.Stat(a.w.Project.Files(), f.Path)
		if before, seen := a.tried[f.Path]; err != nil || seen && !before.Touched(a.w.folder.Disk(), f.Path) {
			continue
		}
		if a.tried == nil {
			a.tried = map[string]disk.Stamp{}
		}
		a.tried[f.Path], sources = disk.Stamp{Info: info}, append(sources, filepath.Join(a.w.Project.Dir, filepath.FromSlash(f.Path)))
	}
	return sources
}

// staleConversions lists those whose sources have been saved since, or are gone. If a source cannot be read, it lists none.
func staleConversions(project fs.FS, assets []asset.File) []string {
	stale, _ := fs.Glob(project, content.ConvertedFolder+"/*") // the pattern is valid
	stale = slices.DeleteFunc(stale, func(name string) bool { return !content.IsConversion(name) })
	for _, f := range assets {
		if f.Kind != asset.ModelKind {
			continue
		}
		used, exists, err := content.Conversion(project, f.Path)
		if err != nil && content.AlwaysConverted(f.Path) {
			return nil
		}
		stale = slices.DeleteFunc(stale, func(name string) bool { return exists && name == used })
	}
	return stale
}
