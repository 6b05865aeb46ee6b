package content

import (
	"bytes"
	"encoding/binary"
	"io"
	"io/fs"
	"path"
	"path/filepath"
)

// ModelFiles reads a model to find the other files that it uses. It returns where each is, by its path as in
// [Links]. Whole is false if the model is damaged or lacks something, so that there may be more.
func (c *Catalog) ModelFiles(model string) (places map[string]string, whole bool) {
	if selfContained(c.fsys, model) {
		return nil, true
	}
	self := func() *Catalog { return c }
	files := withMovedMetas{c.fsys, self}
	l := newLinked(files, files, model, self)
	file, err := ReadModel(l, model)
	if err != nil {
		return nil, false
	}
	places = map[string]string{}
	for _, name := range file.Files {
		if from, err := filepath.Rel(path.Dir(model), name); err == nil {
			places[filepath.ToSlash(from)] = l.place(name)
		}
	}
	return places, len(file.Warnings) == 0
}

// selfContained spares reading a GLB or an OBJ whose text names no file.
func selfContained(fsys fs.FS, name string) bool {
	if isOBJ(name) {
		text, err := ReadText(fsys, name)
		return err == nil && bytes.IndexByte(text, 0) < 0 && !bytes.Contains(bytes.ToLower(text), []byte("mtl")) // with a zero it may be UTF-16
	}
	f, _, err := sceneFormat.open(fsys, name)
	if err != nil {
		return false
	}
	defer f.Close() //nolint:errcheck // only read
	var header [20]byte
	if _, err := io.ReadFull(f, header[:]); err != nil || string(header[:4]) != "glTF" {
		return false
	}
	size := int64(binary.LittleEndian.Uint32(header[12:]))
	text, err := io.ReadAll(io.LimitReader(f, size))
	return err == nil && int64(len(text)) == size && !bytes.Contains(text, []byte(`"uri"`))
}
