package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// words returns the texts of the files that match, with their spacing made uniform. A snippet may leave out the heading of init.
func words(t *testing.T, pattern string) map[string]string {
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	texts := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = strings.Join(strings.Fields(strings.ReplaceAll(string(text), "func init() {", "")), " ")
	}
	return texts
}

func TestEveryGoSnippetOfTheManualIsRun(t *testing.T) {
	var code strings.Builder
	for _, pattern := range []string{"*_test.go", "reading/*_test.go", "../../engine/windowtest/manual_test.go"} {
		for _, text := range words(t, pattern) {
			code.WriteString(text)
		}
	}
	found := 0
	for name, page := range words(t, "../../docs/*.md") {
		for _, snippet := range regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(page, -1) {
			found++
			whole := strings.HasPrefix(snippet[1], "package main") && filepath.Base(name) == "engine.md" // the window tests build that from the page
			if !whole && !strings.Contains(code.String(), snippet[1]) {
				t.Errorf("%s has a snippet that no test runs: %s", name, snippet[1])
			}
		}
	}
	if found == 0 {
		t.Error("the manual has no snippets")
	}
}
