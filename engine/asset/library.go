package asset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Kind is the sort of thing that an asset file holds.
type Kind string

// The kinds of asset.
const (
	ModelKind  Kind = "model"
	ImageKind  Kind = "image"
	ShaderKind Kind = "shader"
)

// File is an asset in a project.
type File struct {
	ID   ID
	Path string // from the project's folder, with slashes
	Kind Kind
}

// Library finds a project's assets by ID and loads each once. It belongs to one goroutine.
type Library struct {
	// These read a project's other assets. They must be safe for concurrent use.
	ReadTexture func(path string) (*Texture, error)
	ReadShader  func(path string) (*Shader, error)

	textures map[ID]held[Texture]
	shaders  map[ID]held[Shader]
	load     func(path string) (*Model, error)
	files    map[ID]File
	sorted   []File
	lastSeen map[ID]string
	models   map[ID]loaded
	version  int
	paths    map[ID]string // as Paths last gave them, or nil
}

type loaded struct {
	model *Model
	err   error
}

// NewLibrary returns a library of the primitives alone, which reads other
// models with load. That must be safe for concurrent use.
func NewLibrary(load func(path string) (*Model, error)) *Library {
	return &Library{load: load, lastSeen: map[ID]string{}, models: map[ID]loaded{}, textures: map[ID]held[Texture]{}, shaders: map[ID]held[Shader]{}}
}

// SetFiles replaces the list of assets. Models that failed to load are tried again.
func (l *Library) SetFiles(files []File) {
	l.sorted = slices.SortedFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	l.files = make(map[ID]File, len(files))
	for _, f := range files {
		l.files[f.ID] = f
	}
	maps.DeleteFunc(l.models, func(_ ID, m loaded) bool { return m.err != nil })
	l.version, l.paths = l.version+1, nil
}

// Version changes whenever the list of assets is set.
func (l *Library) Version() int { return l.version }

// Files returns the assets, sorted by path. The caller must not change them.
func (l *Library) Files() []File { return l.sorted }

// Remember notes where a scene last saw an asset. If no file has that ID, as
// when its .meta was lost, the file at that path stands in.
func (l *Library) Remember(id ID, path string) {
	if l.lastSeen[id] == "" {
		l.lastSeen[id], l.paths = path, nil
	}
}

// Path returns where an asset is or was last seen, or else its ID.
func (l *Library) Path(id ID) string { return cmp.Or(l.files[id].Path, l.lastSeen[id], string(id)) }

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
	i, ok := slices.BinarySearchFunc(l.sorted, l.lastSeen[id], func(f File, path string) int { return cmp.Compare(f.Path, path) })
	if !ok {
		return File{}, false
	}
	return l.sorted[i], true
}

// Model loads a model, or returns it or its error from the time before.
func (l *Library) Model(id ID) (*Model, error) {
	m, ok := l.models[id]
	if ok {
		return m.model, m.err
	}
	switch f, ok := l.File(id); {
	case id.Builtin():
		m.model, m.err = primitive(id)
	case !ok:
		m.err = fmt.Errorf("the asset %s is missing", l.Path(id))
	case f.ID != id:
		m.model, m.err = l.Model(f.ID)
	case f.Kind != ModelKind:
		m.err = fmt.Errorf("%s is not a model", f.Path)
	default:
		m.model, m.err = l.load(f.Path)
	}
	l.models[id] = m
	return m.model, m.err
}

type held[T any] struct {
	value *T
	err   error
}

// Texture returns an image. The empty ID has neither one nor an error.
func (l *Library) Texture(id ID) (*Texture, error) {
	return get(l, id, ImageKind, l.textures, l.ReadTexture)
}

// Shader returns the same Shader until its files change.
func (l *Library) Shader(id ID) (*Shader, error) {
	return get(l, id, ShaderKind, l.shaders, l.ReadShader)
}

func get[T any](l *Library, id ID, kind Kind, all map[ID]held[T], read func(string) (*T, error)) (*T, error) {
	h, ok := all[id]
	if ok || id == "" {
		return h.value, h.err
	}
	switch f, ok := l.File(id); {
	case !ok:
		h.err = fmt.Errorf("the asset %s is missing", l.Path(id))
	case f.Kind != kind:
		h.err = fmt.Errorf("%s is no %s", f.Path, kind)
	default:
		h.value, h.err = read(f.Path)
	}
	all[id] = h
	return h.value, h.err
}
