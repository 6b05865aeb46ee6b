package window

import (
	"testing"

	"plinth/engine/input"
)

func TestLettersGoByTheirLabelAndDigitsByTheirPlace(t *testing.T) {
	for _, c := range [][3]string{{"Q", "A", "A"}, {"1", "&", "1"}, {"6", "-", "6"}, {"W", "Ц", "W"}} {
		if got := capOf(input.Key(c[0]), c[1]); string(got) != c[2] {
			t.Errorf("the key at %s with the label %s is %s", c[0], c[1], got)
		}
	}
}
