package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/job"
)

var red, green, blue, nothing = []byte{255, 0, 0, 255}, []byte{0, 255, 0, 255}, []byte{0, 0, 255, 255}, []byte{0, 0, 0, 0}

// quadrants is two rows of two pixels.
var quadrants = slices.Concat(red, green, blue, blue)

func words(values ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func tga(kind, depth, descriptor byte, rest string) []byte {
	return append([]byte{1, 0, kind, 12: 2, 14: 2, 16: depth, descriptor, 'i'}, rest...)
}

// bmpFile has masks or a palette in table.
func bmpFile(height int32, depth, compression uint32, table []byte, pixels string) []byte {
	return slices.Concat([]byte("BM"), words(0, 0, 54+uint32(len(table)), 40, 2, uint32(height), 1|depth<<16, compression, 0, 0, 0, 0, 0), table, []byte(pixels))
}

// dds has the flags, code, depth and masks in format.
func dds(width, height, levels uint32, format [7]uint32, rest ...[]byte) []byte {
	return slices.Concat([]byte("DDS "), words(124, 0, height, width, 0, 0, levels), make([]byte, 44), words(32), words(format[:]...), make([]byte, 20), slices.Concat(rest...))
}

func fourCC(code string) [7]uint32 { return [7]uint32{4, binary.LittleEndian.Uint32([]byte(code))} }

// redGreenBlueBlue are files that all show the quadrants.
func redGreenBlueBlue() map[string][]byte {
	palette := words(0xff0000, 0xff00, 0xff)
	mapped := tga(1, 8, 0x20, "\x00\x00\xff\x00\xff\x00\xff\x00\x00\x05\x06\x07\x07")
	copy(mapped[1:], []byte{1, 1, 5, 0, 3, 0, 24})
	return map[string][]byte{
		"TGA from the bottom":        tga(2, 24, 0, "\xff\x00\x00\xff\x00\x00\x00\x00\xff\x00\xff\x00"),
		"TGA from the top right":     tga(2, 16, 0x30, "\xe0\x03\x00\x7c\x1f\x00\x1f\x00"),
		"TGA with runs and no alpha": tga(10, 32, 0x28, "\x01\x00\x00\xff\x00\x00\xff\x00\x00\x81\xff\x00\x00\x00"),
		"TGA with a map from 5":      mapped,
		"BMP of 16 bits":             bmpFile(2, 16, 0, nil, "\x1f\x00\x1f\x00\x00\x7c\xe0\x03"),
		"BMP with masks":             bmpFile(-2, 16, 3, words(0xf800, 0x7e0, 0x1f), "\x00\xf8\xe0\x07\x1f\x00\x1f\x00"),
		"BMP with runs of 8":         bmpFile(2, 8, 1, palette, "\x02\x02\x00\x00\x00\x02\x01\x00\x01\x01\x00\x01"),
		"BMP with runs of 4":         bmpFile(2, 4, 2, palette, "\x02\x22\x00\x00\x00\x03\x01\x00\x00\x01"),
		"BMP from OS/2":              slices.Concat([]byte("BM"), words(0, 0, 35, 12, 2|2<<16, 1|4<<16), []byte("\x00\x00\xff\x00\xff\x00\xff\x00\x00"), words(0x22, 0x01)),
		"DDS of 565":                 dds(2, 2, 0, [7]uint32{0x40, 0, 16, 0xf800, 0x7e0, 0x1f}, []byte("\x00\xf8\xe0\x07\x1f\x00\x1f\x00")),
		"DDS with an unused alpha":   dds(2, 2, 1, [7]uint32{0x40, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000}, palette, words(0xff)),
		"DDS with DX10":              dds(2, 2, 1, fourCC("DX10"), words(29, 3, 0, 1, 0), quadrants),
	}
}

func TestEveryLayoutGivesTheSamePixels(t *testing.T) {
	for name, data := range redGreenBlueBlue() {
		if got, err := Open(data, nil); err != nil || !bytes.Equal(got.Image.Pixels().Pix, quadrants) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
		if _, err := Open(data[:len(data)-1], nil); !strings.Contains(fmt.Sprint(err), "cut short") {
			t.Errorf("%s, cut short: %v", name, err)
		}
	}
}

func TestDDSKeepsItsWholeLevelsAtAnySize(t *testing.T) {
	block := []byte("\x1f\x00\x00\xf8\x0d\x00\x00\x00") // red and clear, and then blue
	got, err := Open(dds(5, 3, 9, fourCC("DXT1"), block, block, block, block[:7]), nil)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, got.Image.Pixels().Pix[:24], slices.Concat(red, nothing, blue, blue, red, blue))
	equal(t, got.Image.Pixels().Compiled, &asset.Compiled{DXT: 1, Levels: [][]byte{slices.Concat(block, block), block}})
	whole := Compiled(got.Image, AsData, job.Cache{}).Pixels().Compiled
	equal(t, len(whole.Levels), 3)
	equal(t, whole.Levels[:2], got.Image.Pixels().Compiled.Levels)
}

func TestAnUnsupportedDDSNamesItsFormat(t *testing.T) {
	for want, data := range map[string][]byte{`"UYVY"`: dds(4, 4, 1, fourCC("UYVY")), "DXGI format 2": dds(4, 4, 1, fourCC("DX10"), words(2, 3, 0, 1, 0))} {
		if _, err := Open(data, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestDamagedFilesGiveAnErrorOrAWholeImage(t *testing.T) {
	random, files := rand.New(rand.NewPCG(1, 2)), redGreenBlueBlue()
	files["DXT5"] = dds(4, 4, 3, fourCC("DXT5"), make([]byte, 48))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for range 3000 {
			data := slices.Clone(files[name])
			for range 1 + random.IntN(3) {
				data[random.IntN(len(data))] = []byte{0, 1, 2, 3, 4, 8, 16, 32, 128, 255}[random.IntN(10)]
			}
			data = slices.Clip(data[:len(data)-random.IntN(2)*random.IntN(len(data))])
			if d, err := decode(data); err == nil && len(d.Pix) != 4*d.Rect.Dx()*d.Rect.Dy() {
				t.Fatalf("%x gives %d bytes for %v", data, len(d.Pix), d.Rect)
			}
		}
	}
}
