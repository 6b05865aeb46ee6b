//go:build cgo && linux

package windowtest

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"plinth/engine"
	"plinth/engine/asset"
	"plinth/engine/audio"
	"plinth/engine/geom"
	"plinth/engine/internal/testproject"
	"plinth/internal/testenv"
)

func playTheLevel() error {
	var app engine.App
	if err := app.Start(engine.Config{Project: os.DirFS("level")}); err != nil {
		return err
	}
	defer app.Stop()
	return app.Run(engine.Loop{})
}

func TestAGameRunsUntilItsConsoleIsToldToQuit(t *testing.T) {
	testenv.Need(t, lacking)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	t.Chdir(t.TempDir())
	if err := os.CopyFS("level", testproject.New()); err != nil {
		t.Fatal(err)
	}
	typed := make(chan error, 1)
	go func() {
		const keys = "search --sync --onlyvisible --name Test windowfocus --sync key grave q u i t Return"
		typed <- exec.Command("xdotool", strings.Fields(keys)...).Run()
	}()
	if err := errors.Join(playTheLevel(), <-typed); err != nil {
		t.Fatal(err)
	}
}

// These run the manual's snippets, word for word.

func addStates(app *engine.App, fromAbove func(geom.Vec2) geom.View) error {
	//nolint:ineffassign,wastedassign,staticcheck // the manual leaves out the check
	hud, err := app.Scenes.Start("hud")
	app.AddState(hud).Clear = geom.Color{} // no alpha: it lies over the first

	level := app.States()[0]
	inset := app.AddState(level.Scene)
	inset.Area = engine.Area{Min: geom.Vec2{0.75, 0}, Max: geom.Vec2{1, 0.25}}
	inset.Camera = fromAbove // func(size geom.Vec2) geom.View

	screen, err := app.OpenScreen("Second", 640, 360)
	app.AddState(level.Scene).Screen = screen
	return err
}

func TestTheManualsStatesAreDrawn(t *testing.T) {
	g, asked := start(t), geom.Vec2{}
	g.check(addStates(g.App, func(size geom.Vec2) geom.View {
		asked = size
		view, _ := g.state.Scene.Level().View(size)
		return view
	}))
	g.xdotool(fmt.Sprint("search --sync --name Second windowmove ", second.X, " ", second.Y))
	g.shows(first, pixels{{100, 100}: testproject.Yellow, {50, 50}: testproject.Red})
	g.shows(second, pixels{{320 - 90, 180 - 90}: testproject.Red})
	if asked != (geom.Vec2{size / 4, size / 4}) {
		t.Errorf("the inset is %v", asked)
	}
}

func TestTheManualsThemeIsHeard(t *testing.T) {
	app := engine.App{Audio: audio.New(nil, slog.Default())}
	theme := &asset.Sound{Rate: 48000, Channels: 1, Samples: slices.Repeat([]int16{1 << 14}, 100)}
	voice := app.Audio.NewGroup().Play(theme, audio.Settings{Volume: 0.5, Pitch: 1, Loop: true})
	defer voice.Stop()

	mixed := make([][2]float64, 4800)
	app.Audio.Stream(mixed)
	if last := mixed[len(mixed)-1]; math.Abs(last[0]-0.25) > 1e-3 {
		t.Errorf("half of a level of 0.5, long after the first loop, is %v", last)
	}
}
