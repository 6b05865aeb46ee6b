package icons

import (
	"slices"
	"testing"
)

func TestEveryIconHasInkAndRoomAtEverySize(t *testing.T) {
	for _, name := range append(Names(), "no such icon") {
		for _, size := range []int{8, 16, 51} {
			if mask := Mask(name, size); mask.Rect.Dx() != size || slices.Max(mask.Pix) == 0 || slices.Min(mask.Pix) == 255 {
				t.Errorf("%s at %d pixels is blank, solid or of another size", name, size)
			}
		}
	}
}
