package content

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

const componentLine = "\n      "

// entityEncoder keeps the text of the lists of components that it has written, which many entities share.
type entityEncoder map[*scene.Component][]byte

// appendAll appends each entity after a comma.
func (known entityEncoder) appendAll(b []byte, entries []entry) []byte {
	var ahead [16]scene.Entity
	for len(entries) > 0 {
		// The records lie all over memory. Fetching several in a row lets those waits overlap.
		n := min(len(entries), len(ahead))
		for i := range n {
			ahead[i] = *entries[i].entity
		}
		first := byte(0)
		for i := range n {
			if e := &ahead[i]; e.Name != "" && e.Order != "" {
				first |= e.Name[0] | e.Order[0]
			}
		}
		b = append(b, first)[:len(b)] // so that the compiler keeps those reads
		for i := range n {
			b = known.append(b, &ahead[i])
		}
		entries = entries[n:]
	}
	return b
}

func (known entityEncoder) append(b []byte, e *scene.Entity) []byte {
	b = e.ID.AppendTo(append(b, ",\n    \""...))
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
	b = append(appendUnknown(appendPrefab(b, e.Prefab), e.Unknown, "", ",", ":"), `,"components":{`+componentLine+`"Transform": `...)
	switch {
	case len(e.Unknown) > 0:
		b = appendComponents(scene.TransformType.AppendStored(b, new(e.Transform), e.Unknown, ""), e, componentLine)
	case len(e.Components) > 0:
		text, ok := known[&e.Components[0]]
		if !ok {
			text = appendComponents(nil, e, componentLine)
			if len(known) < maxShared {
				known[&e.Components[0]] = text
			}
		}
		b = append(appendTransform(b, &e.Transform), text...)
	default:
		b = appendTransform(b, &e.Transform)
	}
	if e.Prefab != nil && len(e.Prefab.Overrides) > 0 {
		return append(appendOverrides(append(b, "\n    }"...), e.Prefab.Overrides, componentLine, ": ", "\n    "), '}')
	}
	return append(b, "\n    }}"...)
}

// appendTransform is TransformType.AppendStored without reflection.
func appendTransform(b []byte, t *scene.Transform) []byte {
	separator := byte('{')
	vector := func(key string, v, initial geom.Vec3) {
		if v != initial {
			b = schema.AppendNumber(append(append(b, separator), key...), v[0])
			b = schema.AppendNumber(append(b, ','), v[1])
			b, separator = append(schema.AppendNumber(append(b, ','), v[2]), ']'), ','
		}
	}
	vector(`"position":[`, t.Position, geom.Vec3{})
	vector(`"rotation":[`, t.Rotation, geom.Vec3{})
	vector(`"scale":[`, t.Scale, geom.Vec3{1, 1, 1})
	if separator == '{' {
		b = append(b, separator)
	}
	return append(b, '}')
}

// appendComponents appends all but Transform, each after a comma. The defined ones
// go among the unknown ones, so that no line moves when a definition comes or goes.
func appendComponents(b []byte, e *scene.Entity, newline string) []byte {
	write := func(c scene.Component) {
		b = append(append(append(append(append(b, ','), newline...), '"'), c.Type.Name...), `": `...)
		b = c.Type.AppendStored(b, c.Data, e.Unknown, newline+"  ")
	}
	for _, c := range e.Components {
		if !c.Type.Defined() {
			write(c)
		}
	}
	unknown := e.Unknown
	for _, c := range e.Components {
		if c.Type.Defined() {
			for ; len(unknown) > 0 && (unknown[0].In != inComponents || unknown[0].Name < c.Type.Name); unknown = unknown[1:] {
				b = appendUnknown(b, unknown[:1], inComponents, ","+newline, ": ")
			}
			write(c)
		}
	}
	return appendUnknown(b, unknown, inComponents, ","+newline, ": ")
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
