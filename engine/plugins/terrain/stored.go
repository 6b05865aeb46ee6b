package terrain

import (
	"fmt"
	"strconv"
	"strings"
)

// side is the quads along a chunk. A stored chunk holds that many vertices a side, so that none is in two.
const side = 32

// maxOffset is in millimetres.
const maxOffset = 100_000_000

// place names a chunk of a terrain at some resolution.
type place struct{ resolution, x, z int }

// placeOf returns the stored chunk that holds a vertex, and its index there.
func placeOf(resolution, i, j int) (place, int) {
	return place{resolution, i / side, j / side}, j%side*side + i%side
}

// String is its key in [Terrain.Sculpt].
func (p place) String() string {
	return strconv.Itoa(p.resolution) + ":" + strconv.Itoa(p.x) + "," + strconv.Itoa(p.z)
}

func parsePlace(key string) (p place, err error) {
	_, err = fmt.Sscanf(key, "%d:%d,%d", &p.resolution, &p.x, &p.z)
	switch {
	case err != nil || p.String() != key:
		return p, fmt.Errorf("its name is not RESOLUTION:X,Z, such as %s", place{128, 0, 3})
	case p.resolution < 1 || p.resolution > maxResolution:
		return p, fmt.Errorf("its resolution is not from 1 to %d", maxResolution)
	case min(p.x, p.z) < 0 || max(p.x, p.z) > p.resolution/side:
		return p, fmt.Errorf("it lies outside the terrain, whose chunks are numbered from 0 to %d", p.resolution/side)
	}
	return p, nil
}

// offsets are what has been added to the heights of a chunk's vertices, in millimetres, row by row.
type offsets [side * side]int32

// String parts the numbers by spaces, and writes a run of equal ones as VALUE*COUNT.
func (o *offsets) String() string {
	text := make([]byte, 0, 6*len(o))
	for i, end := 0, 0; i < len(o); i = end {
		for end < len(o) && o[end] == o[i] {
			end++
		}
		text = strconv.AppendInt(append(text, ' '), int64(o[i]), 10)
		if end-i > 1 {
			text = strconv.AppendInt(append(text, '*'), int64(end-i), 10)
		}
	}
	return string(text[1:])
}

func parseOffsets(text string) (*offsets, error) {
	o, n := new(offsets), 0
	for word := range strings.FieldsSeq(text) {
		number, times, isRun := strings.Cut(word, "*")
		value, err := strconv.Atoi(number)
		count := 1
		if isRun && err == nil {
			count, err = strconv.Atoi(times)
		}
		switch {
		case err != nil || count < 1 || value < -maxOffset || value > maxOffset:
			return nil, fmt.Errorf("%.20q is not a height in millimetres", word)
		case count > len(o)-n:
			return nil, fmt.Errorf("it has more than %d heights", len(o))
		}
		for ; count > 0; count, n = count-1, n+1 {
			o[n] = int32(value)
		}
	}
	if n < len(o) {
		return nil, fmt.Errorf("it has %d heights of %d", n, len(o))
	}
	return o, nil
}
