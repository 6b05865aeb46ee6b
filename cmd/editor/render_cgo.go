//go:build cgo

package main

import (
	"image"
	"log/slog"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/render"
	"plinth/engine/renderable"
	"plinth/engine/window"
	"plinth/engine/world"
)

// renderStill draws one lit picture, and warns of the shaders that do not compile.
func renderStill(w *world.World, view geom.View, log *slog.Logger) (image.Image, error) {
	hidden, err := window.OpenHidden()
	if err != nil {
		return nil, err
	}
	defer hidden.Close()
	r, err := render.New()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var target render.Target
	defer target.Close()
	r.Draw(&target, render.Picture{World: w, View: view, Shading: renderable.LitShading, Background: geom.RGB(0), Game: true, Bare: true, FullDetail: true})
	if err := r.TakeFailure(); err != nil {
		return nil, err
	}
	for _, f := range w.Assets.Files() {
		if f.Kind != asset.ShaderKind {
			continue
		}
		if shader, err := w.Assets.Shader(f.ID); err == nil && shader.Err != nil {
			log.Warn(shader.Err.Error())
		}
	}
	return target.Image(), nil
}
