package content

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
	"plinth/internal/textfile"
)

var shaderFormat = format{maxBytes: 1 << 20}

// ShaderStages returns the names of the vertex and the geometry stage that may lie beside NAME.frag.
func ShaderStages(name string) [2]string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return [2]string{stem + ".vert", stem + ".geom"}
}

// ReadShader reads NAME.frag, and its other stages if they are there, as UTF-8 with plain line endings. Each may hold 1 MiB.
func ReadShader(fsys fs.FS, name string) (*asset.Shader, error) {
	s, stages := new(asset.Shader), ShaderStages(name)
	for i, into := range []*asset.Source{&s.Fragment, &s.Vertex, &s.Geometry} {
		file := [...]string{name, stages[0], stages[1]}[i]
		data, err := shaderFormat.load(fsys, file)
		if errors.Is(err, fs.ErrNotExist) && i > 0 {
			continue
		} else if err != nil {
			return nil, err
		}
		if source.IsLFS(data) {
			return nil, fmt.Errorf("%s: %w", file, source.ErrLFS)
		}
		*into = asset.Source{Path: file, Text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(textfile.UTF8(data)))}
	}
	return s, nil
}
