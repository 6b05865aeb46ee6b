package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/native"
	"plinth/editor/internal/ui"
	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/project/workspace"
)

// extensionsOf lists those of the kinds of asset that wanted takes, without their dots.
func extensionsOf(wanted func(asset.Kind) bool) (extensions []string) {
	for _, k := range content.AssetKinds() {
		for _, extension := range k.Extensions {
			if wanted(k.Kind) {
				extensions = append(extensions, extension[1:])
			}
		}
	}
	return extensions
}

// sceneExtensions lists those of the files that are imported as scenes, without their dots.
func sceneExtensions() (extensions []string) {
	for _, i := range workspace.SceneImporters() {
		for _, extension := range i.Extensions {
			extensions = append(extensions, extension[1:])
		}
	}
	return extensions
}

// importFiles first asks what to do with newer versions of assets.
func (a *assetDialogs) importFiles(sources []string) error {
	if a.shell.project == nil {
		return errors.New("make or open a project first; then files can be imported into it")
	}
	if len(sources) == 1 && slices.Contains(sceneExtensions(), strings.ToLower(strings.TrimPrefix(filepath.Ext(sources[0]), "."))) {
		return a.Session.Press("importscene " + command.Quote(sources[0]))
	}
	if err := a.Session.Workspace.Claim(); err != nil {
		return err
	}
	open := a.shell.project
	open.imports = append(open.imports, &backgroundImport{sources: sources})
	a.followImports()
	return nil
}

// backgroundImport is read and converted while the designer works on. Imports take turns, since each plans by what the project has.
type backgroundImport struct {
	sources []string
	reading *workspace.ImportReading
	job     *job.Job // nil until its turn
}

// followImports starts the next import, or ends the one that has been read, once no dialog or drag is in the way.
func (a *assetDialogs) followImports() {
	open := a.shell.project
	if open == nil || len(open.imports) == 0 || a.shell.dialog != nil || a.Doc().Dragging() {
		return
	}
	next := open.imports[0]
	if next.job == nil {
		next.reading = a.Session.Workspace.Assets.ReadImport(next.sources)
		next.job = job.Start(next.reading.Work, a.shell.platform.Wake)
	}
	if !next.job.Ended() {
		return
	}
	open.imports = open.imports[1:]
	a.Later(func() error {
		if err := next.job.Wait(); errors.Is(err, context.Canceled) {
			return errors.New("the import was cancelled, and nothing has changed")
		} else if err != nil || open != a.shell.project {
			return err
		}
		plan := next.reading.Plan()
		if len(plan.Updates) > 0 {
			a.shell.dialog = &replaceDialog{next.sources, plan}
			return nil
		}
		return a.finishImport(plan)
	})
}

// importing returns the job that is reading files, or nil.
func (p *openProject) importing() *job.Job {
	if p == nil || len(p.imports) == 0 {
		return nil
	}
	return p.imports[0].job
}

func (a *assetDialogs) finishImport(plan *workspace.ImportPlan) error {
	report, err := a.Session.Workspace.Assets.Import(plan)
	if err != nil {
		return err
	}
	a.report("Imported", report.Paths)
	if len(report.LeftOut)+len(report.Warnings)+len(report.Resizes)+len(report.Changes) > 0 {
		a.shell.dialog = newReportDialog(a.shell, report)
	}
	return nil
}

func (a *assetDialogs) report(done string, paths []string) {
	if len(paths) > 0 {
		a.shell.assets.Reveal(a.Host, paths[0])
	}
	a.shell.dock.show("assets")
	if len(paths) == 1 {
		a.Session.Log.Info(done + " " + paths[0])
	} else {
		a.Session.Log.Info(fmt.Sprintf("%s %d assets", done, len(paths)))
	}
}

// askReimport asks for the file that is to replace an asset.
func (a *assetDialogs) askReimport(e *content.Entry) error {
	extensions := extensionsOf(func(kind asset.Kind) bool { return kind == e.Kind() })
	return a.shell.files.withPath("", native.Request{Kind: native.AssetFile, Title: "Replace " + path.Base(e.Path), Extensions: extensions}, func(file string) error {
		return a.replace([]workspace.Update{{File: file, Asset: e.Path}})
	})
}

func (a *assetDialogs) replace(updates []workspace.Update) error {
	w := a.Session.Workspace
	var paths []string
	for _, u := range updates {
		id, err := w.Project.Assets.Find(u.Asset, "")
		if err == nil {
			err = w.Assets.Reimport(id, u.File)
		}
		if err != nil {
			return err
		}
		paths = append(paths, w.Project.Assets.Path(id))
	}
	a.report("Replaced", paths)
	return nil
}

// replaceDialog offers to replace the assets of which an import has newer versions.
type replaceDialog struct {
	sources []string
	plan    *workspace.ImportPlan
}

func (d *replaceDialog) draw(s *Shell) {
	s.Blur()
	had := d.plan.Updates[0].Asset
	if more := len(d.plan.Updates) - 1; more > 0 {
		had += " and " + counted(more, "more such file", "more such files")
	}
	text := "The project already has " + had + ". If you replace, all that uses the old version shows the new one, and Undo takes that back."
	s.Modal("Replace", 460, 102+ui.LineHeight*float64(len(s.Wrap(text, 428))), func(r ui.Rect) {
		title(s, &r, "Replace with the new version?")
		chosen := buttons(s, &r, "Replace", cancelled, "Keep both")
		s.Paragraph(&r, text, ui.Text{})
		if chosen != "" {
			s.dialog = nil
		}
		switch chosen {
		case "Replace":
			s.Later(func() error { return d.replace(s) })
		case "Keep both":
			s.Later(func() error { return s.assetDialogs.finishImport(d.plan) })
		}
	})
}

// replace goes on to import the rest.
func (d *replaceDialog) replace(s *Shell) error {
	if err := s.assetDialogs.replace(d.plan.Updates); err != nil {
		return err
	}
	rest := slices.DeleteFunc(slices.Clone(d.sources), func(source string) bool {
		info, _ := os.Stat(source) // importing it reports the same
		return slices.ContainsFunc(d.plan.Updates, func(u workspace.Update) bool {
			replaced, _ := os.Stat(u.File)
			return os.SameFile(info, replaced)
		})
	})
	if len(rest) == 0 {
		return nil
	}
	plan, err := s.Session.Workspace.Assets.PlanImport(rest)
	if err != nil {
		return err
	}
	return s.assetDialogs.finishImport(plan)
}
