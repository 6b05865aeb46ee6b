package typeface

import (
	"errors"
	"slices"
	"testing"

	"plinth/internal/testenv"
)

func clustersOf(l Line) (all []int) {
	for _, g := range l.Glyphs {
		all = append(all, g.Cluster)
	}
	return all
}

func TestRightToLeftTextIsOrderedAndJoined(t *testing.T) {
	if For('ש') == nil || For('ب') == nil {
		testenv.Need(t, errors.New("no font has Hebrew and Arabic"))
	}
	for text, want := range map[string][]int{
		"abc":     {0, 1, 2},
		"שלם":     {2, 1, 0},
		"a שלם b": {0, 1, 4, 3, 2, 5, 6},
		"של 12":   {3, 4, 2, 1, 0}, // a number keeps its order
		"لا":      {0},             // one ligature
	} {
		if got := clustersOf(Shape(text, 0)[0]); !slices.Equal(got, want) {
			t.Errorf("%q shows its letters in the order %v, not %v", text, got, want)
		}
	}
	word, alone := Shape("ببب", 0)[0].Glyphs, Shape("ب", 0)[0].Glyphs[0].id
	if forms := []int{int(word[0].id), int(word[1].id), int(word[2].id), int(alone)}; len(slices.Compact(slices.Sorted(slices.Values(forms)))) != 4 {
		t.Errorf("the last, middle, first and lone forms of a letter are %v", forms)
	}
}
