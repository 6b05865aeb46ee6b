package console

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func FuzzCut(f *testing.F) {
	for _, seed := range []string{`\select "a \"b" c;; list`, `time set Light {"a": ";"} ; x`, `set name "a"b`, `# note`, "a \"b", "\ufeff\u00a0a\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		words, rest, err := Cut(line)
		if !strings.HasSuffix(line, rest) || rest == line && line != "" || err != nil && rest != "" {
			t.Fatalf("the rest is %q (%v)", rest, err)
		}
		end := -1
		for _, w := range words {
			if w.Start <= end || w.Start >= len(line)-len(rest) || !w.Quoted && !strings.HasPrefix(line[w.Start:], w.Text) {
				t.Fatalf("%+v is not in its place", w)
			}
			end = w.Start
		}
	})
}

func FuzzQuote(f *testing.F) {
	for _, seed := range []string{"", "a b", `a\`, `a\"b`, `" \\`, "--add", "a;b", "\ufeff", "\xff\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		words, rest, err := Cut("select " + Quote(text) + " " + Quote(text) + ";next")
		if err != nil || len(words) != 3 || words[1].Text != text || words[2].Text != text || rest != "next" {
			t.Fatalf("%s reads as %+v and %q (%v)", Quote(text), words, rest, err)
		}
	})
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

func FuzzLines(f *testing.F) {
	for _, seed := range []string{"", "a\r\nb\rc\n\nd", "a\r\r\n", "\r", "a\xff\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		want := lineEnd.Split(script, -1)
		if last := len(want) - 1; want[last] == "" {
			want = want[:last]
		}
		var got []string
		for line, err := range Lines(strings.NewReader("\ufeff" + script)) {
			got = append(got, line.Text)
			if err != nil || line.number != len(got) {
				t.Fatalf("line %d is numbered %d (%v)", len(got), line.number, err)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestACommandPastALimitIsRefusedByItsParser(t *testing.T) {
	if words, _, err := Cut(strings.Repeat("time ", 8) + `set name "time"`); err != nil || len(words) != 11 || !words[10].JSON {
		t.Errorf("got %+v, %v", words, err)
	}
	for want, line := range map[string]string{
		"nested at most 8":   strings.Repeat(`time "TIME" `, 1<<20) + "list",
		"at most 16 MiB":     strings.Repeat("a ", 8<<20) + "a",
		"at most 1000000 wo": strings.Repeat("a ", 1_000_001),
	} {
		if words, _, err := Cut(line); err == nil || !strings.Contains(err.Error(), want) || words != nil {
			t.Errorf("got %d words and %v, want %s", len(words), err, want)
		}
	}
}

// endless is a script of one line that never ends.
type endless struct{ read int }

func (e *endless) Read(b []byte) (int, error) {
	clear(b)
	e.read += len(b)
	return len(b), nil
}

func TestAnEndlessLineIsNotReadToItsEnd(t *testing.T) {
	var script endless
	var err error
	for line, failure := range Lines(&script) {
		err = line.Fail(failure)
	}
	if err == nil || err.Error() != "line 1: a line may be at most 16 MiB long" || script.read > 17<<20 {
		t.Errorf("got %v after %d bytes", err, script.read)
	}
}
