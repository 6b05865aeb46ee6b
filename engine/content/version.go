package content

import (
	"strings"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
)

// A scene is written with the lowest version that reads it right, so that an earlier release refuses only what it would misread.

func componentVersion(data schema.Data) int {
	if versioned, ok := data.(component.Versioned); ok {
		return versioned.FormatVersion()
	}
	return 1
}

func overrideVersion(o scene.Override) int {
	name, _, _ := strings.Cut(o.Field, ".")
	t := schema.Find(name)
	if t == nil || t == scene.TransformType {
		return 1
	}
	data := t.New()
	if _, ok := data.(component.Versioned); !ok {
		return 1
	}
	p, err := schema.ParsePath(o.Field)
	if err != nil {
		return 1
	}
	v, err := p.Parse(o.JSON, nil)
	if err != nil || p.Set(data, v) != nil { // it fits nothing in any version
		return 1
	}
	return componentVersion(data)
}

func settingsVersion(settings *scene.Entity) int {
	if prefab.HasFormerRoots(settings) {
		return 2
	}
	return 1
}
