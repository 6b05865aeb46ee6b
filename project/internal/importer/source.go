package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/internal/spelling"
)

var errUnknownType = errors.New("this type of file cannot be imported")

// supported lists the kinds of file that can be imported, with their extensions.
func supported() string {
	var kinds []string
	for _, k := range content.AssetKinds() {
		if slices.Contains(Kinds(), k.Kind) {
			kinds = append(kinds, fmt.Sprintf("%ss (%s)", k.Kind, strings.Join(k.Extensions, ", ")))
		}
	}
	last := len(kinds) - 1
	return strings.Join(kinds[:last], ", ") + " and " + kinds[last]
}

// source is one file or folder that the user named.
type source struct {
	given   string   // made absolute, with its links left in
	dir     string   // the real path of the folder, or of the one that the file is in
	files   []string // the models, images and sounds, as slash paths under dir
	others  []string // the files of no kind that can be imported
	folder  bool
	inPlace bool // already in the project's assets folder
}

func (p *planner) findSource(name string) (*source, error) {
	info, err := os.Stat(name)
	if slashed := strings.ReplaceAll(name, `\`, "/"); err != nil && slashed != name {
		if other, otherErr := os.Stat(slashed); otherErr == nil {
			name, info, err = slashed, other, nil
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; check the path", name, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	s := &source{folder: info.IsDir()}
	if s.given, err = filepath.Abs(name); err != nil {
		return nil, err
	}
	target, err := realPath(name)
	if err != nil {
		return nil, err
	}
	s.inPlace = within(p.tree.assetsDir, target)
	if s.folder {
		s.dir = target
		return s, p.walk(s, ".", map[string]bool{})
	}
	if s.inPlace || kindOf(s.given) == "" {
		s.given = target
	}
	if kindOf(s.given) == "" {
		return nil, fmt.Errorf("%s: %w; the supported ones are %s", name, errUnknownType, supported())
	}
	s.files = []string{filepath.Base(s.given)}
	s.dir, err = realPath(filepath.Dir(s.given))
	return s, err
}

// walk lists a folder. Seen holds the real paths of the folders listed so far,
// which ends a loop of links.
func (p *planner) walk(s *source, folder string, seen map[string]bool) error {
	if err := p.ctx.Err(); err != nil {
		return err
	}
	dir, err := realPath(s.path(folder))
	if err != nil || seen[dir] || within(p.tree.assetsDir, dir) != s.inPlace {
		return err
	}
	seen[dir] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		switch info, err := os.Stat(s.path(name)); {
		case err == nil && info.IsDir():
			if !entry.IsDir() && leadsBack(s, name) {
				continue
			}
			if err := p.walk(s, name, seen); err != nil {
				return err
			}
		case Importable(kindOf(name)):
			s.files = append(s.files, name)
		case !strings.HasSuffix(name, metaSuffix):
			s.others = append(s.others, name)
		}
	}
	return nil
}

// leadsBack reports whether a link names a folder inside the source, which is
// listed under its own name, or one that holds the source.
func leadsBack(s *source, link string) bool {
	target, err := realPath(s.path(link))
	return err == nil && (within(s.dir, target) || within(target, s.dir))
}

// models lists them by the system's own paths.
func (s *source) models() (paths []string) {
	for _, name := range s.files {
		if kindOf(name) == asset.ModelKind {
			paths = append(paths, s.path(name))
		}
	}
	return paths
}

func (s *source) tail(name string) string {
	if s.folder {
		name = path.Join(folderName(filepath.Base(s.given)), name)
	}
	return spelling.Portable(name)
}

// path turns a name relative to the source's folder into the system's.
func (s *source) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

func kindOf(name string) asset.Kind { return content.KindOf(filepath.ToSlash(name)) }

// within reports whether name is dir or lies under it.
func within(dir, name string) bool {
	rel, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(rel)
}
