package skylight

import (
	"math"
	"testing"

	"plinth/engine/geom"
)

func lightToward(l *Level, d geom.Vec3) float64 {
	face, u, v := CubePoint(d)
	return float64(l.Faces[face][4*(int(v*float64(l.Side))*l.Side+int(u*float64(l.Side)))])
}

func TestAMattSurfaceGetsTheSkyThatItFaces(t *testing.T) {
	upperHalf := Sample(1, func(d geom.Vec3) geom.Vec3 { return geom.Vec3{max(math.Copysign(1, d[1]), 0)} }).Blur()
	matt := &upperHalf[2]
	for face := range 6 {
		d := CubeDirection(face, 0.5625, 0.3125) // the middle of a texel
		if got, want := lightToward(matt, d), (1+d[1])/2; math.Abs(got-want) > 0.01 {
			t.Errorf("toward %v it is %g, want %g", d, got, want)
		}
	}
	if got := lightToward(&upperHalf[0], geom.Vec3{1, 0.5, 0}); got < 0.99 {
		t.Errorf("a smooth one mirrors %g", got)
	}
}

func TestASunOfOnePixelKeepsItsLight(t *testing.T) {
	const width, height, radiance = 2048, 1024, 1e6
	levels := FromPanorama(width, height, func(x, y int) geom.Vec3 {
		if x == width/2 && y == height/2 {
			return geom.Vec3{radiance}
		}
		return geom.Vec3{}
	}).Blur()
	want := radiance * (2 * math.Pi / width) * (math.Pi / height) / math.Pi
	if got, behind := lightToward(&levels[2], geom.Vec3{0.01, -0.01, -1}), lightToward(&levels[2], geom.Vec3{0, 0, 1}); math.Abs(got/want-1) > 0.05 || behind != 0 {
		t.Errorf("what faces it gets %g, want %g; what does not gets %g", got, want, behind)
	}
}
