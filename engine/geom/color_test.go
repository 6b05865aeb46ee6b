package geom

import (
	"math"
	"testing"
)

func TestColoursReadInEveryFormAndPrintInOne(t *testing.T) {
	for text, want := range map[string]string{
		"#FF8000": "#ff8000", "#ff8000ff": "#ff8000", "#ff800040": "#ff800040", "#f80": "#ff8800", " ff8000 ": "#ff8000",
		"": "", "red": "", "#ff800": "", "bad": "", "#gg0000": "",
	} {
		if c, err := ParseColor(text); (err != nil) != (want == "") || err == nil && c.String() != want {
			t.Errorf("%q is %v (%v), want %q", text, c, err, want)
		}
	}
}

func TestLinearLightBecomesSRGB(t *testing.T) {
	if got := Linear(0.5, math.NaN(), 7, 0.5); got != (Color{188, 0, 255, 128}) {
		t.Errorf("got %v", got)
	}
}
