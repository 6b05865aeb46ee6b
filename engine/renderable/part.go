package renderable

import (
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
)

// partKey is all that [component.Model.ShownPart] depends on.
type partKey struct {
	model  component.Model
	entity string
	atTop  bool
}

// modelPrototype asks the library and writes only for what it has not seen, so tasks may call it for what is shown.
func (s *Set) modelPrototype(model *component.Model, e *scene.Entity) *Prototype {
	o := s.objects.meshCache
	found := o.models[*model]
	if found != nil && found.err == nil {
		return found
	}
	key := partKey{model: *model}
	if asset.MeshOnly(model.Part) {
		key.entity = e.Name
		key.atTop = e.Parent == 0
	}
	if named := o.byName[key]; named != nil {
		return named
	}
	shown := *model
	if loaded, err := s.world.Assets.Model(model.Asset); err == nil {
		shown.Part = loaded.SharedPart(model.ShownPart(loaded, e))
	}
	found = o.models[shown]
	if found == nil {
		found = newPrototype(s.world.Assets, &shown)
		o.models[shown] = found
	}
	if found.err != nil || shown != *model && asset.MeshOnly(model.Part) {
		o.byName[key] = found
	} else {
		o.models[*model] = found
	}
	return found
}

// findsPartByName reports whether an entity's name and parent bear on [component.Model.ShownPart].
func findsPartByName(e *scene.Entity) bool {
	model := scene.Get[component.Model](e)
	return model != nil && asset.MeshOnly(model.Part)
}
