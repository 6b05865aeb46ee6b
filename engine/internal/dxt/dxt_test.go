package dxt

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
)

func painted(size image.Point, at func(x, y int) color.NRGBA) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		pixels.SetNRGBA(i%size.X, i/size.X, at(i%size.X, i/size.X))
	}
	return pixels
}

// worstError is the largest change that encoding makes to each channel.
func worstError(dxt int, pixels *image.NRGBA) (worst [4]int) {
	for i, level := range Decode(dxt, pixels.Rect.Size(), Encode(dxt, pixels)).Pix {
		d := int(level) - int(pixels.Pix[i])
		worst[i%4] = max(worst[i%4], d, -d)
	}
	return worst
}

func TestBlocksDecodeAsTheSpecificationSays(t *testing.T) {
	const redToBlue, blueToRed = "\x00\xf8\x1f\x00\xe4\x00\x00\x00", "\x1f\x00\x00\xf8\xe4\x00\x00\x00" // with indices 0, 1, 2, 3
	for _, c := range []struct {
		dxt  int
		data string
		want []byte
	}{
		{1, redToBlue, []byte{255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255}},
		{1, blueToRed, []byte{0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0}},
		{3, "\x10\xf8\x00\x00\x00\x00\x00\x00" + blueToRed, []byte{0, 0, 255, 0, 255, 0, 0, 17, 85, 0, 170, 136, 170, 0, 85, 255}},
		{5, "\x46\x00\x88\x0e\x00\x00\x00\x00" + redToBlue, []byte{255, 0, 0, 70, 0, 0, 255, 0, 170, 0, 85, 60, 85, 0, 170, 10}},
		{5, "\x0a\x3c\x90\x0f\x00\x00\x00\x00" + redToBlue, []byte{255, 0, 0, 10, 0, 0, 255, 20, 170, 0, 85, 0, 85, 0, 170, 255}},
	} {
		if got := Decode(c.dxt, image.Pt(4, 1), []byte(c.data)).Pix; !bytes.Equal(got, c.want) {
			t.Errorf("DXT%d %x is %v, want %v", c.dxt, c.data, got, c.want)
		}
	}
}

func TestFlatColoursAreWithinOneLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		n := random.Uint32()
		c := color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), uint8(n >> 24)}
		if worst := worstError(5, painted(image.Pt(3, 5), func(int, int) color.NRGBA { return c })); slices.Max(worst[:3]) > 1 || worst[3] > 0 {
			t.Fatalf("%v is off by %v", c, worst)
		}
	}
}

func TestRampsAndEdgesSurviveAtAnySize(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {2, 7}, {13, 6}, {16, 16}} {
		ramp := painted(size, func(x, y int) color.NRGBA { return color.NRGBA{uint8(16 * x), uint8(255 - 16*x), 40, uint8(16 * y)} })
		// Four colours in a row fit a palette, but for its 5 bits. Eight alphas span 48, so half a step is under 4.
		if worst := worstError(5, ramp); slices.Max(worst[:]) > 5 {
			t.Errorf("a ramp of %v is off by %v", size, worst)
		}
		cutOut := painted(size, func(x, y int) color.NRGBA { return [3]color.NRGBA{{}, {255, 255, 255, 255}, {A: 255}}[(x+y)%3] })
		for _, dxt := range []int{1, 3, 5} {
			if worst := worstError(dxt, cutOut); worst != [4]int{} {
				t.Errorf("a cut-out of %v in DXT%d is off by %v", size, dxt, worst)
			}
		}
	}
}

func TestMipmapsAverageDownToOnePixel(t *testing.T) {
	pixels := painted(image.Pt(10, 3), func(x, _ int) color.NRGBA { return color.NRGBA{R: uint8(x % 2 * 200), A: 255} })
	first := make([]byte, 24)
	levels := Complete(1, pixels, false, [][]byte{first})
	var sizes []int
	for _, level := range levels {
		sizes = append(sizes, len(level))
	}
	if !slices.Equal(sizes, []int{24, 16, 8, 8}) || &levels[0][0] != &first[0] {
		t.Fatalf("the levels have %v bytes, or the first was not kept", sizes)
	}
	if last := Decode(1, image.Pt(1, 1), levels[3]).Pix; last[0] < 99 || last[0] > 101 {
		t.Errorf("the last level is %v, want a red of 100", last)
	}
}
