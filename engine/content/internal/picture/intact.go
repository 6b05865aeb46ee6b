package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"

	"plinth/engine/asset"
	"plinth/engine/internal/dxt"
)

// A function of this file tells an image's size without decoding it, if the file's checksums or lengths show it to be
// whole. Otherwise it returns no size, and the decoder has the last word.

func (l library) sizeOf(data []byte) asset.ImageSource {
	size, err := l.measure(bytes.NewReader(data))
	if err != nil || size.Width*size.Height/l.pixelsPerByte > len(data) {
		return asset.ImageSource{}
	}
	return asset.ImageSource{Size: image.Pt(size.Width, size.Height)}
}

func intactPNG(data []byte) asset.ImageSource {
	const signature, frame = 8, 12 // a chunk's length, type and checksum
	pixels := false
	for rest := data[min(signature, len(data)):]; len(rest) >= frame; {
		end := frame + int64(binary.BigEndian.Uint32(rest))
		if end > int64(len(rest)) || crc32.ChecksumIEEE(rest[4:end-4]) != binary.BigEndian.Uint32(rest[end-4:]) {
			break
		}
		if string(rest[4:8]) == "IEND" && pixels {
			return pngLibrary.sizeOf(data)
		}
		pixels, rest = pixels || string(rest[4:8]) == "IDAT", rest[end:]
	}
	return asset.ImageSource{}
}

func intactJPEG(data []byte) asset.ImageSource {
	const startOfScan, endOfImage = "\xff\xda", "\xff\xd9"
	if scan := bytes.LastIndex(data, []byte(startOfScan)); scan < 0 || !bytes.Contains(data[scan:], []byte(endOfImage)) {
		return asset.ImageSource{}
	}
	return jpegLibrary.sizeOf(data)
}

func intactRIFF(data []byte) asset.ImageSource {
	if len(data) < 8 || read32(data, 4) != len(data)-8 {
		return asset.ImageSource{}
	}
	return webpLibrary.sizeOf(data)
}

func intactBMP(data []byte) asset.ImageSource {
	s := bmpLibrary.sizeOf(data)
	if s.Size.X == 0 || read32(data, 10)+(s.Size.X*read16(data, 28)+31)/32*4*s.Size.Y > len(data) {
		return asset.ImageSource{}
	}
	return s
}

func intactTGA(data []byte) asset.ImageSource {
	size, each := image.Pt(read16(data, 12), read16(data, 14)), (int(data[16])+7)/8
	rest, left := len(data)-tgaHeader-int(data[0]), size.X*size.Y
	if data[2]&tgaRuns == 0 {
		rest, left = rest-left*each, 0
	}
	for left > 0 && rest > 0 {
		packet := data[len(data)-rest]
		count := int(packet&0x7f) + 1
		left -= count
		if packet&0x80 != 0 {
			count = 1
		}
		rest -= 1 + count*each
	}
	if data[1] != 0 || data[2]&^tgaRuns == tgaMapped || left > 0 || rest < 0 {
		return asset.ImageSource{}
	}
	return asset.ImageSource{Size: size}
}

func intactDDS(data []byte) (none asset.ImageSource) {
	if len(data) < ddsHeader {
		return none
	}
	size := image.Pt(read32(data, 16), read32(data, 12))
	f, stored, err := readDDSFormat(data)
	switch {
	case err != nil || checkSize(size.X, size.Y) != nil:
	case f.blocks.number != 0 && len(stored) >= f.blocks.bytes(size):
		return asset.ImageSource{Size: size, Floats: f.blocks.number == 6}
	case f.blocks.number != 0:
	case f.dxt != 0 && dxt.Split(f.dxt, size, stored, 1) != nil:
		return asset.ImageSource{Size: size, Compiled: !f.premultiplied}
	case f.dxt == 0 && len(stored) >= size.X*size.Y*f.bytes:
		return asset.ImageSource{Size: size}
	}
	return none
}
