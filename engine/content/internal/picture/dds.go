package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/internal/dxt"
)

const (
	ddsHeader, dx10Header = 128, 20

	// The flags of a pixel format.
	ddsAlphaPixels, ddsAlphaOnly, ddsFourCC, ddsRGB, ddsLuminance = 0x1, 0x2, 0x4, 0x40, 0x20000

	ddsVolume = 0x200000 // in the second caps
)

// ddsFormat is DXT blocks, other blocks, or else pixels.
type ddsFormat struct {
	dxt    int
	blocks blockFormat
	masks
	premultiplied bool
}

var (
	rgba8  = ddsFormat{masks: masks{4, [4]uint64{0xff, 0xff00, 0xff0000, 0xff000000}}}
	bgra8  = ddsFormat{masks: masks{4, [4]uint64{0xff0000, 0xff00, 0xff, 0xff000000}}}
	bgrx8  = ddsFormat{masks: masks{4, [4]uint64{0xff0000, 0xff00, 0xff}}}
	rgba16 = ddsFormat{masks: masks{8, [4]uint64{0xffff, 0xffff << 16, 0xffff << 32, 0xffff << 48}}}

	bc4, bc5 = ddsFormat{blocks: blockFormat{number: 4}}, ddsFormat{blocks: blockFormat{number: 5}}
	bc6, bc7 = ddsFormat{blocks: blockFormat{number: 6}}, ddsFormat{blocks: blockFormat{number: 7}}

	fourCCs = map[string]ddsFormat{
		"DXT1": {dxt: 1}, "DXT2": {dxt: 3, premultiplied: true}, "DXT3": {dxt: 3}, "DXT4": {dxt: 5, premultiplied: true}, "DXT5": {dxt: 5},
		"\x24\x00\x00\x00": rgba16,
		"ATI1":             bc4, "BC4U": bc4, "BC4S": {blocks: blockFormat{4, true}}, "ATI2": bc5, "BC5U": bc5, "BC5S": {blocks: blockFormat{5, true}},
	}
	// dxgiFormats has a format's typeless, plain and sRGB numbers alike, as the bytes are the same.
	dxgiFormats = map[int]ddsFormat{
		70: {dxt: 1}, 71: {dxt: 1}, 72: {dxt: 1}, 73: {dxt: 3}, 74: {dxt: 3}, 75: {dxt: 3}, 76: {dxt: 5}, 77: {dxt: 5}, 78: {dxt: 5},
		79: bc4, 80: bc4, 81: {blocks: blockFormat{4, true}}, 82: bc5, 83: bc5, 84: {blocks: blockFormat{5, true}},
		94: bc6, 95: bc6, 96: {blocks: blockFormat{6, true}}, 97: bc7, 98: bc7, 99: bc7,
		27: rgba8, 28: rgba8, 29: rgba8, 87: bgra8, 90: bgra8, 91: bgra8, 88: bgrx8, 92: bgrx8, 93: bgrx8, 11: rgba16,
		24:  {masks: masks{4, [4]uint64{0x3ff, 0x3ff << 10, 0x3ff << 20, 3 << 30}}},
		49:  {masks: masks{2, [4]uint64{0xff, 0xff00}}},
		56:  {masks: masks{2, [4]uint64{0xffff, 0xffff, 0xffff}}},
		61:  {masks: masks{1, [4]uint64{0xff, 0xff, 0xff}}},
		65:  {masks: masks{1, [4]uint64{3: 0xff}}},
		85:  {masks: masks{2, [4]uint64{0xf800, 0x7e0, 0x1f}}},
		86:  {masks: masks{2, [4]uint64{0x7c00, 0x3e0, 0x1f, 0x8000}}},
		115: {masks: masks{2, [4]uint64{0xf00, 0xf0, 0xf, 0xf000}}},
	}
)

// readDDSFormat also returns what follows the headers.
func readDDSFormat(data []byte) (f ddsFormat, stored []byte, err error) {
	const supported = "only BC1 to BC7 and uncompressed colours are read"
	flags, code, depth := read32(data, 80), string(data[84:88]), read32(data, 88)
	var known bool
	switch {
	case flags&ddsFourCC != 0 && code == "DX10":
		if len(data) < ddsHeader+dx10Header {
			return f, nil, errShort
		}
		f, known = dxgiFormats[read32(data, ddsHeader)]
		if !known {
			err = fmt.Errorf("it has DXGI format %d, and %s", read32(data, ddsHeader), supported)
		}
		f.premultiplied = data[ddsHeader+16]&7 == 2
		return f, data[ddsHeader+dx10Header:], err
	case flags&ddsFourCC != 0:
		f, known = fourCCs[code]
		if !known {
			err = fmt.Errorf("it has the format %q, and %s", code, supported)
		}
		return f, data[ddsHeader:], err
	case flags&(ddsRGB|ddsLuminance|ddsAlphaOnly) == 0 || !slices.Contains([]int{8, 16, 24, 32}, depth):
		return f, nil, fmt.Errorf("it has pixels of an unknown kind, and %s", supported)
	}
	f.masks = masks{depth / 8, readMasks(data[92:], 4)}
	if flags&(ddsAlphaPixels|ddsAlphaOnly) == 0 {
		f.channels[3] = 0
	}
	if flags&ddsLuminance != 0 {
		grey := cmp.Or(f.channels[0]&(1<<depth-1), 0xff) // some programs write the masks of another depth
		f.channels = [4]uint64{grey, grey, grey, f.channels[3]}
	}
	return f, data[ddsHeader:], nil
}

// decodeDDS reads the first image of a cube, an array or a volume. It goes by the size alone, as writers get the pitch wrong.
func decodeDDS(data []byte) (*decoded, error) {
	if len(data) < ddsHeader {
		return nil, errShort
	}
	size, levels := image.Pt(read32(data, 16), read32(data, 12)), max(read32(data, 28), 1)
	f, stored, err := readDDSFormat(data)
	if err := cmp.Or(err, checkSize(size.X, size.Y)); err != nil {
		return nil, err
	}
	if read32(data, 112)&ddsVolume != 0 {
		levels = 1
	}
	if f.blocks.number != 0 {
		return f.blocks.decode(stored, size)
	}
	d := new(decoded)
	if f.dxt == 0 {
		if len(stored) < size.X*size.Y*f.bytes {
			return nil, errShort
		}
		d.NRGBA = *Paint(image.Rectangle{Max: size}, func(x, y int) color.NRGBA { return f.at(stored[(y*size.X+x)*f.bytes:]) })
	} else {
		blocks := dxt.Split(f.dxt, size, stored, levels)
		if blocks == nil {
			return nil, errShort
		}
		d.NRGBA, d.Compiled = *dxt.Decode(f.dxt, size, blocks[0]), &asset.Compiled{DXT: f.dxt, Levels: blocks}
	}
	if f.premultiplied {
		from := image.RGBA(d.NRGBA)
		d = plain(Paint(from.Rect, func(x, y int) color.NRGBA {
			c := from.RGBAAt(x, y)
			return color.NRGBAModel.Convert(color.RGBA{R: min(c.R, c.A), G: min(c.G, c.A), B: min(c.B, c.A), A: c.A}).(color.NRGBA)
		}))
	}
	return d, nil
}
