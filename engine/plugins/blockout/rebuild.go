package blockout

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/brep"
)

// keyMaker names new vertices and faces after the edit that makes them. So two branches that make one edit agree, and others do not collide.
type keyMaker struct {
	edit  string // if empty, the keys are a, b, c and so on
	count int
	taken func(string) bool
}

func (k *keyMaker) next() string {
	for {
		key := letters(k.count)
		if k.edit != "" {
			h := fnv.New64a()
			_, _ = fmt.Fprint(h, k.count, k.edit) // a hash takes all
			key = strconv.FormatUint(1<<26+h.Sum64()%(1<<30), 36)
		}
		k.count++
		if !k.taken(key) {
			return key
		}
	}
}

// letters counts from a to z, and then from aa.
func letters(n int) string {
	if n < 26 {
		return string(rune('a' + n))
	}
	return letters(n/26-1) + letters(n%26)
}

// Rebuilt returns the Solid with another body. A vertex that stays where it is keeps its key, and so does the first face of each side.
// Edit tells this edit from others, and is empty for a new Solid.
func (s *Solid) Rebuilt(b Body, scale geom.Vec3, edit string) (*Solid, error) {
	if len(b.Vertices) > MaxVertices {
		return nil, fmt.Errorf("it would have %d vertices, and a Solid may have %d", len(b.Vertices), MaxVertices)
	}
	next := &Solid{Color: s.Color, Vertices: map[string]geom.Vec3{}, Faces: map[string]string{}}
	keys := next.takeVertices(s, b.Mapped(scaling(inverse(scale))).Vertices, edit)
	maker := keyMaker{edit: cmp.Or(edit, "face"), taken: func(key string) bool { return s.Faces[key] != "" || next.Faces[key] != "" }}
	for i := range b.Faces {
		f := &b.Faces[i]
		side, normal := b.Sides[f.Tag], b.Normal(f)
		key := side.Name
		if edit == "" {
			key = cmp.Or(key, facing(normal))
		}
		for n, stem := 2, key; edit == "" && next.Faces[key] != ""; n++ {
			key = stem + strconv.Itoa(n)
		}
		if key == "" || next.Faces[key] != "" {
			key = maker.next()
		}
		next.Faces[key] = spell(f.Loops, keys)
		if side.Frame != nil {
			side.Surface = side.Aligned(Upright(normal), side.Mapping(normal), b.Middle(f))
		}
		next.Dress(key, side.Surface)
	}
	return next, nil
}

// takeVertices returns their keys.
func (s *Solid) takeVertices(old *Solid, places []geom.Vec3, edit string) []string {
	coarse := func(at geom.Vec3) geom.Vec3 {
		const step, aside = 1e-5, 0.31415e-5 // off the round numbers, which noise would send either way
		return geom.Vec3{math.Floor((at[0] + aside) / step), math.Floor((at[1] + aside) / step), math.Floor((at[2] + aside) / step)}
	}
	known, keys := map[geom.Vec3]string{}, make([]string, len(places))
	for key, at := range old.Vertices {
		known[coarse(at)] = min(cmp.Or(known[coarse(at)], key), key)
	}
	maker := keyMaker{edit: edit, taken: func(key string) bool {
		_, had := old.Vertices[key]
		_, has := s.Vertices[key]
		return had || has
	}}
	for i, at := range places {
		keys[i] = known[coarse(at)]
		delete(known, coarse(at))
		if keys[i] != "" {
			s.Vertices[keys[i]] = old.Vertices[keys[i]]
		} else {
			keys[i] = maker.next()
			s.Vertices[keys[i]] = geom.RoundVec(at)
		}
	}
	return keys
}

// spell begins each loop at its least key, so that a face which has not changed reads as before.
func spell(loops [][]int, keys []string) string {
	texts := make([]string, len(loops))
	for i, loop := range loops {
		words := make([]string, len(loop))
		for j, v := range loop {
			words[j] = keys[v]
		}
		first := slices.Index(words, slices.Min(words))
		texts[i] = strings.Join(slices.Concat(words[first:], words[:first]), " ")
	}
	slices.Sort(texts[1:])
	return strings.Join(texts, " / ")
}

// facing names a face by the axis that it is nearest to.
func facing(normal geom.Vec3) string {
	axis := 1
	for i, x := range normal {
		if math.Abs(x) > math.Abs(normal[axis])+1e-9 {
			axis = i
		}
	}
	if normal[axis] > 0 {
		return boxFaces[2*axis+1]
	}
	return boxFaces[2*axis]
}

// NewSolid returns the Solid of a body.
func NewSolid(b Body) (*Solid, error) {
	return (&Solid{Color: gridColor}).Rebuilt(b, geom.Vec3{1, 1, 1}, "")
}

// solidOf returns the Solid that looks like what an entity shows. Its keys and their order do not depend on the scale.
func solidOf(source bodied, e *scene.Entity, scale geom.Vec3) *Solid {
	plain, _ := source.body(e, geom.Vec3{1, 1, 1}) // what is wrong with it has been among the problems
	scaled, _ := source.body(e, scale)
	sides := slices.Clone(plain.Sides)
	for i, f := range plain.Faces {
		sides[f.Tag] = scaled.Sides[scaled.Faces[i].Tag]
	}
	merged := brep.Combine(brep.Step{Operation: brep.Add, Polyhedron: plain.Polyhedron})
	s, err := (&Solid{Color: gridColor}).Rebuilt(Body{merged.Mapped(scaling(scale)), sides}, scale, "")
	if err != nil {
		return nil
	}
	if own := source.material(); own.Texture != nil {
		s.Color = own.Color
	}
	if e == nil || e.Component(component.MaterialType) == nil {
		for face, surface := range s.Surfaces {
			if surface.Material == "" { // the grid repeats
				surface.Offset = geom.Vec2{geom.Round(math.Mod(surface.Offset[0], 1)), geom.Round(math.Mod(surface.Offset[1], 1))}
				s.Dress(face, surface)
			}
		}
	}
	return s
}

// MakeSolid puts a Solid in place of whatever gives the copy of a record its body, and returns it. The caller must not change that.
func MakeSolid(e *scene.Entity, scale geom.Vec3) (*Solid, error) {
	source, from := sourceOf(e)
	if s, is := source.(*Solid); is {
		return s, nil
	} else if source == nil {
		return nil, fmt.Errorf("%s is no shape, primitive or solid", e.Name)
	}
	s := solidOf(source, e, scale)
	if s == nil {
		return nil, fmt.Errorf("%s has more than the %d vertices that a Solid may have", e.Name, MaxVertices)
	}
	e.Remove(from.Type)
	e.Set(SolidType, s)
	return s, nil
}

var standIns lastResult[bodied, *Solid]

// StandIn makes it [scene.Convertible], from a Shape or a primitive. A Room or a Sweep would lose what it follows.
func (*Solid) StandIn(e *scene.Entity) schema.Data {
	switch source, _ := sourceOf(e); source.(type) {
	case *Shape, *primitive:
		if s := standIns.of(source, func() *Solid { return solidOf(source, nil, geom.Vec3{1, 1, 1}) }); s != nil {
			return s
		}
	}
	return nil
}

// Convert puts that in their place.
func (*Solid) Convert(c scene.Context) error {
	scale, _ := Metric(new(c.Scene.Matrix(c.Scene.Slot(c.Entity.ID))))
	_, err := MakeSolid(c.Entity, scale)
	return err
}
