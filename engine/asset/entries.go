package asset

import (
	"cmp"
	"fmt"
)

// entry is what an ID has come to, when it was asked for as one kind.
type entry struct {
	id   ID
	kind Kind
	file File // as last read; zero if there was none. One with another ID stands in, and has an entry of its own.

	good  Reading // the last that had a value
	last  Reading
	job   *load // nil unless it is being read
	given bool  // somebody may hold what it was
}

func (e *entry) hasPlaceholder() bool { return e.file.ID != e.id && e.file.Kind == e.kind }

// loaded is false until the first reading has come.
func (e *entry) loaded() bool { return e.last.Value != nil || e.last.Err != nil }

// Model returns a model, or why there is none. While it loads in the background, it is a grey box.
func (l *Library) Model(id ID) (*Model, error) {
	e := l.get(id, ModelKind)
	if model, ok := e.good.Value.(*Model); ok {
		return model, nil
	} else if !e.loaded() {
		return greyBox, nil
	}
	return nil, e.last.Err
}

// Texture returns an image. The empty ID has neither one nor an error.
// With an error it returns a checker, or with [ErrLoading] plain grey.
func (l *Library) Texture(id ID) (*Texture, error) {
	if id == "" {
		return nil, nil
	}
	e := l.get(id, ImageKind)
	if texture, ok := e.good.Value.(*Texture); ok {
		return texture, nil
	} else if !e.loaded() {
		return greyTexture, ErrLoading
	}
	return checker, e.last.Err
}

// Shader returns the same Shader until its files change. The empty ID has neither one nor an error.
func (l *Library) Shader(id ID) (*Shader, error) { return Get[Shader](l, id, ShaderKind) }

// Get waits for an asset that has no placeholder, and whose kind is read as a T. It is the same
// until its file changes, or the editor does. The empty ID has neither one nor an error.
func Get[T any](l *Library, id ID, kind Kind) (*T, error) {
	value, err := l.Value(id, kind)
	typed, _ := value.(*T)
	return typed, err
}

// Value is Get for what goes by the kind's schema.
func (l *Library) Value(id ID, kind Kind) (any, error) {
	if id == "" {
		return nil, nil
	}
	e := l.get(id, kind)
	if draft := l.drafts[e.file.ID]; draft != nil && e.file.Kind == kind {
		return draft, nil
	}
	if !e.loaded() {
		l.finish(e)
	}
	if e.good.Value != nil {
		return e.good.Value, nil
	}
	return nil, e.last.Err
}

// SetDrafts puts documents that are not saved in the place of their files, until the next call.
func (l *Library) SetDrafts(drafts map[ID]any) {
	for _, each := range [2]map[ID]any{l.drafts, drafts} {
		for id := range each {
			if l.drafts[id] != drafts[id] {
				l.changed[id] = cmp.Or(l.files[id].Kind, MaterialKind)
			}
		}
	}
	l.drafts = drafts
}

func (l *Library) get(id ID, kind Kind) *entry {
	e, fresh := l.entry(id, kind)
	switch {
	case e.job == nil:
	case l.wake == nil || fresh && l.waiting > 0:
		l.finish(e)
	case fresh:
		l.waitBriefly(e)
	}
	e.given = true
	return e
}

// entry reports whether it has only now begun to load the asset.
func (l *Library) entry(id ID, kind Kind) (e *entry, fresh bool) {
	e = l.byKind[kind][id]
	if e == nil {
		e, fresh = &entry{id: id, kind: kind}, true
		if l.byKind[kind] == nil {
			l.byKind[kind] = map[ID]*entry{}
		}
		l.byKind[kind][id] = e
		var exists bool
		e.file, exists = l.File(id)
		switch {
		case id.Builtin() && kind == ModelKind:
			e.last = modelReader(func(string) (*Model, error) { return primitive(id) }).Read(File{Kind: kind}, Reading{})
			e.good = e.last
		case !exists:
			e.last.Err = l.missing(id)
		case e.file.Kind != kind:
			e.last.Err = fmt.Errorf("%s is no %s", e.file.Path, kind)
		case !e.hasPlaceholder():
			l.start(e)
		}
	}
	if e.hasPlaceholder() {
		return l.entry(e.file.ID, kind)
	}
	return e, fresh
}

func (l *Library) missing(id ID) error { return fmt.Errorf("the asset %s is missing", l.Path(id)) }

// review holds an entry against a new list of files.
func (l *Library) review(e *entry) {
	f, exists := l.File(e.id)
	switch own := f.ID == e.id && f.Kind == e.kind; {
	case own && e.job != nil:
		e.job.outdated = true
	case own && e.file.ID == e.id && e.file.Kind == e.kind:
		if f != e.file || e.last.stale() {
			e.file = f
			l.start(e)
		}
	case f == e.file:
	case !exists && e.good.Value != nil: // some programs delete a file, and then write it
		l.abandon(e)
		e.last = Reading{Err: l.missing(e.id)}
	default:
		l.drop(e)
	}
}

func (l *Library) drop(e *entry) {
	l.abandon(e)
	delete(l.byKind[e.kind], e.id)
	l.changed[e.id] = e.kind
}

// Forget lets go of an asset whose file is gone for good. Otherwise its last version stays in use.
func (l *Library) Forget(id ID) {
	for _, shelf := range l.byKind {
		if e := shelf[id]; e != nil {
			l.drop(e)
		}
	}
}
