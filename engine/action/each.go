package action

import (
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Each visits the actions of a component, each with its path.
func Each(c scene.Component, visit func(schema.Path, *Action)) {
	var walk func(p schema.Path, v schema.Value)
	walk = func(p schema.Path, v schema.Value) {
		if a, ok := schema.As[Action](v); ok {
			visit(p, &a)
			return
		}
		switch p.Field.Kind {
		case schema.Struct:
			for _, f := range p.Field.Fields {
				walk(p.Member(f), v.Member(f))
			}
		case schema.List:
			for i := range v.Len() {
				walk(p.Index(i), v.Index(i))
			}
		case schema.Map:
			for key, entry := range v.Entries() {
				walk(p.Entry(key), entry)
			}
		default:
		}
	}
	walk(c.Type.Path(), c.Type.Value(c.Data))
}

// Hears reports whether c.Entity answers a message.
func Hears(c scene.Context, message string) bool {
	return slices.ContainsFunc(c.Entity.Components, func(each scene.Component) bool {
		hearer, ok := each.Data.(Hearer)
		return ok && hearer.Hears(c, message)
	})
}
