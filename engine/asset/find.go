package asset

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"plinth/internal/spelling"
)

// Stem returns a file's name without its folders and extensions: wall for kit/wall.gltf.glb.
// A dot that no known extension follows belongs to the name.
func Stem(file string) string {
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	for slices.Contains([]string{".gltf", ".glb", ".obj", ".fbx", ".blend", ".dae"}, strings.ToLower(path.Ext(stem))) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	if stem == "" {
		return name
	}
	return stem
}

// Find returns the one asset that name stands for: a path in the project, the
// end of one, or a file name with or without its extensions; then the same in
// any letter case and Unicode form, and then as an import renames it. An empty kind takes any.
func (l *Library) Find(name string, kind Kind) (ID, error) {
	if _, err := primitive(ID(name)); err == nil && (kind == "" || kind == ModelKind) {
		return ID(name), nil
	}
	wanted := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	for _, fold := range []func(string) string{func(s string) string { return s }, spelling.Fold, foldPortable} {
		for _, matches := range []func(file, wanted string) bool{
			func(file, wanted string) bool { return file == wanted },
			func(file, wanted string) bool { return strings.HasSuffix(file, "/"+wanted) },
			func(file, wanted string) bool { return Stem(file) == wanted },
		} {
			found := slices.DeleteFunc(slices.Clone(l.sorted), func(f File) bool { return !matches(fold(f.Path), fold(wanted)) })
			if len(found) > 0 {
				return choose(name, found, kind)
			}
		}
	}
	for id, seen := range l.lastSeen {
		if spelling.Same(seen, wanted) && l.files[id].ID == "" {
			return id, nil
		}
	}
	for _, shelf := range l.byKind {
		if shelf[ID(name)] != nil { // Path gives the ID of an asset that has none
			return ID(name), nil
		}
	}
	return "", fmt.Errorf("the project has no asset %q; import it first", name)
}

func foldPortable(path string) string { return spelling.Fold(spelling.Portable(path)) }

// Locate is Find for a path that a file holds, so it also follows an asset that has been moved since.
func (l *Library) Locate(path string, kind Kind) (ID, error) {
	id, err := l.Find(path, kind)
	if f, moved := l.files[l.reader.Trace(path)]; err != nil && moved {
		return choose(path, []File{f}, kind)
	}
	return id, err
}

func choose(name string, found []File, kind Kind) (ID, error) {
	first := found[0]
	found = slices.DeleteFunc(found, func(f File) bool { return kind != "" && f.Kind != kind })
	switch len(found) {
	case 0:
		return "", fmt.Errorf("%s is no %s", first.Path, kind)
	case 1:
		return found[0].ID, nil
	}
	var paths []string
	for _, f := range found[:min(len(found), 5)] {
		paths = append(paths, f.Path)
	}
	return "", fmt.Errorf("%q is ambiguous: it names %d assets; give one of %s", name, len(found), strings.Join(paths, ", "))
}
