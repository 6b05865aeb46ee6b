package manual

import (
	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/viewport"
)

type Door struct {
	Speed float64         `range:"0,10" unit:"m/s" help:"How fast it opens."`
	Key   schema.EntityID `help:"What unlocks it."`
}

var DoorType = schema.Register(Door{Speed: 1.5}, schema.Info{Help: "A door."})

func Example_component() {
	inNewProject("add cube; attach Door; get Door.speed")
	// Output: 1.5
}

func init() {
	command.Register(command.Command{
		Name: "lift", Help: "Raises the selection by a metre.", Needs: command.NeedsSelection,
		Actions: []command.Action{{Title: "Lift"}},
		Run: func(c *command.Call) error {
			return c.Doc.Do(edit.Motion{Kind: scene.Move, Offset: geom.Vec3{0, 1, 0}}.Op())
		},
	})
}

func Example_command() {
	inNewProject("add cube; lift; lift; undo; get Transform.position")
	// Output: [0,1,0]
}

type brushOptions struct {
	Radius float64 `range:"0.1,50" unit:"m" help:"How far it reaches."`
}

func init() {
	command.RegisterTool(command.Tool{Name: "brush", Title: "Brush", Icon: "material", Key: "N", Help: "Paints."}, brushOptions{Radius: 2},
		func(c *command.Call, o *brushOptions) (viewport.Tool, error) { return &brush{options: o}, nil })
}

// brush has only the options of a tool. examples/fountain has a whole one.
type brush struct {
	viewport.Tool
	options *brushOptions
}

func Example_tool() {
	inNewProject("option brush radius; option brush radius 3; option brush radius")
	// Output:
	// 2
	// 3
}
