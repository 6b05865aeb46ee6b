package component

import (
	"strings"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Model shows a model file, one part of it, or a primitive.
type Model struct {
	Asset asset.ID `asset:"model" help:"A model in the project, or a primitive such as builtin:cube."`
	Part  string   `help:"One mesh or scene of the model. MESH@NODE follows that node when the model is exported again. Empty shows the whole."`
}

// ModelType is the schema of [Model].
var ModelType = schema.Register(Model{}, schema.Info{Help: "Shows a model or a primitive.", Icon: "model"})

// Suggest lists the model's parts.
func (m *Model) Suggest(c scene.Context, _ string) []Suggestion {
	model, err := c.Assets.Model(m.Asset)
	if err != nil {
		return nil
	}
	all := []Suggestion{{Title: "All"}}
	shown, _ := model.Shape(m.ShownPart(model, c.Entity))
	for _, part := range model.Parts() {
		s := Suggestion{Value: part, Title: part}
		if shape, _ := model.Shape(part); shape != nil {
			s.Value = model.Part(shape, "")
			s.Chosen = shape == shown
		}
		all = append(all, s)
	}
	return all
}

// ShownPart is Part, unless the model has lost that mesh and the entity has a [Model.Namesake].
func (m *Model) ShownPart(model *asset.Model, e *scene.Entity) string {
	namesake := m.Namesake(model, e)
	if shape, _ := model.Shape(m.Part); shape == nil && namesake != nil {
		return namesake.Key
	}
	return m.Part
}

// Namesake returns the shape of the node that an entity seems to be unpacked from, if Part does not name one; or nil.
func (m *Model) Namesake(model *asset.Model, e *scene.Entity) *asset.Shape {
	if !asset.MeshOnly(m.Part) || model.KeyedByNodes || e == nil || e.Parent == 0 {
		return nil
	}
	return model.NodeShape(e.Name)
}

// FormatVersion is that of a [Versioned]. The first has no parts that name a node.
func (m *Model) FormatVersion() int {
	if strings.Contains(m.Part, "@") {
		return 2
	}
	return 1
}
