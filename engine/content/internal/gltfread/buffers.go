package gltfread

import (
	"fmt"

	"plinth/engine/content/internal/meshopt"
	"plinth/engine/content/internal/picture"
	"plinth/engine/internal/source"
)

// view is a buffer view that lies within its buffer.
type view struct {
	data   []byte
	stride int // 0 if elements are packed
}

// readViews loads the buffers and cuts them up. Chunk is a GLB's binary chunk.
func (r *reader) readViews(chunk []byte) error {
	buffers := make([][]byte, len(r.doc.Buffers))
	for i, b := range r.doc.Buffers {
		var data []byte
		var err error
		switch {
		case b.Extensions.Meshopt.Fallback: // it is for programs that cannot decode
			continue
		case isDataURI(b.URI):
			data, err = decodeDataURI(b.URI)
		case b.URI != "":
			data, err = r.bufferFile(b.URI)
		case i == 0 && chunk != nil:
			data = chunk
		case b.ByteLength > 0:
			err = damaged("there is no uri and no binary chunk")
		}
		if err == nil && len(data) < int(b.ByteLength) {
			err = damaged("the data is truncated: it has %d of %d bytes", len(data), b.ByteLength)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", describe("buffer", i, b.URI), err)
		}
		buffers[i] = data[:b.ByteLength]
	}
	r.views = make([]view, len(r.doc.BufferViews))
	for i := range r.doc.BufferViews {
		v := &r.doc.BufferViews[i]
		data, err := r.readView(buffers, v)
		if err != nil {
			return fmt.Errorf("buffer view %d: %w", i, err)
		}
		r.views[i] = view{data, int(v.ByteStride)}
	}
	return nil
}

func (r *reader) readView(buffers [][]byte, v *viewJSON) ([]byte, error) {
	packed := v.Extensions.Meshopt
	if packed == nil {
		return cutBuffer(buffers, v.Buffer, v.ByteOffset, v.ByteLength)
	}
	data, err := cutBuffer(buffers, packed.Buffer, packed.ByteOffset, packed.ByteLength)
	if err == nil {
		err = r.budget.spend(int(packed.Count), int(packed.ByteStride))
	}
	if err != nil {
		return nil, err
	}
	if data, err = meshopt.Decode(data, int(packed.Count), int(packed.ByteStride), packed.Mode, packed.Filter); err != nil {
		return nil, damaged("%w", err)
	}
	return data, nil
}

func cutBuffer(buffers [][]byte, index, offset, length whole) ([]byte, error) {
	buffer, err := lookup(buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	end := int64(offset) + int64(length)
	if end > int64(len(*buffer)) {
		return nil, damaged("it ends at byte %d, but buffer %d has only %d", end, index, len(*buffer))
	}
	return (*buffer)[offset:end], nil
}

// bufferFile reads a file once, however many buffers name it.
func (r *reader) bufferFile(uri string) ([]byte, error) {
	name, err := r.Find(uri)
	if err != nil {
		return nil, err
	}
	data, ok := r.files[name]
	if !ok {
		if data, err = source.Read(r.FS, name); err != nil {
			return nil, err
		}
		r.files[name] = data
		r.Uses(name)
		r.budget.input += int64(len(data))
	}
	return data, nil
}

// describe names a buffer or an image in a message.
func describe(kind string, index int, uri string) string {
	if uri == "" || isDataURI(uri) {
		return fmt.Sprintf("%s %d", kind, index)
	}
	return fmt.Sprintf(`%s "%.300s"`, kind, uri)
}

// originOf returns what reads a part of one of the files again, or nil if data is no such part.
func (r *reader) originOf(data []byte) picture.Origin {
	for name, whole := range r.files {
		if offset, length, fsys := cap(whole)-cap(data), len(data), r.FS; length > 0 && offset >= 0 && offset < len(whole) && &whole[offset] == &data[0] {
			return func() ([]byte, error) { return source.ReadPart(fsys, name, offset, length) }
		}
	}
	return nil
}
