//go:build cgo && linux

package windowtest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestAnImageThatAnotherProgramSavesOrMovesShowsInTheViewportAndThePanel(t *testing.T) {
	u := newUser(t)
	assets := filepath.Join(u.project, "assets")
	paint := func(name string, c color.NRGBA) {
		var file bytes.Buffer
		u.check(png.Encode(&file, &image.NRGBA{Pix: []byte{c.R, c.G, c.B, c.A}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
		u.check(os.WriteFile(filepath.Join(assets, name), file.Bytes(), 0o666))
	}
	red, green := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	u.check(os.MkdirAll(filepath.Join(assets, "walls"), 0o777))
	paint("brick.png", red)
	e := u.open(u.project)
	e.xdotool("mousemove 800 890")
	e.ask("add cube; set Material.color #ffffff; set Material.texture brick; set Material.unlit true; move 0 3 0; select; save; camera 0 3 3 0 3 0; view")
	shows := func(name string, c color.NRGBA) { // no command runs meanwhile, so the window follows by itself
		cube, tile := e.screen(0.2, 3.2, 0.5), e.widget("Assets/list/"+name)
		e.until("the cube and the thumbnail have the image's colour", func() bool { return u.screenPixel(cube) == c && u.screenPixel(tile) == c })
	}
	shows("brick.png", red)
	u.check(os.Rename(filepath.Join(assets, "brick.png"), filepath.Join(assets, "walls", "stone.png")))
	e.until("its .meta has followed it", func() bool {
		_, err := os.Stat(filepath.Join(assets, "walls", "stone.png.meta"))
		return err == nil
	})
	paint("walls/stone.png", green)
	shows("walls/stone.png", green)
}
