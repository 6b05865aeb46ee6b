package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"unsafe"

	"github.com/mdouchement/hdr"
	"github.com/mdouchement/hdr/codec/rgbe"
	"github.com/mrjoshuak/go-openexr/exr"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// fromFloats takes linear RGBA, in which it replaces what is not finite.
func fromFloats(size image.Point, pix []float32) *decoded {
	for i, x := range pix {
		if math.IsNaN(float64(x)) {
			pix[i] = 0
		}
		pix[i] = min(max(pix[i], -math.MaxFloat32), math.MaxFloat32)
	}
	return &decoded{Pixels: asset.Pixels{Floats: pix, NRGBA: *Paint(image.Rectangle{Max: size}, func(x, y int) color.NRGBA {
		p := pix[4*(y*size.X+x):]
		c := geom.Linear(float64(p[0]), float64(p[1]), float64(p[2]), float64(p[3]))
		return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
	})}}
}

// endless ends in an error, since package rgbe takes the end of a file for the end of its image.
func endless(data []byte) io.Reader { return io.MultiReader(bytes.NewReader(data), cutShort{}) }

type cutShort struct{}

func (cutShort) Read([]byte) (int, error) { return 0, errShort }

func decodeRadiance(data []byte) (*decoded, error) {
	const pixelsPerByte = 16 // a run of 127 takes two bytes in each of four channels
	size, err := rgbe.DecodeConfig(endless(data))
	if err != nil {
		return nil, err
	}
	if err := checkSize(size.Width, size.Height); err != nil {
		return nil, err
	}
	if size.Width*size.Height/pixelsPerByte > len(data) {
		return nil, errShort
	}
	from, err := rgbe.Decode(endless(data))
	if err != nil {
		return nil, err
	}
	pix := make([]float32, 0, 4*size.Width*size.Height)
	for i := range size.Width * size.Height {
		r, g, b, _ := from.(hdr.Image).HDRAt(i%size.Width, i/size.Width).HDRRGBA()
		pix = append(pix, float32(r), float32(g), float32(b), 1)
	}
	return fromFloats(image.Pt(size.Width, size.Height), pix), nil
}

// decodeEXR reads the first part's largest level. Without all of R, G and B, it is grey.
func decodeEXR(data []byte) (*decoded, error) {
	file, err := exr.OpenReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	header := file.Header(0)
	window := header.DataWindow()
	size := image.Pt(int(window.Max.X)-int(window.Min.X)+1, int(window.Max.Y)-int(window.Min.Y)+1)
	if err := checkSize(size.X, size.Y); err != nil {
		return nil, err
	}
	names, err := exrChannels(header.Channels())
	if err != nil {
		return nil, err
	}
	buffer, planes := exr.NewFrameBuffer(), map[string][]float32{}
	for _, name := range names {
		if name != "" && planes[name] == nil {
			plane := make([]float32, size.X*size.Y)
			planes[name] = plane
			buffer.Set(name, exr.NewSlice(exr.PixelTypeFloat, unsafe.Slice((*byte)(unsafe.Pointer(&plane[0])), 4*len(plane)), size.X, size.Y))
		}
	}
	if err := readEXR(file, buffer, size); err != nil {
		return nil, err
	}
	pix := make([]float32, 4*size.X*size.Y)
	for c, name := range names {
		plane := planes[name]
		for i := range size.X * size.Y {
			pix[4*i+c] = 1
			if plane != nil {
				pix[4*i+c] = plane[i]
			}
		}
	}
	return fromFloats(size, pix), nil
}

// exrChannels names those for red, green, blue and alpha, from the unnamed layer or else the first. Alpha may have none.
func exrChannels(list *exr.ChannelList) (names [4]string, err error) {
	if list == nil || list.Len() == 0 {
		return names, errors.New("it has no channels")
	}
	has, layer := map[string]bool{}, "?"
	for i := range list.Len() {
		c := list.At(i)
		if c.XSampling != 1 || c.YSampling != 1 {
			return names, errors.New("its colours are subsampled")
		}
		has[c.Name] = true
		if prefix, isRed := strings.CutSuffix(c.Name, "R"); isRed && (layer == "?" || prefix == "") {
			layer = prefix
		}
	}
	grey := list.At(list.Len() - 1).Name // they are sorted, so it is not A beside Y
	if has[layer+"R"] {
		grey = layer + "R"
	} else {
		layer = ""
	}
	names = [4]string{grey, grey, grey}
	if has[layer+"G"] && has[layer+"B"] {
		names[1], names[2] = layer+"G", layer+"B"
	}
	if has[layer+"A"] && grey != "A" {
		names[3] = layer + "A"
	}
	return names, nil
}

func readEXR(file *exr.File, into *exr.FrameBuffer, size image.Point) error {
	header := file.Header(0)
	if !header.IsTiled() {
		rows, err := exr.NewScanlineReader(file)
		if err != nil {
			return err
		}
		rows.SetFrameBuffer(into)
		return rows.ReadPixels(int(header.DataWindow().Min.Y), int(header.DataWindow().Max.Y))
	}
	tiles, err := exr.NewTiledReader(file)
	if err != nil {
		return err
	}
	tiles.SetFrameBuffer(into)
	tile := header.TileDescription()
	return tiles.ReadTiles(0, 0, (size.X-1)/int(tile.XSize), (size.Y-1)/int(tile.YSize))
}
