package godot

import (
	"cmp"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/internal/reference"
	"plinth/project/internal/godot/tscn"
)

// carried are the components that nodes stand for wholly, or that mean nothing in a game.
var carried = []string{
	"Model", "Material", "Appearance", "Collider", "Light", "Light2D", "Camera", "AudioSource", "Path", "Animator", "Pushable",
	"Shape", "Solid", "Room", "Sweep", "Cutter", "Terrain", "Figure", "Sprite", "Tilemap", "Parallax", "Body2D", "Image", "Group",
}

// partly says what is only data of the other components that have nodes. Of those with an empty text the report says nothing.
var partly = map[string]string{
	"Trigger": "the actions of a Trigger", "Walker": "a Walker's steering", "Platformer": "a Platformer's steering", "Agent": "an Agent's steering",
	"Volume": "the fog and exposure of a Volume", "Joint2D": "the motors, limits, sliders and springs of a Joint2D", "Script": "Lua scripts",
	"Timeline": "", "Emitter": "", "Text": "", "Note": "", "Layer": "",
}

// addData keeps the entity's ID, and the components that nodes do not stand for, as metadata.
func (l *level) addData(e *entity) {
	var all []tscn.Entry
	for _, c := range e.Components {
		if c.Type.Defined() || slices.Contains(carried, c.Type.Name) {
			continue
		}
		if what, ok := partly[c.Type.Name]; !ok || what != "" {
			l.asData[cmp.Or(what, c.Type.Name)] = true
		}
		spelled := reference.Spelled(c, l.world.Scene.Types(), pathNames{level: l, from: e})
		all = append(all, tscn.Entry{Key: c.Type.Name, Value: l.data(e, c.Type.Value(spelled))})
	}
	for _, u := range e.Unknown {
		if u.In == scene.InComponents {
			all, l.asData[u.Name] = append(all, tscn.Entry{Key: u.Name, Value: tscn.String(u.JSON)}), true
		}
	}
	id := tscn.String(e.ID.String())
	if e.twin != nil && e.template == nil { // so that an instance need not override all of its nodes
		id, _ = e.twin.node.Get("metadata/plinth_id")
	}
	e.node.Set("metadata/plinth_id", id)
	if all != nil {
		e.node.Set("metadata/plinth", tscn.Dictionary(all...))
	}
}

// pathNames spells what an action's value names: an entity by its NodePath, and an asset by its path in Plinth.
type pathNames struct {
	schema.Names // for reading, which an export does not do
	level        *level
	from         *entity
}

func (p pathNames) AssetName(id asset.ID) string { return p.level.Assets.Path(id) }

func (p pathNames) EntityName(id scene.ID) string {
	if target := p.level.byID[id]; target != nil {
		return p.from.pathTo(target)
	}
	return ""
}

// data returns any value as dictionaries and arrays. Links count from the entity's node.
func (l *level) data(e *entity, v schema.Value) tscn.Value {
	var entries []tscn.Entry
	switch v.Field.Kind {
	case schema.Entity:
		if target := l.byID[v.Entity()]; target != nil {
			return tscn.NodePath(e.pathTo(target))
		} else if v.Entity() == schema.Other {
			return tscn.String(schema.OtherName)
		} else if v.Entity() != 0 && v.Field.Unset != "" {
			return tscn.String(schema.NoTargetName)
		}
		return tscn.Null
	case schema.Asset:
		if resource, ok := l.asset(v.Asset()); ok {
			return resource
		}
		return tscn.String(l.assetFile(v.Asset()))
	case schema.List:
		items := make([]tscn.Value, v.Len())
		for i := range items {
			items[i] = l.data(e, v.Index(i))
		}
		return tscn.Array(items...)
	case schema.Map:
		for key, entry := range v.Entries() {
			entries = append(entries, tscn.Entry{Key: key, Value: l.data(e, entry)})
		}
	case schema.Struct:
		for _, f := range v.Field.Fields {
			if v.Uses(f) {
				entries = append(entries, tscn.Entry{Key: f.Name, Value: l.data(e, v.Member(f))})
			}
		}
	default:
		return plain(v)
	}
	return tscn.Dictionary(entries...)
}

// plain returns a value that refers to nothing, and holds no others. A vector keeps Plinth's axes and units.
func plain(v schema.Value) tscn.Value {
	switch f := v.Field; {
	case f.Literal:
		return literal(schema.Literal(v.Text()).Value())
	case f.Kind == schema.Bool:
		return tscn.Bool(v.Bool())
	case f.Kind == schema.Int:
		return tscn.Int(int(v.Number()))
	case f.Kind == schema.Number:
		return tscn.Float(v.Number())
	case f.Kind == schema.Color:
		return tscn.Color(v.Color())
	case f.Kind == schema.Vector && len(f.Fields) == 2:
		return tscn.Vector2(v.Vec3().Vec2())
	case f.Kind == schema.Vector:
		return tscn.Vector3(v.Vec3())
	}
	return tscn.String(v.Text())
}

func literal(v variable.Value) tscn.Value {
	if v.Kind() == variable.Number {
		return tscn.Float(v.Number())
	} else if v.Kind() == variable.Bool {
		return tscn.Bool(v.True())
	}
	return tscn.String(v.String())
}
