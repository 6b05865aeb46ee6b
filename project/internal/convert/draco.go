//go:build cgo && amd64

package convert

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/qmuntal/draco-go/draco"
)

const (
	dracoExtension = "KHR_draco_mesh_compression"
	// dracoJobs, in the environment, makes this program the decoder. That is C++, which a damaged file can crash, so it gets a process of its own.
	dracoJobs = "PLINTH_DRACO_JOBS"
	// maxDecoded is the most bytes of one model's meshes. As text they must stay under the limit of a file.
	maxDecoded = 700 << 20
)

var dracoDecoder = converter{
	name: "Draco",
	find: os.Executable,
	run: func(ctx context.Context, program string, jobs []*job, done func(*job, error)) {
		runBatch(ctx, jobs, done, func(ctx context.Context, list string) *exec.Cmd {
			c := exec.CommandContext(ctx, program)
			c.Env = append(os.Environ(), dracoJobs+"="+list, "GOTRACEBACK=none")
			return c
		})
	},
}

func init() {
	list := os.Getenv(dracoJobs)
	if list == "" {
		return
	}
	var jobs []job
	text, _ := os.ReadFile(list) // without it no job is answered, which is a failure
	_ = json.Unmarshal(text, &jobs)
	for _, j := range jobs {
		failure := ""
		if err := decompress(j.Source, j.Output); err != nil {
			failure = strings.ReplaceAll(err.Error(), "\n", " ")
		}
		fmt.Println(answerMark + failure)
	}
	os.Exit(0)
}

// decompression adds a buffer to a glTF, and points the accessors of its Draco meshes into that.
type decompression struct {
	*glb
	folder                    string
	buffers, views, accessors []object
	loaded                    map[int][]byte
	decoded                   []byte
}

func decompress(source, output string) error {
	g, err := readGLB(source)
	if err != nil {
		return err
	}
	d := decompression{glb: g, folder: filepath.Dir(source), loaded: map[int][]byte{}}
	d.buffers, d.views, d.accessors = get[[]object](g.root, "buffers"), get[[]object](g.root, "bufferViews"), get[[]object](g.root, "accessors")
	meshes := get[[]object](g.root, "meshes")
	for i, mesh := range meshes {
		primitives := get[[]object](mesh, "primitives")
		for _, p := range primitives {
			if err := d.primitive(p); err != nil {
				return fmt.Errorf("mesh %d: %w; export the model again", i, err)
			}
		}
		set(mesh, "primitives", primitives)
	}
	buffer := object{}
	set(buffer, "byteLength", len(d.decoded))
	set(buffer, "uri", "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(d.decoded))
	for name, list := range map[string][]object{"meshes": meshes, "buffers": append(d.buffers, buffer), "bufferViews": d.views, "accessors": d.accessors} {
		set(g.root, name, list)
	}
	for _, name := range []string{"extensionsUsed", "extensionsRequired"} {
		set(g.root, name, slices.DeleteFunc(get[[]string](g.root, name), func(each string) bool { return each == dracoExtension }))
	}
	return g.write(output)
}

func (d *decompression) primitive(p object) error {
	extensions := get[object](p, "extensions")
	packed := get[object](extensions, dracoExtension)
	if packed == nil {
		return nil
	}
	data, err := d.view(get[int](packed, "bufferView"))
	if err != nil {
		return err
	}
	mesh := draco.NewMesh()
	defer runtime.KeepAlive(mesh)
	decoder := draco.NewDecoder()
	defer runtime.KeepAlive(decoder)
	if err := decoder.DecodeMesh(mesh, data); err != nil {
		return err
	}
	if mesh.NumFaces() == 0 || int64(len(d.decoded))+12*int64(mesh.NumFaces())+16*int64(mesh.NumAttrs())*int64(mesh.NumPoints()) > maxDecoded {
		return errors.New("it has no triangles, or takes the model past the limit of 700 MiB")
	}
	indices, accessor := make([]uint32, 3*mesh.NumFaces()), object{}
	mesh.Faces(indices)
	set(accessor, "type", "SCALAR")
	set(accessor, "componentType", 5125)
	set(p, "indices", d.add(accessor, len(indices), indices))
	attributes, ids := get[map[string]int](p, "attributes"), get[map[string]uint32](packed, "attributes")
	for _, name := range slices.Sorted(maps.Keys(ids)) {
		index, listed := attributes[name]
		stored := mesh.AttrByUniqueID(ids[name])
		if !listed || index < 0 || index >= len(d.accessors) || stored == nil || d.accessors[index] == nil {
			return fmt.Errorf("its %.40s is not there", name)
		}
		like := map[int]any{5120: []int8{}, 5121: []uint8{}, 5122: []int16{}, 5123: []uint16{}, 5125: []uint32{}, 5126: []float32{}}[get[int](d.accessors[index], "componentType")]
		values, ok := mesh.AttrData(stored, like)
		if !ok || like == nil {
			return fmt.Errorf("its %.40s cannot be decoded", name)
		}
		attributes[name] = d.add(maps.Clone(d.accessors[index]), int(mesh.NumPoints()), values)
	}
	delete(extensions, dracoExtension)
	set(p, "extensions", extensions)
	set(p, "attributes", attributes)
	set(p, "mode", 4)
	return nil
}

// add gives an accessor a slice of numbers, and returns its index.
func (d *decompression) add(accessor object, count int, numbers any) int {
	d.decoded = append(d.decoded, make([]byte, -len(d.decoded)&3)...)
	view, start := object{}, len(d.decoded)
	d.decoded, _ = binary.Append(d.decoded, binary.LittleEndian, numbers) // they are of a fixed size
	set(view, "buffer", len(d.buffers))
	set(view, "byteOffset", start)
	set(view, "byteLength", len(d.decoded)-start)
	delete(accessor, "byteOffset")
	set(accessor, "bufferView", len(d.views))
	set(accessor, "count", count)
	d.views, d.accessors = append(d.views, view), append(d.accessors, accessor)
	return len(d.accessors) - 1
}

// view returns at least one byte.
func (d *decompression) view(index int) (data []byte, err error) {
	if index < 0 || index >= len(d.views) {
		return nil, errors.New("its buffer view is not there")
	}
	buffer := get[int](d.views[index], "buffer")
	if d.loaded[buffer] == nil && buffer >= 0 && buffer < len(d.buffers) {
		if d.loaded[buffer], err = d.load(get[string](d.buffers[buffer], "uri")); err != nil {
			return nil, err
		}
	}
	if data, err = bytesOf(d.views[index], d.loaded[buffer]); err == nil && len(data) == 0 {
		err = errors.New("its buffer view is empty")
	}
	return data, err
}

func (d *decompression) load(uri string) ([]byte, error) {
	if uri == "" {
		return d.chunk, nil
	}
	if _, payload, embedded := strings.Cut(uri, ";base64,"); embedded {
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
	}
	if name, err := url.PathUnescape(uri); err == nil {
		uri = name
	}
	return fs.ReadFile(os.DirFS(d.folder), path.Clean(strings.ReplaceAll(uri, `\`, "/")))
}
