package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/askeladdk/aseprite"

	"plinth/engine/asset"
)

const (
	aseHeader, aseFrameHeader, aseChunkHeader = 128, 16, 6
	aseLayer, aseCel                          = 0x2004, 0x2005
)

func isAseprite(data []byte) bool { return len(data) >= 6 && read16(data, 4) == 0xa5e0 }

// decodeAseprite flattens the visible layers. The image is the first frame.
func decodeAseprite(data []byte) (*decoded, error) {
	data = slices.Clone(data)
	margin, err := prepareAseprite(data)
	if err != nil {
		return nil, err
	}
	file, err := aseprite.Read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size := file.Frames[0].Bounds.Size().Sub(margin)
	at := func(frame int, p image.Point) color.NRGBA {
		p = p.Add(file.Frames[frame].Bounds.Min).Add(margin)
		return color.NRGBAModel.Convert(file.At(p.X, p.Y)).(color.NRGBA)
	}
	d := plain(Paint(image.Rectangle{Max: size}, func(x, y int) color.NRGBA { return at(0, image.Pt(x, y)) }))
	count := len(file.Frames)
	if count == 1 {
		return d, nil
	}
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	sheet := Paint(image.Rect(0, 0, columns*size.X, (count+columns-1)/columns*size.Y), func(x, y int) color.NRGBA {
		if frame := y/size.Y*columns + x/size.X; frame < count {
			return at(frame, image.Pt(x%size.X, y%size.Y))
		}
		return color.NRGBA{}
	})
	d.flipbook = &asset.Flipbook{Sheet: &asset.Texture{Image: asset.NewImage(sheet)}, Columns: columns}
	for _, frame := range file.Frames {
		d.flipbook.Seconds = append(d.flipbook.Seconds, max(frame.Duration.Seconds(), 0.001))
	}
	for _, tag := range file.Tags {
		d.flipbook.Tags = append(d.flipbook.Tags, asset.FrameTag{Name: tag.Name, Frames: framesOf(tag, count)})
	}
	return d, nil
}

// framesOf lists one round of a tag. Going to and fro shows each end once.
func framesOf(tag aseprite.Tag, count int) (frames []int) {
	last := min(int(tag.Hi), count-1)
	for frame := min(int(tag.Lo), last); frame <= last; frame++ {
		frames = append(frames, frame)
	}
	if tag.LoopDirection == aseprite.Reverse || tag.LoopDirection == aseprite.PingPongReverse {
		slices.Reverse(frames)
	}
	if tag.LoopDirection >= aseprite.PingPong {
		for i := len(frames) - 2; i > 0; i-- {
			frames = append(frames, frames[i])
		}
	}
	return frames
}

// aseChunks returns each chunk from its type on, having checked every count and length that the library allocates by.
func aseChunks(data []byte) (chunks [][]byte, frames int, err error) {
	if len(data) < aseHeader || read32(data, 0) < aseHeader || read32(data, 0) > len(data) {
		return nil, 0, errShort
	}
	for rest := data[aseHeader:read32(data, 0)]; len(rest) > 0; frames++ {
		if len(rest) < aseFrameHeader {
			return nil, 0, errShort
		}
		count := int(binary.LittleEndian.Uint32(rest[12:]))
		if count == 0 {
			count = read16(rest, 6)
		}
		rest = rest[aseFrameHeader:]
		for range count {
			if len(rest) < aseChunkHeader || read32(rest, 0) < aseChunkHeader || read32(rest, 0) > len(rest) {
				return nil, 0, errShort
			}
			chunks, rest = append(chunks, rest[4:read32(rest, 0)]), rest[read32(rest, 0):]
		}
	}
	if frames == 0 {
		return nil, 0, errors.New("it has no frames")
	}
	return chunks, frames, nil
}

// prepareAseprite rewrites what the library would misread: layers in hidden groups, pixels that are not square, the opacity
// of grey cels, which it applies twice, and cels that begin left of or above the canvas. For those the canvas gets a margin.
func prepareAseprite(data []byte) (margin image.Point, err error) {
	chunks, frames, err := aseChunks(data)
	if err != nil {
		return margin, err
	}
	var cels, layers [][]byte
	hiddenFrom, pixels := math.MaxInt, 0 // the depth of the outermost hidden group
	for _, chunk := range chunks {
		switch kind, body := read16(chunk, 0), chunk[2:]; {
		case kind == aseLayer && len(body) >= 16:
			depth := read16(body, 4)
			if depth > hiddenFrom {
				body[0] &^= 1
			} else if body[0]&1 == 0 {
				hiddenFrom = depth
			} else {
				hiddenFrom = math.MaxInt
			}
			layers = append(layers, body)
		case kind == aseCel && len(body) >= 18:
			margin = image.Pt(max(margin.X, -int(int16(read16(body, 2)))), max(margin.Y, -int(int16(read16(body, 4)))))
			if read16(body, 7) != 1 && len(body) >= 20 { // it is no link to another
				pixels += read16(body, 16) * read16(body, 18)
			}
			cels = append(cels, body)
		}
	}
	size := image.Pt(read16(data, 8), read16(data, 10)).Add(margin)
	if err := checkSize(size.X, size.Y); err != nil {
		return margin, err
	}
	if side := int(math.Ceil(math.Sqrt(float64(frames)))); checkSize(side*size.X, side*size.Y) != nil || pixels > 4*maxPixels || frames*len(layers) > 1<<20 {
		return margin, sizeError(size.Mul(side))
	}
	put := func(at []byte, n int) { binary.LittleEndian.PutUint16(at, uint16(n)) }
	put(data[8:], size.X)
	put(data[10:], size.Y)
	put(data[32:], max(read16(data, 32), 256))
	data[34], data[35] = 1, 1
	grey := read16(data, 12) == 16
	root := func(opacity *byte) {
		if grey {
			*opacity = byte(math.Round(math.Sqrt(255 * float64(*opacity))))
		}
	}
	for _, cel := range cels {
		put(cel[2:], read16(cel, 2)+margin.X)
		put(cel[4:], read16(cel, 4)+margin.Y)
		root(&cel[6])
	}
	for _, layer := range layers {
		root(&layer[12])
	}
	return margin, nil
}
