package merge

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Names returns the path of the entity or asset that has an ID, or "".
type Names func(id string) string

// NamesIn looks for entities in each scene in turn. Path returns the ID of an asset that it does not know.
func NamesIn(path func(asset.ID) string, scenes ...*scene.Scene) Names {
	return func(text string) string {
		if idOf(text) == schema.NoTarget {
			return schema.NoTargetName
		}
		for _, s := range scenes {
			if id := idOf(text); s.Get(id) != nil {
				return s.Path(s.Slot(id))
			}
		}
		if file := path(asset.ID(text)); file != text {
			return file
		}
		return ""
	}
}

var quotedID = regexp.MustCompile(`"@?[0-9a-f]{16}"`)

// Show returns a value as people read it, with paths in place of IDs.
func (names Names) Show(json string) string {
	if json == "" {
		return "(none)"
	}
	return quotedID.ReplaceAllStringFunc(json, func(quoted string) string {
		if name := names(strings.Trim(quoted, `"@`)); name != "" {
			return string(schema.AppendText(nil, name))
		}
		return quoted
	})
}

func oneLine(text string) string {
	if text == "" || strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

// Describe returns the lines that tell how one entity differs between two
// scenes: + and its path, - and its path, or ~ with its path and each field.
func Describe(id scene.ID, before, after *scene.Scene, names Names) (lines []string) {
	old, now := before.Get(id).Stored(), after.Get(id).Stored()
	switch {
	case old.Equal(now):
		return nil
	case old == nil:
		return []string{"+ " + Title(after, after.Slot(id)) + summary(now, names)}
	case now == nil:
		return []string{"- " + Title(before, before.Slot(id)) + summary(old, names)}
	}
	for _, f := range differences(old, now) {
		if f.Path != orderField || old.Parent == now.Parent {
			lines = append(lines, "~ "+Title(after, after.Slot(id))+"  "+f.describe(names))
		}
	}
	return lines
}

func summary(e *scene.Entity, names Names) string {
	text := "  at " + string(value(placeOf(e).Transform).split().members["position"])
	if e.IsInstance() {
		text += "  prefab " + oneLine(e.Prefab.Name)
	}
	for _, c := range e.Components {
		text += "  " + c.Type.Name + " " + names.Show(string(c.Type.AppendStored(nil, c.Data, e.Unknown, "")))
	}
	for _, name := range content.UnknownComponents(e) {
		text += "  " + oneLine(name)
	}
	return text
}

// Differing lists the entities whose records differ: the settings, then those of after in tree order, then those that only before has.
func Differing(before, after *scene.Scene) (ids []scene.ID) {
	for _, slot := range after.Subtree([]scene.Slot{scene.Root}, scene.Root) {
		if e := after.At(slot); !e.SameStored(before.Get(e.ID)) {
			ids = append(ids, e.ID)
		}
	}
	for _, slot := range before.Subtree(nil, scene.Root) {
		if id := before.At(slot).ID; after.Get(id) == nil && !before.At(slot).Inner() {
			ids = append(ids, id)
		}
	}
	return ids
}

// Diff describes all that differs between two scenes.
func Diff(before, after *scene.Scene, path func(asset.ID) string) (lines []string) {
	alike := readAlike(before, after)
	before, after = alike[0], alike[1]
	names := NamesIn(path, after, before)
	for _, id := range Differing(before, after) {
		lines = append(lines, Describe(id, before, after, names)...)
	}
	return lines
}

// Title returns an entity's path, on one line whatever its names hold.
func Title(s *scene.Scene, slot scene.Slot) string {
	if slot == scene.Root {
		return "(scene)"
	}
	return oneLine(s.Path(slot))
}
