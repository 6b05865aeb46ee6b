//go:build cgo

// Command game is a small game on the engine: walk about and collect the coins.
// It plays the project that is built into it, or the one in the folder given.
package main

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"

	"plinth/engine"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/render"
	"plinth/examples/coin"
)

//go:embed level
var embedded embed.FS

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "game:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	project, err := open(args)
	if err != nil {
		return err
	}
	var app engine.App
	if err := app.Start(engine.Config{Project: project}); err != nil {
		return err
	}
	defer app.Stop()

	state := app.States()[0]
	score := func() string {
		collected, all := coin.Score(state.Scene.Level().World)
		return fmt.Sprintf("%d of %d", collected, all)
	}
	state.PreRender = func(p *render.Picture) {
		corner := p.View.Size.Mul(1 / p.View.Scale)
		debugdraw.Global.Text(geom.Vec3{corner[0] / 2, corner[1] - 30, 0}, score(),
			debugdraw.Style{Color: geom.RGB(0xffd54a), Screen: true, Center: true, Plate: true})
	}
	state.Clear = geom.RGB(0x8fb8e0)
	app.AddCommand("score", "Prints the score.", func(_ []string, out io.Writer) error {
		_, err := fmt.Fprintln(out, score())
		return err
	})
	return app.Run(engine.Loop{Commands: os.Stdin})
}

func open(args []string) (fs.FS, error) {
	if len(args) == 0 {
		return fs.Sub(embedded, "level")
	}
	root, err := os.OpenRoot(args[0])
	if err != nil {
		return nil, err
	}
	return root.FS(), nil
}
