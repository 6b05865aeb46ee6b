package convert

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"regexp"
	"strconv"
)

// fbxHeader is what the choice of a converter goes by, and what assimp leaves out.
type fbxHeader struct {
	binary bool
	// geometric says that a node offsets its own mesh alone, as 3ds Max does for a pivot. Blender misplaces that.
	geometric bool
	matrix    [16]float64 // by columns: from the file's axes and units to +Y up and metres
}

func readFBXHeader(data []byte) (*fbxHeader, error) {
	h := &fbxHeader{binary: bytes.HasPrefix(data, []byte("Kaydara FBX Binary"))}
	if !h.binary && !bytes.Contains(data[:min(len(data), 4096)], []byte("FBX")) {
		return nil, errors.New("it is no FBX file, or is damaged; export it again")
	}
	for _, name := range []string{"GeometricTranslation", "GeometricRotation", "GeometricScaling"} {
		h.geometric = h.geometric || bytes.Count(data, []byte(name)) > 1 // one is among the defaults
	}
	metres := h.setting(data, "UnitScaleFactor", 1) / 100
	if !(metres > 0 && metres < math.MaxFloat32) {
		return nil, errors.New("its unit is no length; export it again")
	}
	h.matrix[15] = 1
	for row, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
		axis := h.setting(data, name, float64(row))
		if axis != 0 && axis != 1 && axis != 2 {
			return nil, errors.New("its " + name + " is no axis; export it again")
		}
		h.matrix[4*int(axis)+row] = math.Copysign(metres, h.setting(data, name+"Sign", 1))
	}
	return h, nil
}

// setting reads a number of the global settings, which come before any other property of that name.
func (h *fbxHeader) setting(data []byte, name string, absent float64) float64 {
	if !h.binary {
		match := regexp.MustCompile(`"` + name + `",.*,\s*([-+.\deE]+)`).FindSubmatch(data[:min(len(data), 1<<20)])
		if match == nil {
			return absent
		}
		x, _ := strconv.ParseFloat(string(match[1]), 64) // zero is refused where it matters
		return x
	}
	_, rest, _ := bytes.Cut(data, append(binary.LittleEndian.AppendUint32([]byte("S"), uint32(len(name))), name...))
	for len(rest) >= 9 { // the names of its type and its flags come first
		switch n := binary.LittleEndian.Uint32(rest[1:]); rest[0] {
		case 'S':
			rest = rest[min(5+int64(n), int64(len(rest))):]
		case 'I':
			return float64(int32(n))
		case 'D':
			return math.Float64frombits(binary.LittleEndian.Uint64(rest[1:]))
		default:
			return absent
		}
	}
	return absent
}
