// Package objread turns Wavefront OBJ files, with their MTL files and textures,
// into assets. It reads only through the fs.FS that it is given.
package objread

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/geom"
	"plinth/engine/internal/source"
	"plinth/engine/mesh"
)

// The limits of one model.
const (
	maxVertices  = 30_000_000 // of each kind
	maxCorners   = 30_000_000 // of triangles, lines and points
	maxPolygon   = 20_000     // corners
	maxSurfaces  = 100_000
	maxMaterials = 100_000
	maxLibraries = 1_000
)

// reader holds what has been read of one model.
type reader struct {
	*source.Reading
	geometry

	libraries    []string // as mtllib names them
	materials    map[string]*material
	folded       map[string]*material // by name in lower case
	lacksLibrary bool
	images       map[string]*asset.Texture // by file; nil for one that is damaged
	made         map[textureConversion]*asset.Image
	pixels       picture.Budget
}

// Model reads an OBJ file. It also returns the other files that the model
// uses, sorted, and warnings. Errors and warnings begin with name.
func Model(fsys fs.FS, name string) (model *asset.Model, files, warnings []string, err error) {
	data, err := source.Read(fsys, name)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	r := &reader{
		Reading: source.NewReading(fsys, name), geometry: newGeometry(),
		materials: map[string]*material{}, folded: map[string]*material{},
		images: map[string]*asset.Texture{}, made: map[textureConversion]*asset.Image{},
	}
	for s := range statements(data) {
		if err := r.take(s); err != nil {
			return nil, nil, nil, fmt.Errorf("%s:%d: %w", name, s.line, err)
		}
	}
	if line, err := r.checkIndices(); err != nil {
		return nil, nil, nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	if err := cmp.Or(r.checkContent(), r.triangulate(len(data))); err != nil {
		return nil, nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if end := data[len(data)-1]; end >= ' ' && r.unfinished() {
		r.WarnOfDamage(name, "the file ends within a line and looks cut short; export it again, or end it with a line break")
	}
	r.readLibraries()
	model = r.assemble()
	model.Damaged = r.Damaged
	return model, r.Files(), r.Warnings, nil
}

// take passes over statements that it does not know, as exporters add their own.
func (r *reader) take(s *statement) error {
	switch string(s.keyword) {
	case "v":
		return r.addPosition(s)
	case "vt":
		uv, _ := s.floats() // nothing but the look depends on these and the normals
		return appendVertex(&r.uvs, [2]float32{uv[0], 1 - uv[1]})
	case "vn":
		normal, _ := s.floats()
		return appendVertex(&r.normals, geom.Narrow(geom.Unit(geom.Wide([3]float32(normal[:])))))
	case "f", "fo":
		return r.addElement(s, mesh.Triangles)
	case "l":
		return r.addElement(s, mesh.Lines)
	case "p":
		return r.addElement(s, mesh.Points)
	case "o":
		r.object, r.group = &object{name: s.name()}, ""
	case "g":
		r.group = s.name()
	case "usemtl":
		r.material = s.name()
	case "s":
		r.smoothWith(s.name())
	case "mtllib":
		if name := s.name(); name != "" && !slices.Contains(r.libraries, name) {
			r.libraries = append(r.libraries, name)
			if len(r.libraries) > maxLibraries {
				return tooMany(maxLibraries, "MTL files")
			}
		}
	case "curv", "surf":
		r.Warn("free-form curves and surfaces are left out; export them as polygons")
	}
	return nil
}

// unfinished reports whether the last vertices are unused, or the last element lacks something.
func (g *geometry) unfinished() bool {
	if len(g.element) < g.mode.Corners() {
		return true
	}
	first, last := g.element[0], g.element[len(g.element)-1]
	for i, count := range g.counts() {
		if used := g.highest[i].index; used > 0 && used < count || first[i] != 0 && last[i] == 0 {
			return true
		}
	}
	return false
}

func (r *reader) checkContent() error {
	switch {
	case len(r.surfaces) > 0:
		return nil
	case len(r.positions) > 0:
		return errors.New("the file has vertices, but no faces, lines or points; export the model again as polygons")
	}
	return errors.New("the file has no vertices, so it is empty or no Wavefront OBJ; export the model again")
}

func tooMany(limit int, what string) error {
	return fmt.Errorf("the model passes the limit of %d %s; split it", limit, what)
}
