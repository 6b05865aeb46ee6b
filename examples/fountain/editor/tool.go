//go:build cgo

package main

import (
	"plinth/editor/command"
	"plinth/engine/asset"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/examples/fountain"
	"plinth/project/edit"
	"plinth/viewport"
)

type toolOptions struct {
	Spray asset.ID `asset:"spray" help:"What new fountains throw."`
}

func init() {
	command.RegisterTool(command.Tool{Name: "fountain", Title: "Fountain tool", Icon: fountain.Type.Icon, Order: 100, Help: "Places fountains."},
		toolOptions{}, func(_ *command.Call, o *toolOptions) (viewport.Tool, error) { return &tool{options: o}, nil })
}

// tool places a fountain with each click.
type tool struct {
	options *toolOptions
	at      geom.Vec3
	over    bool
}

func (t *tool) Update(v *viewport.Viewport, in viewport.Input) error {
	t.over = in.Over
	t.at = v.Surface(in.Mouse, nil).Point
	if !in.Pressed[input.Left] {
		return nil
	}
	e := scene.NewEntity("Fountain")
	e.Set(fountain.Type, &fountain.Fountain{Spray: t.options.Spray, Running: true})
	return v.Doc().Do(edit.Add(e, t.at))
}

func (t *tool) Draw(_ *viewport.Viewport, over, _ *debugdraw.Buffer) {
	if t.over {
		over.Sphere(t.at, 0.25, viewport.Style(geom.RGB(0x7fc8ff), 2))
	}
}

func (*tool) Hint() string { return "Click: place a fountain" }
func (*tool) Cancel() bool { return false }
