package asset

import (
	"cmp"
	"maps"
	"slices"

	"plinth/engine/job"
)

// Kind is the sort of thing that an asset file holds.
type Kind string

// The built-in kinds. Package content takes more, which [Get] then gives.
const (
	ModelKind    Kind = "model"
	ImageKind    Kind = "image"
	ShaderKind   Kind = "shader"
	MaterialKind Kind = "material"
	SoundKind    Kind = "sound"
)

// File is an asset in a project.
type File struct {
	ID       ID
	Path     string // from the project's folder, with slashes
	Kind     Kind
	Document bool // it is a small file that the editor edits, such as a material
}

// Library owns a project's assets: it finds them by ID, loads each once, and
// loads it again when its files have changed. It belongs to one goroutine.
type Library struct {
	Cache job.Cache // for what is derived from the assets

	reader   Reader
	warn     func(string)
	files    map[ID]File
	sorted   []File
	lastSeen map[ID]string
	paths    map[ID]string // as Paths last gave them, or nil
	version  int

	byKind map[Kind]map[ID]*entry
	drafts map[ID]any // each like a Reading's Value
	loading
}

// Open returns a library of the primitives alone, until it is given files. It tells warn what
// models lack, and why an asset has not been loaded in the background or again.
func Open(reader Reader, warn func(string)) *Library {
	return &Library{
		reader: reader, warn: warn, lastSeen: map[ID]string{},
		byKind: map[Kind]map[ID]*entry{}, loading: newLoading(),
	}
}

// NewLibrary is Open for models alone, which load makes. That must be safe for concurrent use.
func NewLibrary(load func(path string) (*Model, error)) *Library {
	return Open(modelReader(load), func(string) {})
}

// Reader returns what the library reads with, for reading an asset that it need not keep.
func (l *Library) Reader() Reader { return l.reader }

// SetFiles replaces the list of assets, and begins to load again those whose files have changed; see [Library.Changes].
func (l *Library) SetFiles(files []File) {
	before := l.files
	l.sorted = slices.SortedFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	l.files = make(map[ID]File, len(files))
	for _, f := range files {
		l.files[f.ID] = f
	}
	for id, f := range before {
		if _, stays := l.files[id]; !stays {
			l.lastSeen[id] = f.Path
		}
	}
	l.version, l.paths = l.version+1, nil
	for _, shelf := range l.byKind {
		for _, e := range shelf {
			l.review(e)
		}
	}
}

// Version changes whenever the list of assets is set, or one that was in use is replaced or let go of.
func (l *Library) Version() int { return l.version }

// Files returns the assets, sorted by path. The caller must not change them.
func (l *Library) Files() []File { return l.sorted }

// Remember records where a scene last saw an asset. If no file has that ID, as
// when its .meta was lost, the file at that path stands in.
func (l *Library) Remember(id ID, path string) {
	if l.lastSeen[id] == "" {
		l.lastSeen[id], l.paths = path, nil
	}
}

// Path returns where an asset is or was last seen, or else its ID.
func (l *Library) Path(id ID) string {
	f, _ := l.File(id)
	return cmp.Or(f.Path, l.lastSeen[id], string(id))
}

// Paths returns [Library.Path] as it is now, for any goroutine.
func (l *Library) Paths() func(ID) string {
	if l.paths == nil {
		l.paths = maps.Clone(l.lastSeen)
		for id, f := range l.files {
			l.paths[id] = f.Path
		}
	}
	paths := l.paths
	return func(id ID) string { return cmp.Or(paths[id], string(id)) }
}

// File returns an asset's file; false if it is missing or built in.
func (l *Library) File(id ID) (File, bool) {
	if f, ok := l.files[id]; ok {
		return f, true
	}
	if i, ok := slices.BinarySearchFunc(l.sorted, l.lastSeen[id], func(f File, path string) int { return cmp.Compare(f.Path, path) }); ok {
		return l.sorted[i], true
	}
	f, ok := l.files[l.reader.Trace(l.lastSeen[id])]
	return f, ok
}
