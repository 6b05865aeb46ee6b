package spelling

import "testing"

func TestTheNearestNameIsTheFewestSlipsAway(t *testing.T) {
	names := []string{"cave", "Courtyard", "cellar"}
	for typed, want := range map[string]string{"cvae": "cave", "COURT": "Courtyard", "celar": "cellar"} {
		if got := Nearest(typed, names); got != want {
			t.Errorf("%s: got %s", typed, got)
		}
	}
}
