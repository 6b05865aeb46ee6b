package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"plinth/editor/plugins/internal/tilemap/flatmap"
)

// The high bits of a tile's global ID.
const (
	flippedX   = 1 << 31
	flippedY   = 1 << 30
	transposed = 1 << 29
	idBits     = 1<<28 - 1
)

// chunks returns a layer's tiles, as one chunk unless its map is infinite.
func (l *layer) chunks() []*chunk {
	whole := &chunk{Width: l.Width, Height: l.Height, Data: l.Data}
	switch {
	case l.XMLData != nil && (l.XMLData.Chunks != nil || strings.TrimSpace(l.XMLData.Text) == "" && l.XMLData.Tiles == nil):
		return l.XMLData.Chunks
	case l.XMLData != nil:
		whole.Cells = l.XMLData.Cells
	case l.Data == nil:
		return l.Chunks
	}
	return []*chunk{whole}
}

// ids returns the global IDs of one of its chunks, in rows from the top left.
func (l *layer) ids(c *chunk) (ids []uint32, err error) {
	if c.Width < 0 || c.Height < 0 || c.Width > flatmap.MaxTiles/max(c.Height, 1) {
		return nil, fmt.Errorf("it is %d by %d cells, and the most is %d in all", c.Width, c.Height, flatmap.MaxTiles)
	}
	switch {
	case c.Data.Kind() == '[':
		err = json.Unmarshal(c.Data, &ids)
	case l.XMLData == nil:
		var text string
		if err = json.Unmarshal(c.Data, &text); err == nil {
			ids, err = unpack(text, l.Compression, c.Width*c.Height)
		}
	case l.XMLData.Encoding == "base64":
		ids, err = unpack(c.Text, l.XMLData.Compression, c.Width*c.Height)
	case l.XMLData.Encoding == "csv":
		for word := range strings.FieldsFuncSeq(c.Text, func(r rune) bool { return r == ',' || r <= ' ' }) {
			id, err := strconv.ParseUint(word, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%.20q is not a tile's number", word)
			}
			ids = append(ids, uint32(id))
		}
	default:
		for _, t := range c.Tiles {
			ids = append(ids, t.ID)
		}
	}
	if err == nil && len(ids) != c.Width*c.Height {
		err = fmt.Errorf("it has %d cells, and not %d by %d", len(ids), c.Width, c.Height)
	}
	return ids, err
}

func unpack(text, compression string, count int) ([]uint32, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	var in io.Reader = bytes.NewReader(data)
	switch {
	case err != nil || compression == "":
	case compression == "zlib":
		in, err = zlib.NewReader(in)
	case compression == "gzip":
		in, err = gzip.NewReader(in)
	case compression == "zstd":
		in, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1)) // which starts no goroutine, and so needs no closing
	default:
		err = fmt.Errorf("the compression %.20q is not known", compression)
	}
	if err != nil {
		return nil, err
	}
	ids := make([]uint32, count)
	if err := binary.Read(in, binary.LittleEndian, ids); err != nil {
		return nil, fmt.Errorf("its tiles cannot be read: %w", err)
	}
	return ids, nil
}
