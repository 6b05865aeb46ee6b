package export

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"plinth/engine/asset"
)

var errTooLarge = errors.New("the scene takes more than the 4 GiB that a GLB file can hold; split it, or make its textures smaller")

// encoder builds a document. Whatever it adds is numbered in the order of its first use, so equal levels give equal bytes.
type encoder struct {
	*Level
	ctx context.Context
	doc gltf.Document

	nodeTables
	meshTables
	materialTables
	imageTables
	lightTables
	extrasTables
	clipTables
}

// glb is a whole file, in parts.
type glb [][]byte

func (l *Level) encode(ctx context.Context, progress func(done, total int)) (glb, error) {
	e := &encoder{Level: l, ctx: ctx, doc: gltf.Document{Asset: gltf.Asset{Version: "2.0", Generator: "Plinth"}, Scene: new(0)}}
	e.extrasTables, e.meshes, e.geometries = newExtrasTables(l), map[string]int{}, map[geometryKey]*geometry{}
	e.animations, e.clipNames = map[*asset.Clip]*animation{}, map[string]bool{}
	e.doc.Scenes = []*gltf.Scene{{Name: l.name, Nodes: l.siblings(0, len(l.entities)), Extras: json.RawMessage(e.sceneExtras())}}
	// An image takes as long as many entities. How many there are is known once the nodes are done, which is half the bar.
	const half = 500
	for i := range l.entities {
		e.addEntity(i)
		if i%64 == 0 {
			progress(half*i/len(l.entities), 2*half)
		}
		if err := e.mayGoOn(); err != nil {
			return nil, err
		}
	}
	if err := e.addImages(func(done, total int) { progress(half+half*done/total, 2*half) }); err != nil {
		return nil, err
	}
	e.addTimelines()
	e.finishLights()
	return e.pack()
}

func (e *encoder) mayGoOn() error {
	if len(e.doc.Buffers) > 0 && int64(e.doc.Buffers[0].ByteLength) > math.MaxUint32 {
		return errTooLarge
	}
	return e.ctx.Err()
}

func (e *encoder) use(extension string) {
	if i, used := slices.BinarySearch(e.doc.ExtensionsUsed, extension); !used {
		e.doc.ExtensionsUsed = slices.Insert(e.doc.ExtensionsUsed, i, extension)
	}
}

// pack stands in for the library's encoder, which drops a scale of zero and does not check the file's size.
func (e *encoder) pack() (glb, error) {
	rest, err := json.Marshal(&e.doc)
	if err != nil {
		return nil, err
	}
	text := glb{rest}
	if len(e.nodes) > 0 {
		text = glb{[]byte(`{"nodes":[`), e.nodes[1:], e.partNodes, []byte("],"), rest[1:]}
	}
	body := text.chunk("JSON", ' ')
	if len(e.doc.Buffers) > 0 {
		body = append(body, glb{e.doc.Buffers[0].Data}.chunk("BIN\x00", 0)...)
	}
	const headerSize, version = 12, 2
	size := headerSize + body.size()
	if size > math.MaxUint32 {
		return nil, errTooLarge
	}
	header := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte("glTF"), version), uint32(size))
	return append(glb{header}, body...), nil
}

// chunk gives the parts a header, and pads them to a multiple of four bytes.
func (g glb) chunk(kind string, fill byte) glb {
	g = append(g, slices.Repeat([]byte{fill}, int(-g.size()&3)))
	return append(glb{append(binary.LittleEndian.AppendUint32(nil, uint32(g.size())), kind...)}, g...)
}

func (g glb) size() (bytes int64) {
	for _, part := range g {
		bytes += int64(len(part))
	}
	return bytes
}

func (g glb) WriteTo(w io.Writer) (written int64, err error) {
	for _, part := range g {
		n, err := w.Write(part)
		written += int64(n)
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// table numbers things by a key. The zero table is empty.
type table[K comparable] map[K]int

// number returns the key's number, which add gives the first time.
func (t *table[K]) number(key K, add func() int) int {
	n, ok := (*t)[key]
	if !ok {
		n = add()
		if *t == nil {
			*t = table[K]{}
		}
		(*t)[key] = n
	}
	return n
}

// push appends an item and returns its index.
func push[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}
