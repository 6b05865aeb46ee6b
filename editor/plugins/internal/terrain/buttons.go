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
	if s.Window != nil {
		v, _ := s.Window.Viewport()
		inHand, _ := v.Tool()
		if tool, ok := inHand.(*sculptTool); ok {
			held = tool.options.Mode
		}
	}
	for _, name := range modeNames {
		mode := terrain.Mode(name)
		all = append(all, command.Button{Line: "tool " + toolName + " " + name, Label: title(mode), Tip: "Pick up the brush, and drag over the terrain", On: mode == held})
	}
	d := s.Document()
	t := scene.Get[terrain.Terrain](d.Scene.At(d.Selection().Active))
	if t.HeightMap == "" {
		all = append(all, command.Button{Line: fmt.Sprint("set Terrain.seed ", (t.Seed+1)%schema.Limit), Label: "Next seed", Icon: "dice", Tip: "Try other hills"})
	}
	if len(t.Sculpt) > 0 {
		all = append(all, command.Button{Line: "unsculpt", Label: "Clear sculpting", Icon: "delete"})
	}
	return all
}
