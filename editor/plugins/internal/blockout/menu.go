package blockout

import (
	"plinth/editor/command"
	"plinth/engine/plugins/blockout"
	"plinth/engine/schema"
)

func init() {
	for _, item := range [][2]string{
		{"tool draw", ""}, {"tool outline", ""}, {"tool door", ""}, {"-", ""},
		{"tool reshape extrude", "Extrude"}, {"tool reshape inset", "Inset"}, {"tool reshape bevel", "Bevel"}, {"tool reshape hollow", "Hollow"}, {"tool clip", ""}, {"-", ""},
		{"carve", ""}, {"join", ""}, {"makesolid", ""}, {"-", ""},
		{"tool surface", ""}, {"surface fit", ""}, {"surface wrap", ""}, {"surface reset", ""},
	} {
		command.RegisterMenuItem(command.MenuItem{Menu: "Blockout", Line: item[0], Title: item[1]})
	}
	opening := func(kind, label string) command.Button {
		return command.Button{Line: "tool door " + kind, Label: label, Tip: "Then click a wall"}
	}
	solid := command.Button{Line: "makesolid", Label: "Make solid", Tip: "Its faces, edges and vertices can then be edited, and it no longer follows"}
	for _, t := range []*schema.Type{blockout.RoomType, blockout.SweepType} {
		command.RegisterButtons(t, func(*command.Session) []command.Button {
			return []command.Button{opening("door", "Door"), opening("window", "Window"), solid}
		})
	}
	command.RegisterButtons(blockout.Type, reshapeButtons)
	command.RegisterButtons(blockout.SolidType, reshapeButtons)
}

func reshapeButtons(s *command.Session) (all []command.Button) {
	for _, each := range [][3]string{
		{"tool reshape extrude", "Extrude", "Then drag a face"}, {"tool reshape inset", "Inset", "Then drag a face"}, {"tool reshape bevel", "Bevel", "Then drag an edge"},
		{"tool reshape hollow", "Hollow", "Then drag on it"}, {"tool clip", "Clip", "Then draw a line across it"}, {"carve", "Carve", "Cut it out of all that it overlaps"},
	} {
		all = append(all, command.Button{Line: each[0], Label: each[1], Tip: each[2]})
	}
	if s.Document().SelectedFaces() != nil {
		all = append(all, command.Button{Line: "surface fit", Label: "Fit images"})
	}
	return all
}
