//go:build cgo

package main

import (
	"plinth/editor/command"
	"plinth/examples/fountain"
)

func init() {
	command.RegisterPanel(command.Panel{
		Title: "Fountains", Icon: fountain.Type.Icon, Help: "Lists the scene's fountains.",
		Empty: "There are no fountains. Place one with the Fountain tool.",
		Buttons: func(*command.Session) []command.Button {
			return []command.Button{{Label: "Place", Line: "tool fountain"}}
		},
		Rows: fountainRows,
	})
}

func fountainRows(s *command.Session) (rows []command.Row) {
	d := s.Document()
	for _, m := range d.World.Members(fountain.Type) {
		e := d.Scene.At(m.Slot)
		row := command.Row{Icon: fountain.Type.Icon, Text: e.Name, Line: "select @" + e.ID.String(), Selected: d.Selected(m.Slot)}
		if spray := m.Data.(*fountain.Fountain).Spray; spray != "" {
			row.Detail = d.World.Assets.Path(spray)
		}
		rows = append(rows, row)
	}
	return rows
}
