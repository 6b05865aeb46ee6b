package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/project/edit"
	"plinth/project/internal/disk"
	"plinth/project/internal/export"
)

// Exporter writes scenes in the format of one extension.
type Exporter struct {
	Extension string // in lower case, with its dot
	Only2D    bool   // exporting all scenes passes over the others
	// Take reads what it needs of a scene, and returns the work that writes the file. Both may call warn.
	Take func(d *edit.Document, file string, warn func(string)) job.Work
}

var exporters []Exporter

// RegisterExporter adds one. Call it at start-up.
func RegisterExporter(e Exporter) { exporters = append(exporters, e) }

func init() {
	RegisterExporter(Exporter{Extension: ".glb", Take: func(d *edit.Document, file string, warn func(string)) job.Work {
		level := export.Take(d.Name, d.World)
		return func(ctx context.Context, progress func(int, int)) error {
			err := level.Save(ctx, file, progress)
			for _, warning := range level.Warnings {
				warn(warning)
			}
			return err
		}
	}})
}

func exporterOf(file string) (Exporter, error) {
	var extensions []string
	for _, e := range exporters {
		if strings.EqualFold(filepath.Ext(file), e.Extension) {
			return e, nil
		}
		extensions = append(extensions, e.Extension)
	}
	return Exporter{}, fmt.Errorf("%s does not end in %s, so it cannot be exported to", file, strings.Join(extensions, " or "))
}

// Export writes the current scene, with its unsaved edits, in the format of the file's extension. During play it is the scene as it was before.
// It fails rather than drop or change a stored value.
func (w *Workspace) Export(file string) error { return w.export(w.Current.Source(), file) }

// ExportAll writes each scene into a folder, as a file of its name with an extension. It returns those that it has written.
// A scene that fails does not stop the others.
func (w *Workspace) ExportAll(dir, extension string) (files []string, err error) {
	exporter, err := exporterOf("scene" + extension)
	if err != nil {
		return nil, err
	}
	for _, name := range w.Scenes.Names() {
		wasOpen, file := w.Opened(name) != nil, filepath.Join(dir, name+exporter.Extension)
		d, failure := w.Scenes.open(name)
		if failure == nil && (!exporter.Only2D || d.World.Is2D()) {
			failure = w.export(d, file)
			if failure == nil {
				files = append(files, file)
			}
		}
		if !wasOpen && d != nil {
			_ = w.Scenes.Close(name) // at worst it stays open
		}
		if errors.Is(failure, context.Canceled) {
			return files, failure
		}
		err = errors.Join(err, failure)
	}
	if err == nil && files == nil {
		err = fmt.Errorf("no scene can be a %s file, which is for 2D scenes", exporter.Extension)
	}
	return files, err
}

func (w *Workspace) export(d *edit.Document, file string) error {
	exporter, err := exporterOf(file)
	if err != nil {
		return err
	}
	if err := spareProjectFile(w, file); err != nil {
		return err
	}
	if err := w.Assets.loadAll(); err != nil {
		return err
	}
	d.HideOverlay()
	if err := checkExport(w, d.Name, d.Scene, d.Instances()); err != nil {
		return err
	}
	var warnings []string
	if err := w.wait("Exporting "+d.Name, exporter.Take(d, file, func(text string) { warnings = append(warnings, text) })); err != nil {
		return err
	}
	for _, warning := range warnings {
		w.log.Warn(warning)
	}
	return nil
}

// CheckExportFiles is for an [Exporter] that writes more files than the one that it is given.
func (w *Workspace) CheckExportFiles(files []string) error {
	for _, file := range files {
		if err := spareProjectFile(w, file); err != nil {
			return err
		}
	}
	return nil
}

// WriteExportFile replaces a file whole, or not at all.
func WriteExportFile(file string, data []byte) error { return export.Write(file, disk.Bytes(data)) }

// spareProjectFile refuses a file that is there already and is a part of the project. An earlier export beside project.json is not.
func spareProjectFile(w *Workspace, file string) error {
	target, err := filepath.EvalSymlinks(file)
	if err != nil { // the export would make the folders on its way
		target, err = filepath.EvalSymlinks(filepath.Clean(file))
	}
	if err != nil {
		return nil // there is nothing to lose
	}
	name := projectFileAt(w, target)
	if name == "" {
		return nil
	}
	if w.Project.Catalog().At(name) != nil {
		if uses, _ := w.Assets.Uses(name); len(uses) > 0 { // it is refused either way
			return fmt.Errorf("%s is an asset in use (%v); export to another file", name, uses[0])
		}
	}
	return fmt.Errorf("%s is a file of the project; export to another file", name)
}

// projectParts are the files and folders at the top of a project that hold its work.
var projectParts = []string{content.ProjectPath, content.AssetFolder, content.ConvertedFolder, content.DefinitionFolder, content.PlaytestFolder, "scenes", "prefabs", ".plinth", ".git"}

// projectFileAt returns the project's path of an existing file, or "". The file's own path must hold no link.
func projectFileAt(w *Workspace, file string) string {
	same := func(name string, info os.FileInfo) bool {
		own, err := os.Stat(filepath.Join(w.Project.Dir, name))
		return err == nil && os.SameFile(own, info)
	}
	info, err := os.Stat(file)
	if err != nil {
		return ""
	}
	for _, e := range w.Project.Catalog().Entries { // one may be a link that leads here
		if same(e.Path, info) {
			return e.Path
		}
	}
	at, below := file, ""
	for { // up by "..", which finds the real folders above whatever the working directory is called
		if i := slices.IndexFunc(projectParts, func(part string) bool { return same(part, info) }); i >= 0 {
			return path.Join(projectParts[i], below)
		}
		below = path.Join(info.Name(), below)
		at = filepath.Join(at, "..")
		above, err := os.Stat(at)
		if err != nil || os.SameFile(above, info) {
			return ""
		}
		info = above
	}
}

// ExportName adds an extension to a name that has none, and refuses one that no exporter has.
func ExportName(name, usual string) (string, error) {
	switch extension := filepath.Ext(name); {
	case name == "" || os.IsPathSeparator(name[len(name)-1]) || extension == ".":
		return "", fmt.Errorf("%q names no file; give one such as level.glb", name)
	case extension != "":
		_, err := exporterOf(name)
		return name, err
	}
	return name + usual, nil
}

// loadAll waits for all that has been asked for.
func (a *AssetFiles) loadAll() error {
	for changed := true; changed; changed = a.Follow() { // a model that has come may bring its entity's textures into use
		if err := a.w.Project.Assets.WaitAll(a.w.wait); err != nil {
			return err
		}
	}
	return nil
}

// CheckExportFolder refuses a folder that holds the project's own work, or lies in one that does.
func (w *Workspace) CheckExportFolder(dir string) error {
	there, err := filepath.Abs(dir)
	for _, missing := os.Stat(there); err == nil && missing != nil && there != filepath.Dir(there); _, missing = os.Stat(there) {
		there = filepath.Dir(there)
	}
	if err == nil {
		there, err = filepath.EvalSymlinks(there)
	}
	if name := projectFileAt(w, there); err == nil && name != "" {
		return fmt.Errorf("%s is where the project keeps its own work (%s); choose another folder", dir, name)
	}
	return err
}
