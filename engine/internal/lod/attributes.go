package lod

// How much a difference in each attribute shows, where 1 is as much as an outline.
const (
	normalContrast = 0.5
	colorContrast  = 4
	uvContrast     = 16  // across a seam
	slideContrast  = 128 // within a triangle; less than that is within one colour of a palette
)

// contrast is from 0 to 1, for two vertices in one place.
func (s *simplifier) contrast(a, b uint32) float32 {
	if a == b {
		return 0
	}
	m, vertices, shares := s.from, [4]uint32{a, b, a, a}, [4]float32{1, -1}
	var c float32
	if m.Normals != nil {
		c = normalContrast * mix3(m.Normals, vertices, shares)
	}
	if m.Colors != nil {
		c = most(c, colorContrast*mix4(m.Colors, vertices, shares))
	}
	for _, uvs := range m.UVs {
		if uvs != nil {
			c = most(c, uvContrast*mix2(uvs, vertices, shares))
		}
	}
	return min(c, 1)
}

// attributeError is how far what is painted on the fan, or moves it, is shifted as the centre moves along an edge. Call mapVertices first.
func (s *simplifier) attributeError(move *fanEdge) (worst float32) {
	m, length := s.from, move.along.length()
	for i := range s.fan.triangles {
		t := &s.fan.triangles[i]
		area := t.normal.dot(t.normal)
		if t.points[0] == move.point || t.points[1] == move.point || area < 1e-36 {
			continue
		}
		// What the triangle would have if it went on to there, less what it gets; but no more than that comes to at the centre.
		ofA, ofB := move.along.cross(t.b).dot(t.normal)/area, t.a.cross(move.along).dot(t.normal)/area
		scale := 1 / most(abs(1-ofA-ofB), 1)
		vertices, shares := [4]uint32{t.vertices[0], t.vertices[1], t.vertices[2], t.mapped}, [4]float32{(1 - ofA - ofB) * scale, ofA * scale, ofB * scale, -scale}
		var part float32 // of the length
		if m.Normals != nil {
			part = normalContrast * mix3(m.Normals, vertices, shares)
		}
		if m.Colors != nil {
			part = most(part, colorContrast*mix4(m.Colors, vertices, shares))
		}
		for _, uvs := range m.UVs {
			if uvs == nil {
				continue
			}
			off := mix2(uvs, vertices, shares)
			steepness := most(mix2(uvs, vertices, [4]float32{1, -1})/t.a.length(), mix2(uvs, vertices, [4]float32{1, 0, -1})/t.b.length())
			part = most(part, min(off/(steepness*length+1e-20), 1)*min(off*slideContrast, 1))
		}
		vertices[3] = s.points[move.point].vertex
		for _, morph := range m.Morphs {
			if morph.Positions != nil {
				worst = most(worst, s.unit*mix3(morph.Positions, vertices, shares))
			}
		}
		worst = most(worst, length*min(part, 1))
	}
	if m.Weights != nil {
		worst = most(worst, length*s.jointShift(s.fan.center.vertex, s.points[move.point].vertex)/2)
	}
	return worst
}

// jointShift is the part of a vertex's weight that another gives to other joints.
func (s *simplifier) jointShift(a, b uint32) (shift float32) {
	for i, weight := range s.from.Weights[a] {
		for j, other := range s.from.Weights[b] {
			if s.from.Joints[a][i] == s.from.Joints[b][j] {
				weight -= other
			}
		}
		shift += most(weight, 0)
	}
	return shift
}

// mix2 returns the length of a weighted sum of four vertices' values, as mix3 and mix4 do.
func mix2(values [][2]float32, vertices [4]uint32, shares [4]float32) float32 {
	var x, y float32
	for i, vertex := range vertices {
		v := &values[vertex]
		x, y = x+shares[i]*v[0], y+shares[i]*v[1]
	}
	return sqrt(x*x + y*y)
}

func mix3(values [][3]float32, vertices [4]uint32, shares [4]float32) float32 {
	var sum vec
	for i, vertex := range vertices {
		v := &values[vertex]
		sum = vec{sum.x + shares[i]*v[0], sum.y + shares[i]*v[1], sum.z + shares[i]*v[2]}
	}
	return sum.length()
}

func mix4(values [][4]float32, vertices [4]uint32, shares [4]float32) float32 {
	var squared float32
	for axis := range 4 {
		var sum float32
		for i, vertex := range vertices {
			sum += shares[i] * values[vertex][axis]
		}
		squared += sum * sum
	}
	return sqrt(squared)
}
