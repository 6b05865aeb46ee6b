//go:build cgo

package engine

import (
	"fmt"
	"time"

	"plinth/engine/internal/dropdown"
	"plinth/engine/render"
	"plinth/internal/console"
)

// frames is what is known of the frames so far.
type frames struct {
	count int
	last  time.Time
	ms    float64      // from one to the next, smoothed
	drawn render.Stats // in the last, in all windows
}

func (f *frames) begin(now time.Time) {
	if f.count > 0 {
		f.ms += (milliseconds(now.Sub(f.last)) - f.ms) / float64(min(f.count, 10))
	}
	f.count, f.last = f.count+1, now
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// drawOverlay draws what lies over the main window's states. Call it between steps.
func (a *App) drawOverlay() {
	a.overlay.Clear()
	size := a.main.size().Mul(1 / a.Window.Scale())
	top := a.sheet.Draw(&a.overlay, size)
	notice := func(kind console.Kind, text string) { top = dropdown.Notice(&a.overlay, top, size[0], kind, text) }
	switch {
	case a.Scenes.Failure() != nil:
		notice(console.Error, "Paused: "+a.Scenes.Failure().Error()+"\nTo go on, type play in the console (the key left of 1).")
	case a.Paused():
		notice(console.Warning, "Paused")
	}
	if !a.showStats {
		return
	}
	drawn, gpu := a.frames.drawn, a.Renderer.Counts()
	notice(console.Info, fmt.Sprintf("frame %.1f ms, GPU %.1f ms\n%d draw calls, %d objects, %d triangles\n%d meshes and %d textures on the GPU, %.1f MiB",
		a.frames.ms, milliseconds(a.Renderer.GPUTime()), drawn.DrawCalls, drawn.Objects, drawn.Triangles,
		gpu.Meshes, gpu.Textures, float64(gpu.MeshBytes+gpu.TextureBytes)/(1<<20)))
	for _, s := range a.Scenes.Active() {
		notice(console.Info, fmt.Sprintf("%s: %v", s.Name(), s.Level().Memory()))
	}
}
