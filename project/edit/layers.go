package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/spelling"
)

// FindName returns the one of names that is name, or else is in another letter case. Kind says what they are names of.
func FindName(kind, name string, names []string) (string, error) {
	if slices.Contains(names, name) {
		return name, nil
	} else if i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 {
		return names[i], nil
	} else if len(names) == 0 {
		return "", fmt.Errorf("there is no %s %q; this scene has none", kind, name)
	}
	return "", fmt.Errorf("there is no %s %q; did you mean %q?", kind, name, spelling.Nearest(name, names))
}

// LayerMembers returns the entities that name a layer, without their descendants. It reads the whole scene.
func (d *Document) LayerMembers(layer string) []scene.Slot {
	return d.filter(func(e *scene.Entity) bool { return component.LayerOf(e) == layer })
}

// SetLayer puts the selection in a layer, or with "" takes it out of its own.
func SetLayer(layer string) Op {
	return Op{"Set layer", func(e *Edit) error { return e.setLayer(e.Selection.Slots, layer) }}
}

// RenameLayer moves all that is in one layer to another, or with "" to none.
func RenameLayer(old, layer string) Op {
	label := map[bool]string{false: "Rename layer · ", true: "Delete layer · "}[layer == ""] + old
	return Op{label, func(e *Edit) error {
		e.labelIsAll = true
		return e.setLayer(e.doc.LayerMembers(old), layer)
	}}
}

func (e *Edit) setLayer(slots []scene.Slot, layer string) error {
	data := &component.Layer{Name: layer}
	return e.change(slots, func(entity *scene.Entity) error {
		if layer == "" {
			entity.Remove(component.LayerType)
		} else {
			entity.Set(component.LayerType, data)
		}
		return nil
	})
}

// Isolate hides from this user all that is not in or below the selection, but for suns. What is added later shows.
func (d *Document) Isolate() {
	d.CancelGesture()
	kept := d.covered()
	var apart scene.Set
	for slot, e := range d.Scene.All() {
		light := scene.Get[component.Light](e)
		apart.Put(slot, !kept.Has(slot) && (light == nil || light.Kind != component.Sun))
	}
	d.World.SetApart(&apart)
}

// Bookmarks returns the scene's camera bookmarks, which the caller must not change.
func (d *Document) Bookmarks() map[string]component.Bookmark {
	return d.Scene.Setting(component.BookmarksType).(*component.Bookmarks).Views
}

// BookmarkNames lists them, sorted.
func (d *Document) BookmarkNames() []string { return slices.Sorted(maps.Keys(d.Bookmarks())) }

// SetBookmark keeps a view under a name, in the place of any that has it.
func SetBookmark(name string, view component.Bookmark) Op {
	return alterBookmarks("Set bookmark · "+name, func(views map[string]component.Bookmark) { views[name] = view })
}

// RenameBookmark gives a bookmark another name, or with "" deletes it.
func RenameBookmark(old, name string) Op {
	label := map[bool]string{false: "Rename bookmark · ", true: "Delete bookmark · "}[name == ""] + old
	return alterBookmarks(label, func(views map[string]component.Bookmark) {
		view := views[old]
		if delete(views, old); name != "" {
			views[name] = view
		}
	})
}

func alterBookmarks(label string, change func(map[string]component.Bookmark)) Op {
	return Op{label, func(e *Edit) error {
		if e.doc.running {
			return errors.New("bookmarks are saved with the scene; stop playing first")
		}
		views, settings := map[string]component.Bookmark{}, e.Scene.At(scene.Root).Copy()
		maps.Copy(views, e.doc.Bookmarks())
		if change(views); len(views) == 0 {
			settings.Remove(component.BookmarksType)
		} else {
			settings.Set(component.BookmarksType, &component.Bookmarks{Views: views})
		}
		e.labelIsAll = true
		return e.Put(scene.Root, settings)
	}}
}
