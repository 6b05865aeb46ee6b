package gltfread

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"plinth/engine/asset"
	"plinth/engine/mesh"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0123\nsize 9\n"

// fixture builds a small glTF file. It starts as one triangle, in accessor 0.
type fixture struct {
	parts            map[string]string // JSON by top-level key; "" leaves the key out
	data             []byte
	views, accessors []string
}

func triangle() *fixture {
	f := &fixture{parts: map[string]string{
		"asset":  `{"version":"2.0"}`,
		"nodes":  `[{"mesh":0}]`,
		"scenes": `[{"nodes":[0]}]`,
	}}
	f.accessor(`"type":"VEC3","componentType":5126,"count":3`, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	return f.primitive(`"attributes":{"POSITION":0}`)
}

func (f *fixture) set(key, value string) *fixture {
	f.parts[key] = value
	return f
}

func (f *fixture) primitive(members string) *fixture {
	return f.set("meshes", `[{"primitives":[{`+members+`}]}]`)
}

// view adds a buffer view of a slice of numbers.
func (f *fixture) view(members string, values any) *fixture {
	data, err := binary.Append(f.data, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	f.views = append(f.views, fmt.Sprintf(`{%s"buffer":0,"byteOffset":%d,"byteLength":%d}`, members, len(f.data), len(data)-len(f.data)))
	f.data = append(data, make([]byte, -len(data)&3)...)
	return f
}

// accessor adds an accessor, with a view of its own unless values is nil.
func (f *fixture) accessor(members string, values any) *fixture {
	if values != nil {
		members += fmt.Sprintf(`,"bufferView":%d`, len(f.views))
		f.view("", values)
	}
	f.accessors = append(f.accessors, "{"+members+"}")
	return f
}

// textured gives the triangle a base colour texture.
func (f *fixture) textured(uri string) *fixture {
	return f.primitive(`"attributes":{"POSITION":0},"material":0`).
		set("materials", `[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`).
		set("textures", `[{"source":0}]`).set("images", fmt.Sprintf(`[{"uri":%q}]`, uri))
}

func (f *fixture) text(uri string) []byte {
	parts := map[string]string{
		"buffers":     fmt.Sprintf(`[{"byteLength":%d,"uri":%q}]`, len(f.data), uri),
		"bufferViews": "[" + strings.Join(f.views, ",") + "]",
		"accessors":   "[" + strings.Join(f.accessors, ",") + "]",
	}
	maps.Copy(parts, f.parts)
	var members []string
	for _, key := range slices.Sorted(maps.Keys(parts)) {
		if parts[key] != "" {
			members = append(members, fmt.Sprintf("%q:%s", key, parts[key]))
		}
	}
	return []byte("{" + strings.Join(members, ",\n") + "}")
}

func (f *fixture) gltf() []byte { return f.text(dataURI(f.data)) }

func (f *fixture) glb() []byte {
	text := f.text("")
	text = append(text, "   "[:-len(text)&3]...)
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(28+len(text)+len(f.data)),
		word(len(text)), []byte("JSON"), text, word(len(f.data)), []byte("BIN\x00"), f.data)
}

func dataURI(data []byte) string {
	return "data:application/gltf-buffer;base64," + base64.StdEncoding.EncodeToString(data)
}

// pixel is a PNG of one opaque pixel.
func pixel(red uint8) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, &image.NRGBA{Pix: []uint8{red, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		panic(err)
	}
	return out.Bytes()
}

type files map[string][]byte

func (all files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range all {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

func (all files) read(t *testing.T, name string) (model *asset.Model, used, warnings []string) {
	t.Helper()
	model, used, warnings, err := Model(all.fs(), name)
	if err != nil {
		t.Fatal(err)
	}
	return model, used, warnings
}

func (f *fixture) model(t *testing.T) *asset.Model {
	t.Helper()
	model, _, _ := files{"m.glb": f.glb()}.read(t, "m.glb")
	return model
}

func (f *fixture) mesh(t *testing.T) *mesh.Mesh {
	t.Helper()
	return firstSurface(f.model(t)).Mesh
}

func firstSurface(m *asset.Model) asset.Surface { return m.Shapes[0].Surfaces[0] }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func mentions(t *testing.T, message string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			t.Errorf("%q does not mention %q", message, part)
		}
	}
}
