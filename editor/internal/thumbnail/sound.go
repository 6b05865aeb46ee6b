package thumbnail

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"plinth/engine/asset"
)

var waveColor = image.NewUniform(color.NRGBA{0xf2, 0x8f, 0xb4, 255})

// ofSound paints the waveform as bars, the tallest of which fills the picture.
func ofSound(s *asset.Sound) *image.NRGBA {
	const margin, pitch, width, reach = 8, 4, 2, Size/2 - 20
	var peaks [(Size - 2*margin) / pitch]int
	loudest := 1
	for bar := range peaks {
		from := bar * len(s.Samples) / len(peaks)
		for _, level := range s.Samples[from:max((bar+1)*len(s.Samples)/len(peaks), from+1)] {
			peaks[bar] = max(peaks[bar], int(level), -int(level))
		}
		loudest = max(loudest, peaks[bar])
	}
	picture := blank(Size)
	for bar, peak := range peaks {
		x, half := margin+bar*pitch, max(peak*reach/loudest, 1)
		draw.Draw(picture, image.Rect(x, Size/2-half, x+width, Size/2+half), waveColor, image.Point{}, draw.Src)
	}
	return picture
}
