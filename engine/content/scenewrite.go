package content

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

var quotedID = regexp.MustCompile(`"[0-9a-f]{16}"`)

// EncodeScene returns a scene file's text. Equal records give equal bytes, in
// whatever order they come. Settings may be nil, and path gives the path of an
// asset, or its ID if it has none.
func EncodeScene(settings *scene.Entity, entities []*scene.Entity, path func(asset.ID) string) []byte {
	entities = slices.Clone(entities)
	slices.SortFunc(entities, func(a, b *scene.Entity) int { return cmp.Compare(a.ID, b.ID) })
	w := sceneWriter{assets: map[asset.ID]bool{}}
	var body []byte
	if settings != nil {
		body = appendUnknown(body, settings.Unknown, "", ",\n  ", ": ")
		w.noteUnknown(settings)
		if components := w.components(nil, settings, "\n    "); len(components) > 0 {
			body = append(append(append(body, ",\n  \"settings\": {"...), components[1:]...), "\n  }"...)
		}
	}
	body = append(body, ",\n  \"entities\": {"...)
	for i, e := range entities {
		if i > 0 {
			body = append(body, ',')
		}
		body = w.entity(body, e)
	}
	body = append(body, "\n  }\n}\n"...)

	head, separator := append(sceneFormat.appendHeader(nil), ",\n  \"assets\": {"...), "\n    "
	for _, id := range slices.Sorted(maps.Keys(w.assets)) {
		if file := path(id); file != string(id) {
			head = append(schema.AppendText(append(head, separator...), string(id)), ": "...)
			head, separator = schema.AppendText(head, file), ",\n    "
		}
	}
	return slices.Concat(head, []byte("\n  }"), body)
}

type sceneWriter struct{ assets map[asset.ID]bool }

func (w *sceneWriter) entity(b []byte, e *scene.Entity) []byte {
	const newline = "\n      "
	b = e.ID.AppendTo(append(b, "\n    \""...))
	b = schema.AppendText(append(b, `": {"name":`...), e.Name)
	if e.Parent != 0 {
		b = append(e.Parent.AppendTo(append(b, `,"parent":"`...)), '"')
	}
	b = append(append(append(b, `,"order":"`...), e.Order...), '"')
	if e.Hidden {
		b = append(b, `,"visible":false`...)
	}
	if e.Locked {
		b = append(b, `,"locked":true`...)
	}
	w.noteUnknown(e)
	b = appendUnknown(b, e.Unknown, "", ",", ":")
	b = append(b, `,"components":{`+newline+`"Transform": `...)
	b = scene.TransformType.AppendStored(b, &e.Transform, e.Unknown, "")
	return append(w.components(b, e, newline), "\n    }}"...)
}

// components appends all but Transform, each after a comma.
func (w *sceneWriter) components(b []byte, e *scene.Entity, newline string) []byte {
	for _, c := range e.Components {
		b = append(append(append(append(append(b, ','), newline...), '"'), c.Type.Name...), `": `...)
		b = c.Type.AppendStored(b, c.Data, e.Unknown, newline+"  ")
		c.Type.Assets(c.Data, func(id asset.ID) { w.assets[id] = true })
	}
	return appendUnknown(b, e.Unknown, inComponents, ","+newline, ": ")
}

// noteUnknown keeps in the table the assets that unknown members seem to name.
func (w *sceneWriter) noteUnknown(e *scene.Entity) {
	for _, u := range e.Unknown {
		for _, quoted := range quotedID.FindAllString(u.JSON, -1) {
			w.assets[asset.ID(quoted[1:17])] = true
		}
	}
}

func appendUnknown(b []byte, unknown []schema.Unknown, in, separator, colon string) []byte {
	for _, u := range unknown {
		if u.In == in {
			b = append(append(schema.AppendText(append(b, separator...), u.Name), colon...), u.JSON...)
		}
	}
	return b
}

// UnknownComponents names an entity's components that this build only keeps.
func UnknownComponents(e *scene.Entity) (names []string) {
	for _, u := range e.Unknown {
		if u.In == inComponents {
			names = append(names, u.Name)
		}
	}
	return names
}
