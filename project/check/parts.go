package check

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			m := scene.Get[component.Model](e)
			if m == nil || m.Part == "" || m.Asset == "" {
				return
			}
			model, err := d.World.Assets.Model(m.Asset)
			if err != nil {
				return
			}
			if p, found := ambiguousPart(slot, e, m, model); found {
				report(p)
			}
		}
	})
}

// ambiguousPart finds a part that shows, but after a re-export may not be the one that was meant.
func ambiguousPart(slot scene.Slot, e *scene.Entity, m *component.Model, model *asset.Model) (Problem, bool) {
	show := func(title string, shape *asset.Shape) Fix {
		part := model.Part(shape, e.Name)
		return Change(title, slot, func(e *scene.Entity) {
			e.Set(component.ModelType, &component.Model{Asset: m.Asset, Part: part})
		})
	}
	shape, lostNode := model.Shape(m.Part)
	namesake := m.Namesake(model, e)
	switch {
	case lostNode != "":
		return Problem{
			Text:  fmt.Sprintf("its model no longer has one node %q, so it shows the mesh %q that the node had", lostNode, shape.Key),
			Fixes: []Fix{show("Keep this mesh", shape)},
		}, true
	case namesake == nil || namesake == shape:
		return Problem{}, false
	case shape == nil:
		return Problem{
			Text:  fmt.Sprintf("its model no longer has the mesh %q, so it shows that of the node %q", m.Part, e.Name),
			Fixes: []Fix{show("Keep this mesh", namesake)},
		}, true
	case model.Part(shape, e.Name) == m.Part: // there is no surer way to name it
		return Problem{}, false
	}
	return Problem{
		Text:  fmt.Sprintf("it shows the mesh %q, but the model's node %q has %q", m.Part, e.Name, namesake.Key),
		Fixes: []Fix{show("Show the node's mesh", namesake), show("Keep this mesh", shape)},
	}, true
}
