package quake

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"strings"
)

const paletteBytes = 3 * 256

// wad is an archive of textures: Quake's WAD2, which share one palette, or Half-Life's WAD3, which have one each.
type wad struct {
	lumps   map[string][]byte // by name, in lower case
	palette []byte            // nil in a WAD3
}

func int32At(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }

// readWAD takes the game's palette, or nil.
func readWAD(data, palette []byte) (*wad, error) {
	const header, entry = 12, 32
	if len(data) < header || string(data[:4]) != "WAD2" && string(data[:4]) != "WAD3" {
		return nil, errors.New("it is no WAD2 or WAD3")
	}
	w, count, directory := &wad{lumps: map[string][]byte{}}, int32At(data, 4), int32At(data, 8)
	if directory+count*entry > len(data) {
		return nil, errors.New("it is cut short")
	}
	for i := range count {
		e := data[directory+i*entry:][:entry]
		name, _, _ := bytes.Cut(e[16:], []byte{0})
		if start, size := int32At(e, 0), int32At(e, 4); start+size <= len(data) {
			w.lumps[strings.ToLower(string(name))] = data[start : start+size]
		}
	}
	if data[3] == '3' {
		return w, nil
	}
	for _, w.palette = range [][]byte{w.lumps["palette"], palette} {
		if len(w.palette) == paletteBytes {
			return w, nil
		}
	}
	return nil, errors.New("its colours are those of the game; put that game's palette.lmp beside the map")
}

// image is nil if there is no such texture, or it is damaged. In one whose name begins with {, the last colour is clear.
func (w *wad) image(name string) *image.Paletted {
	const header = 40
	lump := w.lumps[strings.ToLower(name)]
	if len(lump) < header {
		return nil
	}
	width, height, pixels, colors := int32At(lump, 16), int32At(lump, 20), int32At(lump, 24), w.palette
	if min(width, height) < 1 || max(width, height) > 8192 || pixels+width*height > len(lump) {
		return nil
	}
	if colors == nil { // it follows the smallest of four levels, and a count
		colors = lump[min(int32At(lump, 36)+width*height/64+2, len(lump)):]
	}
	if len(colors) < paletteBytes {
		return nil
	}
	picture := &image.Paletted{Pix: lump[pixels:][:width*height], Stride: width, Rect: image.Rect(0, 0, width, height)}
	for i := 0; i < paletteBytes; i += 3 {
		picture.Palette = append(picture.Palette, color.NRGBA{colors[i], colors[i+1], colors[i+2], 255})
	}
	if strings.HasPrefix(name, "{") {
		picture.Palette[255] = color.NRGBA{}
	}
	return picture
}
