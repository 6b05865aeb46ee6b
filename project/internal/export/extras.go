package export

import (
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/reference"
)

// version is that of the contract for extras.plinth. It changes only if a reader of the one before would go wrong.
const version = 1

// maxKnown bounds the memory for levels in which no two components are shared.
const maxKnown = 1 << 14

type extrasTables struct {
	links *links
	known map[schema.Data][]byte // the JSON of components, which many entities share
}

// links writes an entity as its ID, or as null if it is gone, and an asset as its path.
type links struct {
	schema.Names // for reading, which an export does not do
	level        *Level
	present      map[scene.ID]bool // nil until a link is met
}

func newExtrasTables(l *Level) extrasTables {
	return extrasTables{&links{level: l}, map[schema.Data][]byte{}}
}

func (l *links) AssetName(id asset.ID) string { return l.level.assetPath(id) }

func (l *links) EntityName(id scene.ID) string {
	if l.present == nil {
		l.present = make(map[scene.ID]bool, len(l.level.entities))
		for _, e := range l.level.entities {
			l.present[e.ID] = true
		}
	}
	if !l.present[id] {
		return ""
	}
	return id.String()
}

// valueNames spells what an action's value names: an asset as its path, and an entity as @ and its ID.
type valueNames struct{ *links }

func (valueNames) EntityName(scene.ID) string { return "" }

func (e *encoder) appendExtras(b []byte, entity *scene.Entity) []byte {
	b = entity.ID.AppendTo(append(b, `{"plinth":{"id":"`...))
	b = strconv.AppendBool(append(b, `","visible":`...), !entity.Hidden)
	if entity.IsInstance() {
		b = schema.AppendText(append(b, `,"prefab":`...), content.ScenePath(content.PrefabPrefix+entity.Prefab.Name))
	}
	others := make([]scene.Component, 0, 8)
	for _, c := range entity.Components {
		var isSource bool
		b, isSource = e.appendSource(b, c.Data)
		if !isSource {
			others = append(others, c)
		}
	}
	return append(e.appendComponents(append(b, `,"components":`...), others, entity.Unknown), "}}"...)
}

// appendSource appends the members that stand for a component which says where its entity comes from. It reports false for any other.
func (e *encoder) appendSource(b []byte, data schema.Data) (_ []byte, isSource bool) {
	model, isSource := data.(*component.Model)
	if isSource && model.Asset != "" {
		b = schema.AppendText(append(b, `,"asset":`...), e.assetPath(model.Asset))
		if model.Part != "" {
			b = schema.AppendText(append(b, `,"part":`...), model.Part)
		}
	}
	return b, isSource
}

func (e *encoder) sceneExtras() []byte {
	var settings []scene.Component
	for _, t := range schema.Types() {
		if data := e.settings.Component(t); data != nil {
			settings = append(settings, scene.Component{Type: t, Data: data})
		} else if t.Setting {
			settings = append(settings, scene.Component{Type: t, Data: t.New()})
		}
	}
	b := appendIndex(nil, `{"plinth":{"version":`, version)
	if e.variables != nil {
		b = append(append(append(b, `,"variables":{`...), e.variables[1:]...), '}')
	}
	b = append(b, `,"components":`...)
	return append(e.appendComponents(b, settings, e.settings.Unknown), "}}"...)
}

func (e *encoder) appendComponents(b []byte, components []scene.Component, unknown []schema.Unknown) []byte {
	b = append(b, '{')
	start := len(b)
	member := func(name string, json []byte) {
		if len(b) > start {
			b = append(b, ',')
		}
		b = append(append(schema.AppendText(b, name), ':'), json...)
	}
	for _, c := range components {
		json, ok := e.known[c.Data]
		if !ok {
			json = c.Type.Value(reference.Spelled(c, e.types, valueNames{e.links})).AppendJSON(make([]byte, 0, 256), e.links)
			if len(e.known) < maxKnown {
				e.known[c.Data] = json
			}
		}
		member(c.Type.Name, json)
	}
	for _, u := range unknown {
		if u.In == scene.InComponents {
			member(u.Name, []byte(u.JSON))
		}
	}
	return append(b, '}')
}
