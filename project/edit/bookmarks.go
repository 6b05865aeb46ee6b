package edit

import (
	"errors"
	"maps"
	"slices"

	"plinth/engine/component"
	"plinth/engine/scene"
)

// Bookmarks returns the scene's camera bookmarks, which the caller must not change.
func Bookmarks(d *Document) map[string]component.Bookmark {
	return d.Scene.Setting(component.BookmarksType).(*component.Bookmarks).Views
}

// BookmarkNames lists them, sorted.
func BookmarkNames(d *Document) []string { return slices.Sorted(maps.Keys(Bookmarks(d))) }

// SetBookmark keeps a view under a name, in the place of any that has it.
func SetBookmark(name string, view component.Bookmark) Op {
	return alterBookmarks("Set bookmark · "+name, func(views map[string]component.Bookmark) { views[name] = view })
}

// RenameBookmark gives a bookmark another name, or with "" deletes it.
func RenameBookmark(old, name string) Op {
	verb := "Rename bookmark · "
	if name == "" {
		verb = "Delete bookmark · "
	}
	label := verb + old
	return alterBookmarks(label, func(views map[string]component.Bookmark) {
		view := views[old]
		delete(views, old)
		if name != "" {
			views[name] = view
		}
	})
}

func alterBookmarks(label string, change func(map[string]component.Bookmark)) Op {
	return Op{label, func(e *Edit) error {
		if e.doc.Running() {
			return errors.New("bookmarks are saved with the scene; stop playing first")
		}
		views, settings := map[string]component.Bookmark{}, e.Scene.At(scene.Root).Copy()
		maps.Copy(views, Bookmarks(e.doc))
		change(views)
		if len(views) == 0 {
			settings.Remove(component.BookmarksType)
		} else {
			settings.Set(component.BookmarksType, &component.Bookmarks{Views: views})
		}
		e.NameNoSubject()
		return e.Put(scene.Root, settings)
	}}
}
