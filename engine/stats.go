//go:build cgo

package engine

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

type stats struct {
	Scene     string     `json:"scene"`
	Entities  int        `json:"entities"`
	Triangles int        `json:"triangles"`
	Min       *geom.Vec3 `json:"min"`
	Max       *geom.Vec3 `json:"max"`
	Steps     int        `json:"steps"`
	Paused    bool       `json:"paused"`
	FrameMS   float64    `json:"frame_ms"`
	DrawCalls int        `json:"draw_calls"`
	Models    int        `json:"models"`
	Meshes    int        `json:"meshes"`
	Textures  int        `json:"textures"`
}

func (a *App) printStats(_ []string, out io.Writer) error {
	scene, err := a.current()
	if err != nil {
		return err
	}
	w, gpu := scene.Level().World, a.Renderer.Counts()
	s := stats{
		Scene: scene.Name(), Entities: w.Scene.Len(), Triangles: renderable.Of(w).Triangles(), Steps: scene.Level().Steps, Paused: a.Paused(),
		FrameMS: math.Round(100*a.frames.ms) / 100, DrawCalls: a.frames.drawn.DrawCalls,
		Models: len(slices.Collect(a.Scenes.Assets.Loaded())), Meshes: gpu.Meshes, Textures: gpu.Textures,
	}
	if bounds := renderable.Of(w).Bounds(); !bounds.Empty() {
		low, high := geom.RoundVec(bounds.Min), geom.RoundVec(bounds.Max)
		s.Min, s.Max = &low, &high
	}
	text, err := json.Marshal(s, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = fmt.Fprintf(out, "%s\n", text)
	}
	return err
}
