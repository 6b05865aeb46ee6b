package component

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"plinth/engine/asset"
	"plinth/engine/schema"
)

// AssetAt returns the ID that the definition has noted for one of its paths, or "".
func (d Definition) AssetAt(path string) asset.ID {
	for _, id := range slices.Sorted(maps.Keys(d.Assets)) {
		if d.Assets[id] == path {
			return id
		}
	}
	return ""
}

// WithAssets returns the definition with the IDs of all the assets that it names, and with the paths that those have
// now. From then on they can be moved and written over. A name that stands for nothing stays as it is.
func (d Definition) WithAssets(assets *asset.Library) Definition {
	noted := map[asset.ID]string{}
	next := d.MapAssets(func(name string, isPreview bool) string {
		id := d.AssetAt(name)
		if id == "" && isPreview {
			id, _ = assets.Locate(name, asset.ModelKind) // there may be none
		} else if id == "" && strings.HasPrefix(name, "assets/") {
			id, _ = assets.Locate(name, "")
		}
		if f, exists := assets.File(id); exists {
			id, name = f.ID, f.Path
		}
		if id != "" && !id.Builtin() {
			noted[id] = name
		}
		return name
	})
	next.Assets = nil
	if len(noted) > 0 {
		next.Assets = noted
	}
	return next
}

// MapAssets returns the definition with other names for its preview model and for the assets in its defaults.
func (d Definition) MapAssets(to func(name string, isPreview bool) string) Definition {
	if d.Model != "" {
		d.Model = to(d.Model, true)
	}
	d.Fields = slices.Clone(d.Fields)
	for i, f := range d.Fields {
		if f.Type == "asset" {
			d.Fields[i].Default = mapDefault(f, func(name string) string { return to(name, false) })
		}
	}
	return d
}

func mapDefault(f schema.FieldSpec, to func(string) string) string {
	list := f.Default
	if !f.List {
		list = "[" + list + "]"
	}
	var names []string
	if json.Unmarshal([]byte(list), &names) != nil {
		return f.Default
	}
	changed := false
	for i, name := range names {
		if name == "" {
			names[i] = "null"
			continue
		}
		next := to(name)
		changed = changed || next != name
		names[i] = string(schema.AppendText(nil, next))
	}
	switch {
	case !changed:
		return f.Default
	case f.List:
		return "[" + strings.Join(names, ",") + "]"
	}
	return names[0]
}
