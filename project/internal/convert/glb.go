package convert

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plinth/internal/textfile"
)

// object is JSON of which only some members are looked at, and the rest is kept as it is.
type object map[string]jsontext.Value

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.Deterministic(true))

// get returns the zero value for a member that is absent or of another type. Reading the result reports that.
func get[T any](o object, name string) (value T) {
	_ = json.Unmarshal(o[name], &value, lenient)
	return value
}

func set[T any](o object, name string, value T) {
	o[name], _ = json.Marshal(value, lenient) // it is made of what was read as JSON
}

// glb is a glTF file, with or without a binary chunk.
type glb struct {
	root  object
	chunk []byte
}

func readGLB(file string) (*glb, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	g := new(glb)
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return g, json.Unmarshal(textfile.UTF8(data), &g.root, lenient)
	}
	var chunks [][]byte
	for rest := data[min(12, len(data)):]; len(rest) >= 8; {
		size := int64(binary.LittleEndian.Uint32(rest))
		if size > int64(len(rest)-8) {
			return nil, errors.New("the file is cut short")
		}
		chunks, rest = append(chunks, rest[8:8+size]), rest[8+size:]
	}
	chunks = append(chunks, nil, nil)
	g.chunk = chunks[1]
	return g, json.Unmarshal(bytes.TrimRight(chunks[0], "\x00"), &g.root, lenient)
}

func (g *glb) write(file string) error {
	text, err := json.Marshal(g.root, lenient)
	if err != nil {
		return err
	}
	chunk := func(kind string, data []byte, fill byte) []byte {
		padding := bytes.Repeat([]byte{fill}, -len(data)&3)
		return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(data)+len(padding))), []byte(kind), data, padding)
	}
	body := chunk("JSON", text, ' ')
	if len(g.chunk) > 0 {
		body = append(body, chunk("BIN\x00", g.chunk, 0)...)
	}
	return os.WriteFile(file, append(binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(12+len(body))), body...), 0o666)
}

// rewrite changes a GLB in place.
func rewrite(file string, change func(*glb) error) error {
	g, err := readGLB(file)
	if err == nil {
		err = change(g)
	}
	if err != nil {
		return err
	}
	return g.write(file)
}

// bytesOf returns those of a buffer view.
func bytesOf(view object, buffer []byte) ([]byte, error) {
	offset, length := get[int64](view, "byteOffset"), get[int64](view, "byteLength")
	if offset < 0 || length < 0 || length > int64(len(buffer))-offset {
		return nil, errors.New("a buffer view lies outside its buffer")
	}
	return buffer[offset : offset+length], nil
}
