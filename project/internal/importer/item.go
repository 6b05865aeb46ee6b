package importer

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"plinth/engine/asset"
	"plinth/engine/content"
)

// file is one file to import.
type file struct {
	name string // a slash path from the source's folder; it may begin with ../
	from string // where to read it
	hash string // of the very bytes, which tells whether they change during the import

	digest content.Digest
}

// item is an image, a sound, or a model with the files that it uses.
type item struct {
	main file
	uses []file
	// seeks says that the model looks for other files, so that what it finds
	// depends on where it is put.
	seeks    bool
	warnings []string
	size     float64 // of a model's longest side
}

// files ends with the main one, so that it never appears before what it needs.
func (p *item) files() []file { return append(slices.Clone(p.uses), p.main) }

// readItems fails if none can be read.
func (p *planner) readItems(s *source) ([]*item, error) {
	var items []*item
	var skipped error
	used := map[string]bool{}
	for _, kind := range Kinds() {
		for _, name := range s.files {
			if kindOf(name) != kind {
				continue
			}
			if kind == asset.ModelKind || !used[name] {
				if it, err := p.readItem(s, name); err == nil {
					items = append(items, it)
					p.warn(it.warnings...)
					for _, f := range it.uses {
						used[f.name] = true
					}
				} else {
					skipped = cmp.Or(skipped, err)
					p.plan.LeftOut = append(p.plan.LeftOut, err.Error())
				}
			}
			if err := p.step(); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range s.others {
		if !used[name] {
			p.plan.LeftOut = append(p.plan.LeftOut, s.path(name)+": "+errUnknownType.Error())
		}
	}
	switch {
	case len(items) > 0:
		return items, nil
	case skipped != nil:
		return nil, skipped
	}
	return nil, fmt.Errorf("%s: the folder has nothing to import; the supported files are %s", s.given, supported())
}

func (p *planner) readItem(s *source, name string) (*item, error) {
	from := s.path(name)
	if err := p.plan.conversions.Failed[from]; err != nil {
		return nil, err
	}
	got, err := p.readAt(s, name, from)
	if (err != nil || len(got.warnings) > 0) && !s.inPlace {
		// A linked model's files may be beside the link or beside its target.
		if target, linkErr := realPath(from); linkErr == nil && target != from {
			if other, otherErr := p.readAt(s, name, target); otherErr == nil && (err != nil || len(other.uses) > len(got.uses)) {
				return other, nil
			}
		}
	}
	return got, err
}

func (p *planner) readAt(s *source, name, from string) (*item, error) {
	if !utf8.ValidString(from) {
		return nil, fmt.Errorf("%q: the path is not valid UTF-8; rename it", from)
	}
	// Outside the project a model may reach any folder above its own.
	top := filepath.VolumeName(from) + string(filepath.Separator)
	fsys, prefix := os.DirFS(top), top
	if s.inPlace {
		top, fsys, prefix = p.plan.projectDir, p.tree.disk, ""
	}
	inside, err := filepath.Rel(top, from)
	if err != nil {
		return nil, err
	}
	others, warnings, err := p.validate(fsys, filepath.ToSlash(inside), kindOf(name))
	if err != nil {
		return nil, fmt.Errorf("%s%w", prefix, err)
	}
	got := &item{seeks: len(others)+len(warnings) > 0}
	for _, warning := range warnings {
		got.warnings = append(got.warnings, prefix+warning)
	}
	if kindOf(name) == asset.ModelKind {
		for _, note := range p.latest.Notes {
			got.warnings = append(got.warnings, prefix+note)
		}
		got.size = p.latest.LongestSide()
	}
	for _, other := range others {
		other = filepath.Join(top, filepath.FromSlash(other))
		rel, err := filepath.Rel(filepath.Dir(from), other)
		if err != nil {
			return nil, err
		}
		rel = filepath.ToSlash(rel)
		if reserved(rel) {
			return nil, fmt.Errorf("%s: the model uses %s, whose name has another meaning in a project; rename it", from, rel)
		}
		f, err := hashFile(p.ctx, s.shorten(path.Join(path.Dir(name), rel)), other)
		if err != nil {
			return nil, err
		}
		got.uses = append(got.uses, f)
	}
	got.main, err = hashFile(p.ctx, name, from)
	return got, err
}

func (p *planner) validate(fsys fs.FS, name string, kind asset.Kind) (files, warnings []string, err error) {
	if kind != asset.ModelKind {
		return nil, nil, content.CheckAsset(fsys, name, kind)
	}
	read, err := content.ReadModel(p.plan.conversions.over(fsys, p.tree.disk), name)
	if err != nil {
		return nil, nil, err
	}
	p.latest = read.Model
	return read.Files, read.Warnings, nil
}

// shorten rewrites a name that leaves the source's folder only to come back.
func (s *source) shorten(name string) string {
	if rel, err := filepath.Rel(s.dir, s.path(name)); err == nil {
		return filepath.ToSlash(rel)
	}
	return name
}

// reserved reports whether git or Plinth would act on a file of this name.
func reserved(name string) bool {
	name = fold(name)
	return strings.HasSuffix(name, metaSuffix) || strings.Contains("/"+name, "/.git")
}

// Kinds lists the kinds of asset that can be imported, models first: all but those that are made in the editor.
func Kinds() (kinds []asset.Kind) {
	for _, k := range content.AssetKinds() {
		if k.Kind != asset.ShaderKind && content.DocumentKindOf(k.Kind) == nil {
			kinds = append(kinds, k.Kind)
		}
	}
	return kinds
}

// Importable reports whether a kind is among the Kinds.
func Importable(kind asset.Kind) bool { return slices.Contains(Kinds(), kind) }
