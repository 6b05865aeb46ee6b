package edit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"plinth/project/internal/export"
)

// Export writes the current scene, with its unsaved edits, as a GLB file. During play it is the scene as it was before.
func (w *Workspace) Export(file string) error {
	if err := w.spareUsedAsset(file); err != nil {
		return err
	}
	for changed := true; changed; changed = w.FollowAssets() { // a model that has come may bring its entity's textures into use
		if err := w.Project.Assets.Settle(w.waitForAssets); err != nil {
			return err
		}
	}
	d := w.Current.Source()
	level := export.Take(d.Name, d.World)
	if err := w.wait("Exporting "+d.Name, func(ctx context.Context, progress func(int, int)) error { return level.Save(ctx, file, progress) }); err != nil {
		return err
	}
	for _, warning := range level.Warnings {
		w.log.Warn(warning)
	}
	return nil
}

// spareUsedAsset refuses a file that is an asset which the project uses.
func (w *Workspace) spareUsedAsset(file string) error {
	target, err := os.Stat(file)
	if err != nil {
		return nil // there is nothing to lose
	}
	for _, f := range w.Project.Assets.Files() {
		if info, err := os.Stat(filepath.Join(w.Project.Dir, f.Path)); err == nil && os.SameFile(info, target) {
			uses, err := w.Uses(f.Path)
			if err == nil && len(uses) > 0 {
				err = fmt.Errorf("%s is an asset in use (%v); export to another file", f.Path, uses[0])
			}
			return err
		}
	}
	return nil
}

// ExportName adds .glb to a name that has no extension, and refuses one that has another.
func ExportName(name string) (string, error) {
	switch extension := filepath.Ext(name); {
	case strings.EqualFold(extension, ".glb"):
		return name, nil
	case name == "" || os.IsPathSeparator(name[len(name)-1]) || extension == ".":
		return "", fmt.Errorf("%q names no file; give one such as level.glb", name)
	case extension != "":
		return "", fmt.Errorf("%s does not end in .glb; an export is one binary glTF file", name)
	}
	return name + ".glb", nil
}
