// Package document knows the kinds of file that the editor writes. Each is read into the records of a
// [scene.Scene], so that all share one patch, undo, journal, merge and diff. A kind that is an asset
// registers with package content; any other is one file here.
// It touches no files.
package document

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/merge"
)

// AssetPaths gives the path of an asset, or its ID if it has none.
type AssetPaths = func(asset.ID) string

// Kind says how some files are matched, read and written.
type Kind struct {
	Noun    string // in messages
	Format  string // the "format" in their header
	Pattern string // that matches them in a project's .gitattributes
	// Match takes a path in a project.
	Match func(path string) bool
	// AtOnce says that every change is written straight away, since other parts of the program read the file.
	AtOnce bool
	// Asset is nil unless its files are assets.
	Asset *content.DocumentKind
	codec
}

// codec is the part of a Kind that depends on the shape of its files. Name is what errors call the file.
type codec interface {
	// Decode reads a file's text. Records have the same IDs each time.
	Decode(name string, text []byte) (*content.SceneFile, error)
	// Encode calls paths only before it returns, so any goroutine may do the writing. It fails if the records make no valid file.
	Encode(name string, records scene.Snapshot, paths AssetPaths) (io.WriterTo, error)
	// Merge merges what two sides have made of base, and changes none of the three. The result makes a valid file.
	Merge(name string, base, mine, theirs *scene.Scene, options ...merge.Option) (merge.Result, error)
	// Diff has a line for each difference.
	Diff(before, after *scene.Scene, paths AssetPaths) []string
}

var fixed []*Kind

// kinds is first called after start-up, when plugins have added theirs.
var kinds = sync.OnceValue(func() []*Kind {
	all := slices.Clone(fixed)
	for _, k := range content.DocumentKinds() {
		all = append(all, ofAsset(k))
	}
	return all
})

func register(k Kind) *Kind {
	fixed = append(fixed, &k)
	return &k
}

// Kinds lists them all.
func Kinds() []*Kind { return slices.Clone(kinds()) }

// KindOf returns the kind of a path in a project, or nil.
func KindOf(path string) *Kind {
	for _, k := range kinds() {
		if k.Match(path) {
			return k
		}
	}
	return nil
}

// Guess tells the kind of a file that need not be in a project: by the end of its slash
// path, or else by the header of one of its texts. With neither it is a scene.
func Guess(path string, texts ...[]byte) *Kind {
	for more := true; more; _, path, more = strings.Cut(path, "/") {
		if k := KindOf(path); k != nil {
			return k
		}
		if !strings.Contains(path, "/") && strings.HasSuffix(strings.ToLower(path), content.PrefabSuffix) {
			return Prefab
		}
	}
	for _, text := range texts {
		format := content.FormatOf(text)
		if i := slices.IndexFunc(kinds(), func(k *Kind) bool { return k.Format == format && k != Prefab }); i >= 0 {
			return kinds()[i]
		}
	}
	return Scene
}

// Text returns the whole file.
func (k *Kind) Text(name string, records scene.Snapshot, paths AssetPaths) ([]byte, error) {
	stream, err := k.Encode(name, records, paths)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	_, err = stream.WriteTo(&text)
	return text.Bytes(), err
}

// SceneOf builds a scene of its own from a snapshot, in its stored form, on any goroutine.
func SceneOf(snapshot scene.Snapshot) *scene.Scene {
	records := content.RecordsOf(snapshot)
	s, _ := scene.Load(records.Settings, records.Entities) // what was a valid scene has no strays
	return s
}

// Conflict is a choice that a merge has left in a record.
type Conflict struct {
	Slot  scene.Slot
	Title string // the record's path
	merge.Question
}

// Conflicts lists all that a document holds, in tree order.
func Conflicts(s *scene.Scene, names merge.Names) (all []Conflict) {
	for _, slot := range s.Subtree([]scene.Slot{scene.Root}, scene.Root) {
		for _, q := range merge.Questions(s.At(slot), names) {
			all = append(all, Conflict{slot, merge.Title(s, slot), q})
		}
	}
	return all
}

// MergeFiles merges files, and returns the result's text with a line for each conflict that it holds.
func (k *Kind) MergeFiles(name string, base, mine, theirs *content.SceneFile, options ...merge.Option) (text []byte, conflicts []string, err error) {
	result, err := k.Merge(name, base.Scene, mine.Scene, theirs.Scene, options...)
	if err != nil {
		return nil, nil, err
	}
	paths, conflicts := merge.Report(result.Scene, base, mine, theirs)
	text, err = k.Text(name, result.Scene.Snapshot(), paths)
	return text, conflicts, err
}
