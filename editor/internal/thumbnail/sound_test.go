package thumbnail

import (
	"slices"
	"testing"

	"plinth/engine/asset"
)

func TestASoundsBarsAreAsTallAsItIsLoud(t *testing.T) {
	picture := Of(&asset.Sound{Rate: 8000, Channels: 1, Samples: slices.Concat(slices.Repeat([]int16{-8000}, 100), slices.Repeat([]int16{2000}, 100))})
	height := func(x int) (n int) {
		for y := range Size {
			if picture.NRGBAAt(x, y) != background {
				n++
			}
		}
		return n
	}
	if loud, soft := height(Size/4), height(3*Size/4); loud < Size/2 || loud != 4*soft {
		t.Errorf("the bars are %d and %d pixels tall", loud, soft)
	}
}
