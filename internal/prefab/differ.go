package prefab

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// differ collects the overrides of one entity.
type differ struct {
	key    scene.ID
	list   []scene.Override
	pinned []string // fields that get one even if they are unchanged
}

// set replaces those of a field and of all in it. An empty value leaves none.
func (d *differ) set(field, json string) {
	d.list = slices.DeleteFunc(d.list, func(o scene.Override) bool { return Within(o.Field, field) })
	if json != "" {
		d.list = append(d.list, scene.Override{Entity: d.key, Field: field, JSON: json})
	}
}

func (d *differ) has(field string) bool {
	return slices.ContainsFunc(d.list, func(o scene.Override) bool { return o.Field == field })
}

// entity records what differs between two records. Source is the prefab's own.
func (d *differ) entity(source, was, now *scene.Entity, isRoot bool) {
	if was.Hidden != now.Hidden {
		d.set("visible", strconv.FormatBool(!now.Hidden))
	}
	if !isRoot {
		if was.Name != now.Name {
			d.set("name", string(schema.AppendText(nil, now.Name)))
		}
		if was.Order != now.Order {
			d.set("order", string(schema.AppendText(nil, string(now.Order))))
		}
		if was.Locked != now.Locked {
			d.set("locked", strconv.FormatBool(now.Locked))
		}
		d.component(scene.TransformType, was, now)
	}
	gone := func(name string, inPrefab bool) {
		if inPrefab {
			d.set(name, removed)
		} else {
			d.set(name, "")
		}
	}
	for _, c := range was.Components {
		if now.Component(c.Type) == nil {
			gone(c.Type.Name, source.Component(c.Type) != nil)
		}
	}
	for _, u := range was.Unknown {
		if u.In == scene.InComponents && unknownComponent(now, u.Name) == "" {
			gone(u.Name, unknownComponent(source, u.Name) != "")
		}
	}
	for _, c := range now.Components {
		d.component(c.Type, was, now)
	}
	for _, u := range now.Unknown {
		if u.In == scene.InComponents && unknownComponent(was, u.Name) != u.JSON {
			d.set(u.Name, u.JSON)
		}
	}
}

func unknownComponent(e *scene.Entity, name string) (json string) {
	for _, u := range e.Unknown {
		if u.In == scene.InComponents && u.Name == name {
			return u.JSON
		}
	}
	return ""
}

func (d *differ) component(t *schema.Type, was, now *scene.Entity) {
	d.followRenames(t)
	switch before, after := was.Component(t), now.Component(t); {
	case before == after && d.pinned == nil:
	case before != nil && !d.has(t.Name):
		d.value(t.Name, t.Value(before), t.Value(after))
	case before == nil || !t.Equal(before, after):
		d.set(t.Name, string(t.AppendStored(nil, after, now.Unknown, "")))
	}
}

// value goes by a struct's members and a map's entries. A vector or a list is one value.
func (d *differ) value(field string, was, now schema.Value) {
	pinned := slices.ContainsFunc(d.pinned, func(pin string) bool { return overlap(pin, field) })
	if !pinned && was.Equal(now) {
		return
	}
	switch {
	case now.Field.Kind == schema.Struct:
		for _, member := range now.Field.Fields {
			d.value(field+"."+member.Name, was.Member(member), now.Member(member))
		}
	case now.Field.Kind == schema.Map && !d.has(field) && plainKeys(was) && plainKeys(now):
		left := maps.Collect(was.Entries())
		for key, entry := range now.Entries() {
			if old, had := left[key]; had {
				d.value(field+"."+key, old, entry)
			} else {
				d.set(field+"."+key, string(entry.AppendJSON(nil, nil)))
			}
			delete(left, key)
		}
		for key := range left {
			d.set(field+"."+key, removed)
		}
	default:
		d.set(field, string(now.AppendJSON(nil, nil)))
	}
}

// plainKeys reports whether a path can name each entry of a map.
func plainKeys(m schema.Value) bool {
	for key := range m.Entries() {
		if strings.Contains(key, ".") {
			return false
		}
	}
	return true
}
