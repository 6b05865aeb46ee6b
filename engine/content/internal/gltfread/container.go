package gltfread

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// splitContainer returns a model's JSON and, if it is a GLB, its binary chunk.
func splitContainer(data []byte) (text, chunk []byte, err error) {
	text = data
	if bytes.HasPrefix(data, []byte("glTF")) {
		if text, chunk, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	}
	text = bytes.TrimRight(bytes.TrimPrefix(text, []byte("\ufeff")), "\x00 \t\r\n")
	switch {
	case len(text) == 0:
		return nil, nil, damaged("the file is empty")
	case bytes.HasPrefix(text, []byte("\xff\xfe")), bytes.HasPrefix(text, []byte("\xfe\xff")):
		return nil, nil, errors.New("the file is UTF-16; save it as UTF-8")
	}
	return text, chunk, nil
}

func splitGLB(data []byte) (text, chunk []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	if len(data) < fileHeader+chunkHeader {
		return nil, nil, damaged("the file is truncated after %d bytes", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, wrongVersion(fmt.Sprintf("%d.0", version))
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, damaged("the file is truncated: it has %d of %d bytes", len(data), length)
	}
	for rest := data[fileHeader:max(length, fileHeader)]; len(rest) >= chunkHeader; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeader])
		rest = rest[chunkHeader:]
		if size > int64(len(rest)) {
			return nil, nil, damaged("the %q chunk is truncated: it has %d of %d bytes", kind, len(rest), size)
		}
		switch {
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && chunk == nil:
			chunk = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, damaged("the file has no JSON chunk")
	}
	return text, chunk, nil
}
