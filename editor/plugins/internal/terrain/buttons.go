package terrain

import (
	"fmt"

	"plinth/editor/command"
	"plinth/engine/plugins/terrain"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

func init() { command.RegisterButtons(terrain.Type, buttons) }

func buttons(s *command.Session) (all []command.Button) {
	var held terrain.Mode
	var layer int
	if s.Window != nil {
		v, _ := s.Window.Viewport()
		inHand, _ := v.Tool()
		if tool, ok := inHand.(*sculptTool); ok {
			held, layer = tool.options.Mode, tool.options.Layer
		}
	}
	for _, name := range modeNames[:4] {
		mode := terrain.Mode(name)
		all = append(all, command.Button{Line: "tool " + toolName + " " + name, Label: title(mode), Tip: "Pick up the brush, and drag over the terrain", On: mode == held})
	}
	d := s.Document()
	t := scene.Get[terrain.Terrain](d.Scene.At(d.Selection().Active))
	for i := range min(len(t.Layers), terrain.MaxLayers) {
		all = append(all, command.Button{
			Line: fmt.Sprintf("tool %s paint; option %[1]s layer %d", toolName, i), Label: fmt.Sprint("Paint ", i), Icon: "brush",
			Tip: "Pick up the brush, and paint this layer. Shift erases", On: held == terrain.Paint && layer == i,
		})
	}
	if t.HeightMap == "" {
		all = append(all, command.Button{Line: fmt.Sprint("set Terrain.seed ", (t.Seed+1)%schema.Limit), Label: "Next seed", Icon: "dice", Tip: "Try other hills"})
	}
	if len(t.Sculpt) > 0 {
		all = append(all, command.Button{Line: "unsculpt", Label: "Clear sculpting", Icon: "delete"})
	}
	return all
}
