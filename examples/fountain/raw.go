package fountain

import (
	"fmt"
	"io/fs"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/schema"
)

func init() { content.RegisterModelImporter(readRaw, ".raw") }

// readRaw reads raw triangles: a line of nine numbers for each.
func readRaw(fsys fs.FS, name string) (model *asset.Model, files, warnings []string, err error) {
	text, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, nil, nil, err
	}
	var b mesh.Builder
	for i, line := range strings.Split(string(text), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		n, err := schema.ParseNumbers(line, 9)
		if err != nil {
			return nil, nil, nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		b.Triangle(mesh.Vertex{Position: geom.Vec3(n[:3])}, mesh.Vertex{Position: geom.Vec3(n[3:6])}, mesh.Vertex{Position: geom.Vec3(n[6:])})
	}
	triangles := b.Mesh()
	if triangles == nil || triangles.TriangleCount() == 0 {
		return nil, nil, nil, fmt.Errorf("%s has no triangles", name)
	}
	model = &asset.Model{
		Shapes: []asset.Shape{{Key: "mesh", Surfaces: []asset.Surface{{Mesh: triangles, Material: asset.Plain(geom.RGB(0x7fc8ff))}}}},
		Scenes: []asset.Scene{{Key: "scene", Roots: []int{0}}},
	}
	model.Nodes = []asset.Node{{Name: asset.Stem(name), Matrix: geom.Identity(), Shape: &model.Shapes[0]}}
	return model, nil, nil, nil
}
