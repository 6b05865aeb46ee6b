package source

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"plinth/internal/spelling"
)

// absolute matches a path from a root, a drive or a URI scheme.
var absolute = regexp.MustCompile(`^(/|[A-Za-z][A-Za-z0-9+.-]*:)`)

// Absolute reports whether a slash path begins at a root, a drive or a URI scheme.
func Absolute(name string) bool { return absolute.MatchString(name) }

// sharedTypes are the only files that a model may use from outside its own
// folder. Otherwise importing a stranger's model could copy any of the user's
// files into a project.
var sharedTypes = []string{
	".bin", ".glbin", ".glbuf", ".mtl",
	".avif", ".basis", ".bmp", ".dds", ".exr", ".gif", ".hdr", ".jpeg", ".jpg",
	".ktx", ".ktx2", ".png", ".psd", ".tga", ".tif", ".tiff", ".webp",
}

var (
	errMissing = errors.New("the file is missing; put it where the model expects it")
	errFar     = errors.New("the file is missing; put it beside the model or in a textures folder there")
)

// Finder resolves the URIs and paths in one model.
type Finder struct {
	FS    fs.FS
	Model string

	listings map[string]map[string][]string // by folder, then by folded name
}

// Find returns the name in FS of the file that a URI means.
func (f *Finder) Find(uri string) (string, error) {
	spellings := []string{uri}
	if decoded, err := url.PathUnescape(uri); err == nil && decoded != uri {
		spellings = []string{decoded, uri}
	}
	var direct, nearby []string
	for _, written := range spellings {
		name := path.Clean(strings.ReplaceAll(written, `\`, "/"))
		rooted, climbs := absolute.MatchString(name), strings.HasPrefix(name, "../")
		if !rooted && (!climbs || slices.Contains(sharedTypes, strings.ToLower(path.Ext(name)))) {
			direct = append(direct, name)
		}
		if rooted || climbs {
			nearby = append(nearby, path.Base(name), "textures/"+path.Base(name))
		}
	}
	for _, name := range slices.Concat(direct, nearby) {
		name = path.Join(path.Dir(f.Model), name)
		if !fs.ValidPath(name) {
			continue
		}
		if f.isFile(name) {
			return name, nil
		}
		// The model's own folders are spelled right, and need not be listable.
		from := path.Dir(f.Model)
		for from != "." && !strings.HasPrefix(name, from+"/") {
			from = path.Dir(from)
		}
		if found, ok := f.respelled(from, strings.TrimPrefix(name, from+"/")); ok {
			return found, nil
		}
	}
	if len(nearby) > 0 {
		return "", errFar
	}
	return "", errMissing
}

func (f *Finder) isFile(name string) bool {
	info, err := fs.Stat(f.FS, name)
	return err == nil && info.Mode().IsRegular()
}

// respelled looks under a folder for a file whose path differs only in letter case and Unicode form,
// or is the portable one that an import gives it.
func (f *Finder) respelled(folder, name string) (string, bool) {
	first, rest, deeper := strings.Cut(name, "/")
	names := f.list(folder)
	entries := names[spelling.Fold(first)]
	if portable := spelling.Portable(first); !spelling.Same(portable, first) {
		entries = slices.Concat(entries, names[spelling.Fold(portable)])
	}
	for _, entry := range entries {
		entry = path.Join(folder, entry)
		if !deeper {
			if f.isFile(entry) {
				return entry, true
			}
		} else if found, ok := f.respelled(entry, rest); ok {
			return found, true
		}
	}
	return "", false
}

func (f *Finder) list(folder string) map[string][]string {
	if names, ok := f.listings[folder]; ok {
		return names
	}
	names := map[string][]string{}
	if info, err := fs.Stat(f.FS, folder); err == nil && info.IsDir() {
		entries, _ := fs.ReadDir(f.FS, folder) // what cannot be listed is not found
		for _, entry := range entries {
			key := spelling.Fold(entry.Name())
			names[key] = append(names[key], entry.Name())
		}
	}
	if f.listings == nil {
		f.listings = map[string]map[string][]string{}
	}
	f.listings[folder] = names
	return names
}
