package mipmap

import (
	"image"
	"testing"
)

func TestColoursAreAveragedInLinearLightAndDataAsStored(t *testing.T) {
	for _, c := range []struct {
		pair   []byte
		colors bool
		want   [4]byte
	}{
		{[]byte{0, 0, 0, 255, 255, 255, 255, 255}, true, [4]byte{188, 188, 188, 255}},
		{[]byte{0, 0, 0, 255, 255, 255, 255, 255}, false, [4]byte{128, 128, 128, 255}},
		{[]byte{0, 0, 0, 0, 200, 100, 1, 255}, true, [4]byte{200, 100, 1, 128}}, // what is clear darkens nothing
	} {
		if got := Halve(&image.NRGBA{Pix: c.pair, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}, c.colors); [4]byte(got.Pix) != c.want {
			t.Errorf("%v gives %v, not %v", c.pair, got.Pix, c.want)
		}
	}
}
