package brep

import (
	"slices"

	"plinth/engine/geom"
)

// A cell complex is convex cells that share their facets, edges and vertices. Splitting one splits those for its neighbours too.
// So the facets between any cells and all the others form a closed surface, however the arithmetic has rounded.
type cellComplex struct {
	vertices []cellVertex
	edges    []cellEdge
	facets   []facet
	splits   int
}

type cellVertex struct {
	at     geom.Vec3
	split  int     // that last measured it
	height float64 // over that one's plane; 0 if it lies on it
}

// directed is twice the index of an edge or a facet, and one more if it is reversed.
type directed int32

func (d directed) reversed() bool { return d&1 != 0 }

type cellEdge struct {
	ends   [2]int
	halves directed // the first, which the second follows; 0 until it is split
	count  int      // while a cap is made
}

type facet struct {
	edges []directed // in order round it
	parts []directed // nil until it is split
	plane *node      // that made it; nil on the outside
}

// cell is its facets, each facing out.
type cell []directed

// newComplex returns one cell.
func newComplex(b geom.Box) (c *cellComplex, whole cell) {
	c = new(cellComplex)
	box, known := Box(b, 0), map[[2]int]directed{}
	for _, at := range box.Vertices {
		c.vertices = append(c.vertices, cellVertex{at: at})
	}
	for _, f := range box.Faces {
		var edges []directed
		for from, to := range f.Edges {
			e, ok := known[[2]int{from, to}]
			if !ok {
				e = c.addEdge(from, to)
				known[[2]int{to, from}] = e ^ 1
			}
			edges = append(edges, e)
		}
		whole = append(whole, c.addFacet(edges, nil))
	}
	return c, whole
}

func (c *cellComplex) addEdge(from, to int) directed {
	c.edges = append(c.edges, cellEdge{ends: [2]int{from, to}})
	return directed(2*len(c.edges) - 2)
}

func (c *cellComplex) addFacet(edges []directed, plane *node) directed {
	c.facets = append(c.facets, facet{edges: edges, plane: plane})
	return directed(2*len(c.facets) - 2)
}

func (c *cellComplex) start(e directed) int { return c.edges[e/2].ends[e&1] }

func (c *cellComplex) height(e directed) float64 { return c.vertices[c.start(e)].height }

// sides returns a facet's edges, as far as they have been split.
func (c *cellComplex) sides(f directed) []directed {
	edges := c.facets[f/2].edges
	for i := 0; i < len(edges); {
		switch first := c.edges[edges[i]/2].halves; {
		case first == 0:
			i++
		case edges[i].reversed():
			edges = slices.Replace(edges, i, i+1, first+3, first+1)
		default:
			edges = slices.Replace(edges, i, i+1, first, first+2)
		}
	}
	c.facets[f/2].edges = edges
	return edges
}

// current replaces the facets that have been split by their parts.
func (c *cellComplex) current(of *cell) cell {
	list := *of
	for i := 0; i < len(list); {
		whole := list[i]
		parts := c.facets[whole/2].parts
		if parts == nil {
			i++
			continue
		}
		list[i] = parts[0] ^ whole&1
		for _, part := range parts[1:] {
			list = append(list, part^whole&1)
		}
	}
	*of = list
	return list
}

// middle returns a point inside a cell.
func (c *cellComplex) middle(of cell) (sum geom.Vec3) {
	n := 0.0
	for _, f := range of {
		for _, e := range c.facets[f/2].edges {
			sum, n = sum.Add(c.vertices[c.start(e)].at), n+1
		}
	}
	return sum.Mul(1 / n)
}

// split parts a cell by a node's plane. If it lies on one side, the other is nil.
func (c *cellComplex) split(whole cell, by *node) (back, front cell) {
	c.splits++
	var below, above bool
	for _, f := range c.current(&whole) {
		for _, e := range c.sides(f) {
			if v := &c.vertices[c.start(e)]; v.split != c.splits {
				v.split, v.height = c.splits, heightOver(&by.plane, v.at)
				below, above = below || v.height < 0, above || v.height > 0
			}
		}
	}
	if !above {
		return whole, nil
	} else if !below {
		return nil, whole
	}
	back, front = make(cell, 0, len(whole)+1), make(cell, 0, 8)
	for _, f := range whole {
		below, above = false, false
		for _, e := range c.sides(f) {
			below, above = below || c.height(e) < 0, above || c.height(e) > 0
		}
		switch {
		case !above:
			back = append(back, f)
		case !below:
			front = append(front, f)
		default:
			parts := c.splitFacet(f)
			front = append(front, parts[0]^f&1)
			for _, part := range parts[1:] {
				back = append(back, part^f&1)
			}
		}
	}
	for _, loop := range c.rim(front) {
		lid := c.addFacet(loop, by)
		back, front = append(back, lid), append(front, lid^1)
	}
	return back, front
}

func heightOver(plane *geom.Plane, at geom.Vec3) float64 {
	if h := plane.Side(at); h > Tolerance || h < -Tolerance {
		return h
	}
	return 0
}

// splitFacet cuts off each run of vertices below the plane. The first part is what is left above.
func (c *cellComplex) splitFacet(f directed) []directed {
	for _, e := range c.sides(f) {
		if ends := c.edges[e/2].ends; c.height(e)*c.height(e^1) < 0 {
			a, b := c.vertices[ends[0]], c.vertices[ends[1]]
			c.vertices = append(c.vertices, cellVertex{a.at.Add(b.at.Sub(a.at).Mul(a.height / (a.height - b.height))), c.splits, 0})
			first := c.addEdge(ends[0], len(c.vertices)-1)
			c.addEdge(len(c.vertices)-1, ends[1])
			c.edges[e/2].halves = first
		}
	}
	edges, plane := c.sides(f), c.facets[f/2].plane
	first := slices.IndexFunc(edges, func(e directed) bool { return c.height(e) > 0 })
	parts, upper := []directed{0}, make([]directed, 0, len(edges))
	var lower []directed
	for i := range edges {
		switch e := edges[(first+i)%len(edges)]; {
		case c.height(e^1) < 0:
			lower = append(lower, e)
		case lower != nil:
			chord := c.addEdge(c.start(lower[0]), c.start(e^1))
			upper, parts, lower = append(upper, chord), append(parts, c.addFacet(append(lower, e, chord^1), plane)), nil
		default:
			upper = append(upper, e)
		}
	}
	parts[0] = c.addFacet(upper, plane)
	c.facets[f/2] = facet{parts: parts, edges: edges}
	return parts
}

// rim returns the loops round the opening in some facets.
func (c *cellComplex) rim(open cell) (loops [][]directed) {
	var flat, left []directed
	for _, f := range open {
		for _, e := range c.sides(f) {
			if c.height(e) == 0 && c.height(e^1) == 0 {
				flat = append(flat, e&^1)
				c.edges[e/2].count += 1 - 2*int((e^f)&1)
			}
		}
	}
	for _, e := range flat {
		for count := &c.edges[e/2].count; *count != 0; {
			if *count > 0 {
				left, *count = append(left, e), *count-1
			} else {
				left, *count = append(left, e^1), *count+1
			}
		}
	}
	for first, i := 0, 0; i < len(left); i++ {
		end := c.start(left[i] ^ 1)
		if end == c.start(left[first]) {
			loops, first = append(loops, left[first:i+1:i+1]), i+1
			continue
		}
		next := i + 1 + slices.IndexFunc(left[i+1:], func(e directed) bool { return c.start(e) == end })
		left[i+1], left[next] = left[next], left[i+1]
	}
	return loops
}
