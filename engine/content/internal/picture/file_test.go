package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/bmp"

	"plinth/engine/job"
)

const largeSide = 1100

// largeFiles are each of more than keptBytes.
func largeFiles(t *testing.T, seed uint64) map[string][]byte {
	random := rand.New(rand.NewPCG(seed, 2))
	noise := Paint(image.Rect(0, 0, largeSide, largeSide), func(int, int) color.NRGBA {
		n := random.Uint32()
		return color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), 255}
	})
	var files [3]bytes.Buffer
	if err := errors.Join((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&files[0], noise), jpeg.Encode(&files[1], noise, &jpeg.Options{Quality: 100}), bmp.Encode(&files[2], noise)); err != nil {
		t.Fatal(err)
	}
	tga := []byte{0, 0, tgaColor, 11: 0, largeSide & 255, largeSide >> 8, largeSide & 255, largeSide >> 8, 32, 8}
	runs := slices.Clone(tga)
	runs[2] |= tgaRuns
	for row := range slices.Chunk(noise.Pix, 400) {
		runs = append(append(runs, 99), row...)
	}
	return map[string][]byte{
		"PNG": files[0].Bytes(), "JPEG": files[1].Bytes(), "BMP": files[2].Bytes(), "TGA": slices.Concat(tga, noise.Pix), "TGA in runs": runs,
		"DDS": dds(largeSide, largeSide, 1, fourCC("DXT5"), noise.Pix[:largeSide*largeSide]),
	}
}

func TestALargeImageIsCheckedAtOnceAndDecodedLater(t *testing.T) {
	for name, data := range largeFiles(t, 1) {
		if got := formatOf(data).intact(data).Size; got != image.Pt(largeSide, largeSide) {
			t.Errorf("%s: without decoding, its size is %v", name, got)
		}
		if _, err := Open(data[:len(data)-100], nil); err == nil {
			t.Errorf("%s: it opens when cut short", name)
		}
		reads := 0
		texture, err := Open(data, func() ([]byte, error) {
			reads++
			return data, nil
		})
		if err != nil || reads != 0 {
			t.Fatalf("%s: %v after %d reads", name, err, reads)
		}
		if small, err := texture.Image.Preview(true, job.Cache{}); err != nil || reads != 1 || small.Rect.Dx() != largeSide/4 {
			t.Errorf("%s: the preview is %v after %d reads: %v", name, small.Rect, reads, err)
		}
	}
}

func TestALargeImageIsReadAgainFromWhereverItStillIs(t *testing.T) {
	data := largeFiles(t, 2)["PNG"]
	damaged := slices.Clone(data)
	damaged[len(data)/2]++
	if _, err := Open(damaged, nil); err == nil {
		t.Error("a changed byte is not noticed")
	}
	first, err := Open(data, func() ([]byte, error) { return damaged, nil })
	if _, again := first.Image.Load(); err != nil || !errors.Is(again, errChanged) {
		t.Fatalf("from a file that has changed: %v, %v", err, again)
	}
	second, err := Open(data, func() ([]byte, error) { return data, nil })
	if file, again := first.Image.File(); err != nil || again != nil || second != first || !bytes.Equal(file, data) {
		t.Errorf("from a copy: %v, %v", err, again)
	}
}
