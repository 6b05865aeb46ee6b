package content

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"plinth/engine/asset"
)

// ReadShader reads NAME.frag, and NAME.vert and NAME.geom if they are there.
func ReadShader(fsys fs.FS, name string) (*asset.Shader, error) {
	s, stem := new(asset.Shader), strings.TrimSuffix(name, path.Ext(name))
	for file, into := range map[string]*asset.Source{name: &s.Fragment, stem + ".vert": &s.Vertex, stem + ".geom": &s.Geometry} {
		data, err := fs.ReadFile(fsys, file)
		if errors.Is(err, fs.ErrNotExist) && file != name {
			continue
		} else if err != nil {
			return nil, err
		}
		*into = asset.Source{Path: file, Text: string(data)}
	}
	return s, nil
}
