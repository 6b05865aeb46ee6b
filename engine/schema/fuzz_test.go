package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func FuzzParseNumber(f *testing.F) {
	for _, seed := range []string{"1,5", "1,000", "-.5e-3", "2 × (3 − 1) ÷ 4", "1/0", "1e308*1", "1e999-1e999", "--(", "-0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		x, err := ParseNumber(text)
		if err != nil {
			return
		}
		if math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && math.Signbit(x) {
			t.Fatalf("got %g", x)
		}
		if plain, err := strconv.ParseFloat(text, 64); err == nil && plain != x {
			t.Fatalf("got %g, and strconv %g", x, plain)
		}
		if again, err := ParseNumber(string(AppendNumber(nil, x))); err != nil || again != x {
			t.Fatalf("%g reads back as %g (%v)", x, again, err)
		}
	})
}

func FuzzParseNumbers(f *testing.F) {
	for _, seed := range []string{"1 -2 3", "1,2,3", "[1, 2] 3", "1 - 2 (3 + 4) 5,5", "[1 2", "][ ]", "1, 2, 3,"} {
		f.Add(seed, uint8(3))
	}
	f.Fuzz(func(t *testing.T, text string, count uint8) {
		numbers, err := ParseNumbers(text, int(count%8))
		if err != nil {
			return
		}
		var row []byte
		for _, x := range numbers {
			row = append(AppendNumber(row, x), ' ')
		}
		if again, err := ParseNumbers(string(row), int(count%8)); err != nil || !slices.Equal(again, numbers) || CountNumbers(string(row)) != len(numbers) {
			t.Fatalf("%v reads back as %v (%v)", numbers, again, err)
		}
	})
}

func FuzzParsePath(f *testing.F) {
	for _, seed := range []string{"chest.UVSCALE.1", "Chest.trays.+07.item", "Chest.pockets..owner", "Chest.lid.", "."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePath(text)
		if err != nil {
			return
		}
		if again, err := ParsePath(p.String()); err != nil || again.Field != p.Field || again.String() != p.String() {
			t.Fatalf("%s reads back as %v", p, err)
		}
	})
}

// FuzzPathParse holds that whatever a person can type into a field can be saved and read again.
func FuzzPathParse(f *testing.F) {
	for path, text := range map[string]string{
		"": fullChest, ".open": "ON", ".coins": "2*3", ".note": `"a\u0000"`, ".wood": "Pine", ".paint": "#fff", ".uvScale": "1,5 2", ".key": "aa",
		".sound": "T\xfcr", ".trays": `[{"item":"a"}]`, ".trays.0": `{"owner":null}`, ".pockets.a": `{}`, ".pockets": `{"a.b":{}}`,
	} {
		f.Add(path, text)
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		p, err := ParsePath("Chest" + path)
		if err != nil {
			return
		}
		d := chest.New()
		v, err := p.Parse(text, nil)
		if err == nil {
			err = p.Set(d, v)
		}
		if err != nil {
			if !strings.HasPrefix(err.Error(), p.String()) {
				t.Fatalf("the error does not name %s: %v", p, err)
			}
			return
		}
		if again, _ := read(t, stored(d, nil)); chest.Check(d) != nil || !chest.Value(again).Equal(chest.Value(d)) {
			t.Fatalf("%+v reads back as %+v", d, again)
		}
	})
}

func TestOverlongNumbersAreRefusedUnread(t *testing.T) {
	if x, err := ParseNumber(strings.Repeat("(", 499) + "7" + strings.Repeat(")", 499)); x != 7 || err != nil {
		t.Errorf("got %g, %v", x, err)
	}
	for _, unit := range []string{"(", "-", "1 + ", "1 ", "[1]"} {
		text := strings.Repeat(unit, 1<<20)
		allocations := testing.AllocsPerRun(1, func() {
			_, one := ParseNumber(text)
			if _, three := ParseNumbers(text, 3); one == nil || three == nil || len(one.Error()+three.Error()) > 200 {
				t.Errorf("%q gives %.100v and %.100v", unit, one, three)
			}
		})
		if allocations > 20 {
			t.Errorf("%q takes %g allocations", unit, allocations)
		}
	}
}
