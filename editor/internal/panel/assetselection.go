package panel

import (
	"slices"

	"plinth/engine/input"
	"plinth/project/edit"
)

// AssetSelection is the files that are chosen in the Assets panel. The inspector shows them
// once they have been clicked, until something in the scene is selected.
type AssetSelection struct {
	Paths []string // the last was chosen last

	shownIn *edit.Document // or nil
	shownAt int            // the version of its selection
}

// Has reports whether a file is among them.
func (s *AssetSelection) Has(path string) bool { return slices.Contains(s.Paths, path) }

// Choose makes them the only ones.
func (s *AssetSelection) Choose(paths ...string) { s.Paths = paths }

// Inspect has the inspector show them.
func (s *AssetSelection) Inspect(d *edit.Document) { s.shownIn, s.shownAt = d, d.Version()[1] }

func (s *AssetSelection) inspected(d *edit.Document) bool {
	return s.shownIn == d && s.shownAt == d.Version()[1]
}

// press follows a press on one of a list's items: Ctrl toggles it, and Shift takes all from the last to it.
// Alone it keeps the others that are chosen with it, which a drag takes along.
func (s *AssetSelection) press(path string, mods input.Mods, list []assetItem) {
	at := func(path string) int { return slices.IndexFunc(list, func(a assetItem) bool { return a.Path == path }) }
	switch {
	case mods&input.Shift != 0 && len(s.Paths) > 0 && at(s.Paths[len(s.Paths)-1]) >= 0:
		anchor := s.Paths[len(s.Paths)-1]
		from, to := at(anchor), at(path)
		s.Paths = nil
		for _, a := range list[min(from, to) : max(from, to)+1] {
			if a.Path != anchor {
				s.Paths = append(s.Paths, a.Path)
			}
		}
		s.Paths = append(s.Paths, anchor)
	case mods&input.Ctrl != 0 && s.Has(path):
		s.Paths = slices.DeleteFunc(slices.Clone(s.Paths), func(each string) bool { return each == path })
	case mods&input.Ctrl != 0:
		s.Paths = append(slices.Clip(s.Paths), path)
	case !s.Has(path):
		s.Choose(path)
	}
}

// with returns all of them if a file is among them, and else that alone.
func (s *AssetSelection) with(path string) []string {
	if s.Has(path) {
		return s.Paths
	}
	return []string{path}
}
