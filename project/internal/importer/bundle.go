package importer

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"plinth/internal/spelling"
)

// bundle is items that go to one place together and keep their layout.
type bundle struct {
	source *source
	items  []*item
	hashes map[string]string // by folded name
}

// bundles makes one bundle of a source, unless it has files whose names fold
// to the same, which could not be checked out side by side everywhere.
func bundles(s *source, items []*item) []*bundle {
	var all []*bundle
	for _, it := range items {
		i := slices.IndexFunc(all, func(b *bundle) bool { return b.takes(it) })
		if i < 0 {
			i, all = len(all), append(all, &bundle{source: s, hashes: map[string]string{}})
		}
		all[i].items = append(all[i].items, it)
		for _, f := range it.files() {
			all[i].hashes[fold(f.name)] = f.hash
		}
	}
	return all
}

func (b *bundle) takes(p *item) bool {
	return !slices.ContainsFunc(p.files(), func(f file) bool {
		hash, ok := b.hashes[fold(f.name)]
		return ok && hash != f.hash
	})
}

// folder returns the n-th choice of where the bundle goes, from 0.
func (b *bundle) folder(n int) string {
	s := b.source
	name := filepath.Base(s.given)
	if !s.folder {
		name = stem(name)
	}
	own := folderName(name)
	if n >= 2 {
		return path.Join(assetsFolder, own+"-"+strconv.Itoa(n))
	}
	if !s.folder && len(b.items[0].uses) == 0 {
		own = ""
	}
	if n == 1 {
		return path.Join(assetsFolder, folderName(filepath.Base(filepath.Dir(s.given))), own)
	}
	return path.Join(assetsFolder, own)
}

// climb is how many folders above the source's own the bundle reaches.
func (b *bundle) climb() (most int) {
	for name := range b.hashes {
		n := 0
		for strings.HasPrefix(name[3*n:], "../") {
			n++
		}
		most = max(most, n)
	}
	return most
}

// lastFolders returns the last n names in the path of the source's folder.
func (b *bundle) lastFolders(n int) (names string) {
	for dir := b.source.dir; n > 0; n, dir = n-1, filepath.Dir(dir) {
		name := filepath.Base(dir)
		if dir == filepath.Dir(dir) || reserved(name) {
			name = folderName(name)
		}
		names = path.Join(name, names)
	}
	return names
}

// stem takes the extensions off wall.png or wall.gltf.glb, but not the 2 off wall.2.glb.
func stem(name string) string {
	for kindOf(name) != "" {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// folderName is not hidden and not empty.
func folderName(name string) string { return cmp.Or(strings.Trim(name, `. /\`), "imported") }

// fold makes names equal that a file system may take for the same, or that become the same when they are made portable.
func fold(name string) string { return spelling.Fold(spelling.Portable(name)) }
