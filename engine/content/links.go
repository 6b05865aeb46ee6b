package content

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	"plinth/engine/schema"
	"plinth/internal/spelling"
)

const linksKey = "uses"

// Links gives the ID of each other file that a model uses, by its path from the model's folder as the model
// expects it. With them the model finds its files wherever it or they are moved, and is never rewritten.
type Links map[string]asset.ID

// split parts the links from the other members that Meta keeps as text.
func (m Meta) split() (links Links, others []schema.Unknown) {
	if m.unknown == "" {
		return nil, nil
	}
	r := newReader("", []byte("{"+m.unknown[1:]+"}"))
	_ = r.object("", func(key []byte) error { // links that are damaged end where the damage begins
		if string(key) != linksKey || r.in.PeekKind() != jsontext.Kind('{') {
			return r.keep(&others, "", key)
		}
		links = Links{}
		return r.object(linksKey, func(key []byte) error {
			name := string(key)
			id, err := r.in.ReadValue()
			links[name] = asset.ID(strings.Trim(string(id), `"`))
			return err
		})
	})
	return links, others
}

// Keeps reports whether the file has a member that Meta only keeps.
func (m Meta) Keeps(name string) bool {
	_, others := m.split()
	return slices.ContainsFunc(others, func(u schema.Unknown) bool { return u.Name == name })
}

// Links returns those of a model's .meta.
func (m Meta) Links() Links {
	links, _ := m.split()
	return links
}

// WithLinks returns the .meta with other links.
func (m Meta) WithLinks(links Links) Meta {
	_, others := m.split()
	var b []byte
	for i, name := range slices.Sorted(maps.Keys(links)) {
		b = append(b, [2]string{",\n  \"" + linksKey + "\": {\n    ", ",\n    "}[min(i, 1)]...)
		b = schema.AppendText(append(schema.AppendText(b, name), ": "...), string(links[name]))
	}
	if len(links) > 0 {
		b = append(b, "\n  }"...)
	}
	m.unknown = string(appendUnknown(b, others, "", ",\n  ", ": "))
	return m
}

// linked is a project's files as one model expects them.
type linked struct {
	fs.FS         // that the model's files are read through
	project fs.FS // the same, for looking round
	model   string
	meta    Meta
	links   Links
	catalog func() *Catalog

	mu     sync.Mutex        // since a large image is read again later, on any goroutine
	places map[string]string // where each name that was asked for is
	lost   []asset.ID
}

func newLinked(through, project fs.FS, model string, catalog func() *Catalog) *linked {
	meta, _ := ReadMeta(project, model) // without one it has no links
	return &linked{FS: through, project: project, model: model, meta: meta, links: meta.Links(), catalog: catalog, places: map[string]string{}}
}

func (l *linked) Open(name string) (fs.File, error)     { return l.FS.Open(l.place(name)) }
func (l *linked) Stat(name string) (fs.FileInfo, error) { return fs.Stat(l.FS, l.place(name)) }

func (l *linked) place(name string) string {
	if len(l.links) == 0 || name == l.model || name == l.model+MetaSuffix || IsConversion(name) {
		return name
	} else if owner, isMeta := strings.CutSuffix(name, MetaSuffix); isMeta {
		return l.place(owner) + MetaSuffix
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.places[name] == "" {
		l.places[name] = l.find(name)
	}
	return l.places[name]
}

// find prefers the file that is linked to one that only has its name, unless the model is a copy or has been saved since.
func (l *linked) find(name string) string {
	_, err := fs.Stat(l.FS, name)
	id, there := l.linkOf(name, err != nil), err == nil
	if id == "" {
		return name
	} else if meta, _ := ReadMeta(l.project, name); there && meta.ID == id {
		return name
	}
	target, model := l.catalog().WithID(id), l.catalog().At(l.model)
	if target == nil {
		l.lost = append(l.lost, id)
		return name
	}
	if there && target.Path != name {
		if hash, _ := HashFile(l.project, l.model); model == nil || model.Meta.ID != l.meta.ID || hash != l.meta.Hash {
			return name
		}
	}
	return target.Path
}

// linkOf goes by [samePath]. A path that would now lead out of the project is
// never asked for, but its file name is: so with byName, that will do if only one link has it.
func (l *linked) linkOf(name string, byName bool) (id asset.ID) {
	var namesakes []asset.ID
	for _, from := range slices.Sorted(maps.Keys(l.links)) {
		switch expected := path.Join(path.Dir(l.model), from); {
		case expected == name:
			return l.links[from]
		case samePath(expected, name):
			id = l.links[from]
		case byName && samePath(path.Base(from), path.Base(name)):
			namesakes = append(namesakes, l.links[from])
		}
	}
	if id == "" && len(namesakes) == 1 {
		return namesakes[0]
	}
	return id
}

// samePath ignores letter case, Unicode form, and what an import changes to make a name portable.
func samePath(a, b string) bool { return spelling.Same(spelling.Portable(a), spelling.Portable(b)) }

// found lists the linked files that were lost, and are back.
func (l *linked) found() (paths []string) {
	for _, id := range l.lost {
		if e := l.catalog().WithID(id); e != nil {
			paths = append(paths, e.Path)
		}
	}
	return paths
}
