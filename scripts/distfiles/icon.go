package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"plinth/icons"
)

var (
	iconSizes = []int{16, 24, 32, 48, 64, 128, 256}
	accent    = color.NRGBA{0x5b, 0x9b, 0xff, 0xff} // as in the editor's theme
)

func iconPNG(size int) []byte {
	icon := image.NewNRGBA(image.Rect(0, 0, size, size))
	draw.DrawMask(icon, icon.Rect, image.NewUniform(accent), image.Point{}, icons.Mask("plinth", size), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, icon) // a buffer takes all that it is given
	return encoded.Bytes()
}

// writeIcons lays the sizes out as a freedesktop icon theme does.
func writeIcons(theme string) error {
	for _, size := range iconSizes {
		dir := filepath.Join(theme, fmt.Sprintf("%dx%d", size, size), "apps")
		if err := errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, "plinth.png"), iconPNG(size), 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// ico returns a Windows icon file: a header, an entry for each size, and then their PNGs.
func ico() []byte {
	const headerBytes, entryBytes = 6, 16
	head := []byte{0, 0, 1, 0, byte(len(iconSizes)), 0}
	var images []byte
	for _, size := range iconSizes {
		data := iconPNG(size)
		head = append(head, byte(size), byte(size), 0, 0, 1, 0, 32, 0) // 256 is written as 0; one plane, of 32 bits
		head = binary.LittleEndian.AppendUint32(head, uint32(len(data)))
		head = binary.LittleEndian.AppendUint32(head, uint32(headerBytes+entryBytes*len(iconSizes)+len(images)))
		images = append(images, data...)
	}
	return append(head, images...)
}
