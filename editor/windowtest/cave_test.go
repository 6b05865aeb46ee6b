package windowtest

import (
	"image"
	"image/color"
	"path/filepath"
	"testing"
)

// brightness is the mean of the channels round a point of a picture of the window.
func (e *editor) brightness(picture image.Image, x, y float64) (mean float64) {
	around := near(e.screen(x, y, 0), 6)
	for i := range around.Dx() * around.Dy() {
		c := at(picture, around.Min.Add(image.Pt(i%around.Dx(), i/around.Dx())))
		mean += (float64(c.R) + float64(c.G) + float64(c.B)) / 3
	}
	return mean / float64(around.Dx()*around.Dy())
}

func TestTheCaveIsLitByTheLanternAndShadowedByFallingCrates(t *testing.T) {
	u := newUser(t)
	dir := filepath.Join(t.TempDir(), "sample")
	u.run(plinth, "new", dir, "--sample")
	e := u.open(dir, "--scene", "cave")
	// The lantern is at 4.5, 0.7. The first crate falls from 7.5, 3 to the floor, between it and 9.8, 0.9.
	before := e.picture("play; pause")
	lit, dark, open := e.brightness(before, 5.5, 1.8), e.brightness(before, -3.5, 6), e.brightness(before, 9.8, 0.9)
	after := e.picture("step 50")
	shadowed := e.brightness(after, 9.8, 0.9)
	if lit < 70 || dark > 20 || open < 1.5*shadowed {
		t.Errorf("beside the lantern it is %.0f, far from it %.0f, and where the crate's shadow comes %.0f and then %.0f", lit, dark, open, shadowed)
	}
	view := answer[struct{ X, Y, Width, Height int }](e, "view")
	line := image.Rect(view.X+view.Width/4, view.Y+view.Height*9/10, view.X+view.Width/2, view.Y+view.Height)
	if _, ok := find(after, line, func(c color.NRGBA) bool { return c == color.NRGBA{0xff, 0xe9, 0xc4, 255} }); !ok {
		t.Error("the line of text is not on the screen")
	}
}
