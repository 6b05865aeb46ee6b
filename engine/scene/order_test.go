package scene

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestThereIsAlwaysAKeyBetweenTwo(t *testing.T) {
	given := rapid.StringMatching(`(Z[0yz]|a[01z]|b[0z][0z])([01Vyz]{0,5}[1Vyz])?`)
	rapid.Check(t, func(t *rapid.T) {
		keys := []Order{""}
		for _, key := range slices.Sorted(slices.Values(rapid.SliceOfDistinct(given, rapid.ID).Draw(t, "keys"))) {
			keys = append(keys, Order(key))
		}
		keys = append(keys, "")
		for range 20 {
			at, forward := rapid.IntRange(1, len(keys)-1).Draw(t, "at"), rapid.Bool().Draw(t, "forward")
			for range rapid.IntRange(1, 130).Draw(t, "run") {
				a, b := keys[at-1], keys[at]
				key := Between(a, b)
				if !key.Valid() || key <= a || b != "" && key >= b {
					t.Fatalf("between %q and %q is %q", a, b, key)
				}
				keys = slices.Insert(keys, at, key)
				if forward {
					at++
				}
			}
		}
	})
}

func TestALongRunOfInsertionsKeepsItsKeysShort(t *testing.T) {
	rising, falling, first, last := Order("a0"), Order("a1"), Order("a0"), Order("a0")
	for range 100_000 {
		rising, falling, first, last = Between(rising, "a1"), Between("a0", falling), Between("", first), Between(last, "")
	}
	for _, key := range []Order{rising, falling, first, last} {
		if len(key) > 10 { // 100,000 is three digits in base 62
			t.Errorf("a key is %d digits long", len(key))
		}
	}
}

func TestMalformedKeysAreInvalid(t *testing.T) {
	for _, key := range []Order{"", "a", "b0", "00", "a00", "a-", "aü", "_0"} {
		if key.Valid() {
			t.Errorf("%q is valid", key)
		}
	}
}
