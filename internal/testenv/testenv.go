// Package testenv gives tests what lies outside the repository: the public files in ../shared, and other programs.
package testenv

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Need skips the test if err says that the machine lacks something. Under PLINTH_REQUIRE_CORPUS nothing skips, and it fails.
func Need(t testing.TB, err error) {
	t.Helper()
	if err == nil {
		return
	}
	if os.Getenv("PLINTH_REQUIRE_CORPUS") != "" {
		t.Fatalf("this is required: %v", err)
	}
	t.Skip(err) //nolint:forbidigo // the one place that skips
}

// Shared returns the absolute path of something in ../shared, which must be there.
func Shared(t testing.TB, name string) string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	file := filepath.Join(filepath.Dir(source), "../../../shared", name)
	_, err := os.Stat(file)
	Need(t, err)
	return file
}

// CorpusRows returns the cells of one table of both corpora, without the headings. The first cell is a path in ../shared.
func CorpusRows(t testing.TB, table string) (rows [][]string) {
	t.Helper()
	for _, corpus := range []string{"corpus", "corpus-b"} {
		text, err := os.ReadFile(Shared(t, path.Join(corpus, table)))
		lines := strings.Split(strings.TrimSpace(string(text)), "\n")
		if err != nil || len(lines) < 2 {
			t.Fatalf("%s/%s has no rows: %v", corpus, table, err)
		}
		for _, line := range lines[1:] {
			rows = append(rows, strings.Split(corpus+"/"+line, "\t"))
		}
	}
	return rows
}

// LacksItsMaterials is the one model of the corpora that should give a warning: the MTL file that it names is not there.
const LacksItsMaterials = "corpus-b/obj/wallhole/wallhole.obj"
