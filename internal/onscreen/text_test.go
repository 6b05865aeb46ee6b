package onscreen

import (
	"slices"
	"strings"
	"testing"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/internal/typeface"
)

func linesOf(t *component.Text) (all []string) {
	lines, _ := layOut(t)
	for _, l := range lines {
		all = append(all, strings.TrimSpace(l.Text))
	}
	return all
}

func TestLinesBreakAtSpacesAndWithinWordsThatAreTooLong(t *testing.T) {
	digit := 20 * typeface.Shape("0", 0)[0].Width // all digits are as wide, and a space is narrower
	for text, want := range map[string][]string{
		"12 34 567":    {"12 34", "567"},
		"123456789012": {"12345", "67890", "12"},
		"1\r\n\n2":     {"1", "", "2"},
		"12345 6":      {"12345", "6"},
		"":             {""},
	} {
		if got := linesOf(&component.Text{Text: text, Size: 20, Width: 5.1 * digit}); !slices.Equal(got, want) {
			t.Errorf("%q breaks into %q, want %q", text, got, want)
		}
	}
}

func TestAVastTextIsCutAndPaintedSmaller(t *testing.T) {
	text := &component.Text{Text: strings.Repeat("Tür ", 1e6), Size: 1000}
	if picture, _ := Paint(text, 4); picture.Rect.Dx() > maxPixels+2 {
		t.Errorf("the picture is %v", picture.Rect)
	}
	if err := text.Check(scene.Context{}); err == nil || !strings.Contains(err.Error(), "4000") {
		t.Errorf("Check = %v, want the limit", err)
	}
}
