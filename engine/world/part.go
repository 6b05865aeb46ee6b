package world

import (
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
)

// namedPart is all that [component.Model.ShownPart] depends on.
type namedPart struct {
	model  component.Model
	entity string
	atTop  bool
}

// modelLook asks the library and writes only for what it has not seen, so tasks may call it for what is shown.
func (w *World) modelLook(model *component.Model, e *scene.Entity) *look {
	o := w.objects.wardrobe
	found := o.looks[*model]
	if found != nil && found.err == nil {
		return found
	}
	key := namedPart{model: *model}
	if asset.MeshOnly(model.Part) {
		key.entity = e.Name
		key.atTop = e.Parent == 0
	}
	if named := o.byName[key]; named != nil {
		return named
	}
	shown := *model
	if loaded, err := w.Assets.Model(model.Asset); err == nil {
		shown.Part = model.ShownPart(loaded, e)
	}
	found = o.looks[shown]
	if found == nil {
		found = newLook(w.Assets, &shown)
		o.looks[shown] = found
	}
	if shown != *model || found.err != nil {
		o.byName[key] = found
	}
	return found
}

// mayChangePart reports whether an edit outside the components bears on [component.Model.ShownPart].
func mayChangePart(before, after *scene.Entity) bool {
	if before.Name == after.Name && before.Parent == after.Parent {
		return false
	}
	model := scene.Get[component.Model](after)
	return model != nil && asset.MeshOnly(model.Part)
}
