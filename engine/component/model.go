package component

import (
	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Model shows a model file, one part of it, or a primitive.
type Model struct {
	Asset asset.ID `asset:"model" help:"A model in the project, or a primitive such as builtin:cube."`
	Part  string   `help:"One mesh or scene of the model. Empty shows the whole."`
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
	for _, part := range model.Parts() {
		all = append(all, Suggestion{Value: part, Title: part})
	}
	return all
}
