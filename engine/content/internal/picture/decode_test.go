package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
)

// losslessWebP is one pixel, coded as five prefix codes of one symbol each.
func losslessWebP(r, g, b, a uint8) []byte {
	var stream [16]byte
	at := 0
	put := func(value, bits int) {
		for i := range bits {
			stream[at/8] |= byte(value>>i&1) << (at % 8)
			at++
		}
	}
	put(0x2f, 8)
	put(0, 14+14+1+3+3) // 1 x 1, version 0, no transform, cache or meta codes
	for _, symbol := range []uint8{g, r, b, a, 0} {
		put(0b101, 3)
		put(int(symbol), 8)
	}
	return slices.Concat([]byte("RIFF\x1c\x00\x00\x00WEBPVP8L\x10\x00\x00\x00"), stream[:])
}

func bitmap(t *testing.T) []byte {
	var out bytes.Buffer
	if err := bmp.Encode(&out, &image.RGBA{Pix: []uint8{1, 2, 3, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestImageFormatIsSniffed(t *testing.T) {
	for want, data := range map[[4]uint8][]byte{{1, 2, 3, 255}: bitmap(t), {4, 5, 6, 7}: losslessWebP(4, 5, 6, 7)} {
		got, err := Open(data, nil)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, got.Image.Pixels().Pix, want[:])
	}
}

func TestHugeImageIsRefusedByItsHeader(t *testing.T) {
	for _, size := range [][2]uint32{{16385, 1}, {8193, 8192}} {
		data := bitmap(t)
		binary.LittleEndian.PutUint32(data[18:], size[0])
		binary.LittleEndian.PutUint32(data[22:], size[1])
		_, err := Open(data, nil)
		if !strings.Contains(fmt.Sprint(err), fmt.Sprintf("%d x %d; the limit", size[0], size[1])) {
			t.Errorf("%v: the error is %v", size, err)
		}
	}
}

func TestVideoLevelsSpanBlackToWhite(t *testing.T) {
	equal(t, fromVideo(color.YCbCr{Y: 16, Cb: 128, Cr: 128}, 9), color.NRGBA{A: 9})
	equal(t, fromVideo(color.YCbCr{Y: 235, Cb: 128, Cr: 128}, 9), color.NRGBA{R: 255, G: 255, B: 255, A: 9})
}
