package spelling

import "testing"

func TestNamesAreTheSameInAnyCaseAndUnicodeForm(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"cave", "CAVE", true},
		{"h\u00f6hle", "ho\u0308hle", true},
		{"T\u00dcR.png", "tu\u0308r.PNG", true},
		{"\ud55c", "\u1112\u1161\u11ab", true},
		{"\u30ac", "\u30ab\u3099", true},
		{"ΟΔΟΣ", "οδος", true},
		{"h\u00f6hle", "hohle", false},
		{"Maße", "Masse", false},
		{"kır", "kir", false},
	} {
		if Same(c.a, c.b) != c.same || (Fold(c.a) == Fold(c.b)) != c.same {
			t.Errorf("%+q and %+q fold to %+q and %+q", c.a, c.b, Fold(c.a), Fold(c.b))
		}
	}
}

func TestAPortablePathIsValidOnWindows(t *testing.T) {
	for path, want := range map[string]string{
		"aux.png":           "aux_.png",
		"NUL":               "NUL_",
		"com1 .tar.gz":      "com1_ .tar.gz",
		"lpt²./what?.png":   "lpt²_/what_.png",
		"../v1. /a:b\t.png": "../v1/a_b_.png",
		`.../<>"|*\`:        "_/______",
		"Tu\u0308r.png":     "T\u00fcr.png",
		"auxiliary/com10.a": "auxiliary/com10.a",
	} {
		if got := Portable(path); got != want || Portable(got) != got {
			t.Errorf("%q gives %q, want %q", path, got, want)
		}
	}
}
