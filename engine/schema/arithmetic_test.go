package schema

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestNumbersReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{
		"4*3+0.5": 12.5, "1,5": 1.5, "0,125": 0.125, "1000,125": 1000.125, "1.000": 1, ".5": 0.5, "2.": 2, "1e3": 1000, "1,5e-1": 0.15,
		"8-2-1": 5, "8/2/2": 2, "2*(3+4)": 14, "--2": 2, " −2 × 3 ": -6, "1/3": 0.333333333, "0.1234567891234": 0.1234567891234, "-0": 0,
	} {
		if got, err := ParseNumber(text); err != nil || math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%q is %v (%v), want %v", text, got, err, want)
		}
	}
}

func TestWhatIsNoNumberIsRefusedWithTheReason(t *testing.T) {
	for text, want := range map[string]string{
		"1,000": "write 1000 or 1.000", "2*-12,500": "two things", "1,000,000": "two things", "1.000,5": "not a number", "1 000": "not a number",
		"": "not a number", "2+": "not a number", "NaN": "not a number", "inf": "not a number", "0x10": "not a number", "2m": "not a number",
		"1/0": "divides by zero", "(1": "closing bracket", "1e400": "too large", "1e200*1e200*0": "too large", strings.Repeat("(", 1e6): "at most",
	} {
		if got, err := ParseNumber(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q is %v (%v), want an error that says %q", text, got, err, want)
		}
	}
}

func TestVectorsReadInARowOrInBrackets(t *testing.T) {
	for _, text := range []string{
		"1 -2 3.5", "1 -2 3,5", "1, -2, 3.5", "1,-2,3.5", "[1,-2,3.5]", "[1 -2 3.5]", "[1, -2] 3,5", "3 - 2 -2 7 / 2", "( 2 - 1 ) 2* -1 3 + 0,5",
	} {
		if got, err := ParseNumbers(text, 3); err != nil || !slices.Equal(got, []float64{1, -2, 3.5}) {
			t.Errorf("%q is %v (%v)", text, got, err)
		}
	}
	for _, text := range []string{"", "1 2", "1 2 3 4", "1,5 2,5", "[1 2 3", "1 - 2 3", "1 2 3 +"} {
		if got, err := ParseNumbers(text, 3); err == nil {
			t.Errorf("%q is %v", text, got)
		}
	}
}
