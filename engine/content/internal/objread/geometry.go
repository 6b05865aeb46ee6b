package objread

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"plinth/engine/mesh"
)

// corner has a position, a UV and a normal, each counted from 1; 0 is none.
type corner [3]int32

// The members of a corner.
const (
	ofPosition = iota
	ofUV
	ofNormal
)

// polygon takes the next corners of its surface.
type polygon struct {
	count     int32
	smoothing int32 // 0 is flat
}

type object struct {
	name   string
	groups []*group // those that draw something
}

type group struct {
	name     string
	surfaces []*surface
}

type groupKey struct {
	object *object
	group  string
}

type surfaceKey struct {
	groupKey
	material string
	mode     mesh.Mode
}

// surface is all of one group that has one material and mode.
type surface struct {
	surfaceKey
	corners   []corner
	polygons  []polygon
	triangles []int32 // into corners, polygon by polygon
}

// geometry is what an OBJ file itself holds.
type geometry struct {
	positions [][3]float32
	colors    [][4]float32 // as written; shorter than positions where the last have none, and zero for others without
	uvs       [][2]float32
	normals   [][3]float32

	objects     []*object // those that draw something
	groups      map[groupKey]*group
	surfaces    map[surfaceKey]*surface
	cornerCount int
	highest     [3]struct{ index, line int } // of each member of a corner, since faces may come before their vertices

	surfaceKey // for the elements to come
	smoothing  int32
	smoothings map[string]int32
	last       *surface
	element    []corner
}

func newGeometry() geometry {
	g := geometry{groups: map[groupKey]*group{}, surfaces: map[surfaceKey]*surface{}, smoothings: map[string]int32{"": 0, "0": 0, "off": 0}}
	g.object = new(object)
	return g
}

// counts is by the members of a corner.
func (g *geometry) counts() [3]int { return [3]int{len(g.positions), len(g.uvs), len(g.normals)} }

func appendVertex[T [2]float32 | [3]float32](list *[]T, value T) error {
	*list = append(*list, value)
	if len(*list) > maxVertices {
		return tooMany(maxVertices, "vertices")
	}
	return nil
}

func (g *geometry) addPosition(s *statement) error {
	v, count := s.floats()
	if count < 3 {
		if word := s.word(); len(word) > 0 {
			return fmt.Errorf("a vertex has the coordinate %.40q; expected a finite number", word)
		}
		return fmt.Errorf("a vertex has %d of its 3 coordinates; export the model again", count)
	}
	if count >= 6 {
		for len(g.colors) < len(g.positions) {
			g.colors = append(g.colors, [4]float32{})
		}
		g.colors = append(g.colors, [4]float32{v[3], v[4], v[5], 1})
	}
	return appendVertex(&g.positions, [3]float32(v[:]))
}

func (g *geometry) smoothWith(name string) {
	name = strings.ToLower(name)
	if _, known := g.smoothings[name]; !known {
		g.smoothings[name] = int32(len(g.smoothings))
	}
	g.smoothing = g.smoothings[name]
}

func (r *reader) addElement(s *statement, mode mesh.Mode) error {
	r.element, r.mode = r.element[:0], mode
	for word := s.word(); len(word) > 0; word = s.word() {
		c, err := r.readCorner(word, s.line)
		if err != nil {
			return err
		}
		r.element = append(r.element, c)
		if mode == mesh.Triangles && len(r.element) > maxPolygon {
			return tooMany(maxPolygon, "corners to a face")
		} else if len(r.element) > maxCorners {
			return tooMany(maxCorners, "corners")
		}
	}
	count := len(r.element) - mode.Corners() + 1
	if count < 1 {
		r.Warn("faces and lines with too few corners are left out")
		return nil
	}
	to := r.surface()
	r.cornerCount += count * mode.Corners()
	switch {
	case r.cornerCount > maxCorners:
		return tooMany(maxCorners, "corners")
	case len(r.surfaces) > maxSurfaces:
		return tooMany(maxSurfaces, "pairs of a group and a material")
	case mode == mesh.Lines:
		for i := range count {
			to.corners = append(to.corners, r.element[i:i+2]...)
		}
		return nil
	case mode == mesh.Triangles:
		to.polygons = append(to.polygons, polygon{int32(len(r.element)), r.smoothing})
	}
	to.corners = append(to.corners, r.element...)
	return nil
}

// readCorner takes v, v/vt, v//vn and v/vt/vn. A negative index counts back from the last so far.
func (g *geometry) readCorner(word []byte, line int) (c corner, err error) {
	rest := word
	for i, count := range g.counts() {
		var digits []byte
		digits, rest, _ = bytes.Cut(rest, []byte("/"))
		if len(digits) == 0 && i != ofPosition {
			continue
		}
		index, err := strconv.ParseInt(string(digits), 10, 32)
		if err != nil {
			return c, fmt.Errorf("a corner is %.40q; expected indices such as 1, 1/2, 1//3 or 1/2/3", word)
		}
		if index < 0 {
			index = max(index+int64(count)+1, 0)
		}
		if index == 0 && i == ofPosition {
			return c, fmt.Errorf("vertex %s does not exist (indices begin at 1, and there are %d so far); export the model again", digits, count)
		}
		c[i] = int32(index)
		if int(index) > g.highest[i].index {
			g.highest[i].index, g.highest[i].line = int(index), line
		}
	}
	return c, nil
}

// surface returns the one for the elements to come.
func (g *geometry) surface() *surface {
	if g.last != nil && g.last.surfaceKey == g.surfaceKey {
		return g.last
	}
	g.last = g.surfaces[g.surfaceKey]
	if g.last == nil {
		g.last = &surface{surfaceKey: g.surfaceKey}
		g.surfaces[g.surfaceKey] = g.last
		owner := g.groups[g.groupKey]
		if owner == nil {
			owner = &group{name: g.group}
			g.groups[g.groupKey] = owner
			g.object.groups = append(g.object.groups, owner)
			if len(g.object.groups) == 1 {
				g.objects = append(g.objects, g.object)
			}
		}
		owner.surfaces = append(owner.surfaces, g.last)
	}
	return g.last
}

// checkIndices fails for a position that is not there, and drops such UVs and normals.
func (r *reader) checkIndices() (line int, err error) {
	for i, count := range r.counts() {
		highest := r.highest[i]
		if highest.index <= count {
			continue
		}
		problem := fmt.Sprintf("%s %d does not exist (the file has %d)", [3]string{"vertex", "texture coordinate", "normal"}[i], highest.index, count)
		if i == ofPosition {
			return highest.line, errors.New(problem + "; export the model again")
		}
		r.Warn("line %d: %s, so it is left out", highest.line, problem)
		for _, s := range r.surfaces {
			for j := range s.corners {
				if int(s.corners[j][i]) > count {
					s.corners[j][i] = 0
				}
			}
		}
	}
	return 0, nil
}
