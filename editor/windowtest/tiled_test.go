package windowtest

import (
	"cmp"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"plinth/internal/testenv"
)

// overBlue reads a picture, and lays it over that colour.
func (u *user) overBlue(name string) *image.RGBA {
	file, err := os.Open(name)
	u.check(err)
	defer file.Close() //nolint:errcheck // only read
	picture, err := png.Decode(file)
	u.check(err)
	whole := image.NewRGBA(picture.Bounds())
	draw.Draw(whole, whole.Rect, image.NewUniform(color.RGBA{0, 0, 255, 255}), image.Point{}, draw.Src)
	draw.Draw(whole, whole.Rect, picture, image.Point{}, draw.Over)
	return whole
}

// samePixels allows for the rounding of what is half transparent.
func samePixels(t *testing.T, what string, got, want *image.RGBA) {
	t.Helper()
	if got.Rect != want.Rect {
		t.Fatalf("%s is %v, want %v", what, got.Rect, want.Rect)
	}
	for i, x := range got.Pix {
		if y := want.Pix[i]; max(x, y)-min(x, y) > 2 {
			t.Errorf("%s has %v at pixel %d %d, want %v", what, got.Pix[i&^3:][:4], i/4%got.Rect.Dx(), i/4/got.Rect.Dx(), want.Pix[i&^3:][:4])
			return
		}
	}
}

func TestTiledMapsAndTheirExportsDrawAsTiledDoes(t *testing.T) {
	table, err := os.ReadFile(testenv.Shared(t, "formats/maps2d.tsv"))
	testenv.Need(t, err)
	_, err = exec.LookPath("tmxrasterizer")
	testenv.Need(t, err)
	u := newUser(t)
	for line := range strings.Lines(string(table)) {
		row := strings.Fields(line)
		if !strings.HasPrefix(row[0], "tiled/") || strings.Contains(row[0], "isometric") {
			continue
		}
		out, want := filepath.Join(u.home, "map"), u.overBlue(testenv.Shared(t, "formats/"+row[7]))
		u.run(plinth, "exec", u.project, "-c", `importscene "`+testenv.Shared(t, "formats/"+row[0])+`"; add sprite; select has:Sprite; delete; select; set Scene2D.background #0000ff;`+
			`startscene; save; export "`+out+`.tmx"; export "`+out+`.tmj"`)
		u.run(plinth, "render", u.project, out+".png", "--size", row[2]+"x"+row[3])
		samePixels(t, row[0], u.overBlue(out+".png"), want)
		var exported struct{ Layers []struct{ Name, Type string } }
		text, err := os.ReadFile(out + ".tmj")
		u.check(cmp.Or(err, json.Unmarshal(text, &exported)))
		args := []string{"-platform", "offscreen", "--no-smoothing"}
		for _, l := range exported.Layers {
			if l.Type != "tilelayer" {
				args = append(args, "--hide-layer", l.Name)
			}
		}
		for _, extension := range []string{".tmx", ".tmj"} {
			u.run("tmxrasterizer", append(args, out+extension, out+".png")...)
			samePixels(t, row[0]+" as "+extension, u.overBlue(out+".png"), want)
		}
	}
}

func TestABackdropLagsRepeatsAndIsLeftAloneByDarkness(t *testing.T) {
	u := newUser(t)
	out := filepath.Join(u.home, "still.png")
	u.run(plinth, "exec", u.project, "-c", `2d on; set Scene2D.background #000000; add light2d; move 99 0 0; add camera; move 8 0 0; add sprite Front; move 8 -0.25 0; set Sprite.size 99 0.5; set Sprite.order 1;`+
		`add empty Sky; attach Parallax; addchild sprite; set Sprite.color #ff0000; addchild sprite; move 1 0 0; set Sprite.color #00ff00; save`)
	u.run(plinth, "render", u.project, out, "--size", "100x100")
	// The camera sees 10 m round X 8. The two squares lag by 4 m, so a red one lies round every even X.
	picture := u.overBlue(out)
	for at, want := range map[image.Point]color.RGBA{{50, 47}: {255, 0, 0, 255}, {60, 47}: {0, 255, 0, 255}, {90, 47}: {255, 0, 0, 255}, {50, 52}: {38, 38, 38, 255}, {50, 20}: {0, 0, 0, 255}} {
		if got := picture.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}
