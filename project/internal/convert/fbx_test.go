package convert

import (
	"math"
	"testing"
)

const inchesZUp = `; FBX 7.4.0 project file
P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1
P: "UnitScaleFactor", "double", "Number", "",2.54
`

func TestAnFBXsAxesAndUnitBecomeAMatrix(t *testing.T) {
	h, err := readFBXHeader([]byte(inchesZUp))
	if want := [16]float64{0: 0.0254, 6: -0.0254, 9: 0.0254, 15: 1}; err != nil || h.matrix != want {
		t.Errorf("got %+v, %v", h, err)
	}
}

func FuzzFBXHeader(f *testing.F) {
	binary := "Kaydara FBX Binary  \x00S\x06\x00\x00\x00UpAxisS\x03\x00\x00\x00intI\x02\x00\x00\x00S\x0f\x00\x00\x00UnitScaleFactorD\x00\x00\x00\x00\x00\x00\xf0\x3f"
	for _, whole := range []string{inchesZUp, binary} {
		for n := range whole {
			f.Add([]byte(whole[:n]))
			f.Add([]byte(whole[:n] + "\xff" + whole[n+1:]))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := readFBXHeader(data)
		for i := 0; err == nil && i < 16; i++ {
			if !(math.Abs(h.matrix[i]) < math.MaxFloat32) {
				t.Fatalf("the matrix is %v", h.matrix)
			}
		}
	})
}
