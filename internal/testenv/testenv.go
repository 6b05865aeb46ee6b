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

// CorpusRows is Rows of both corpora.
func CorpusRows(t testing.TB, table string) [][]string {
	t.Helper()
	return append(Rows(t, "corpus", table), Rows(t, "corpus-b", table)...)
}

// Rows returns the cells of a table in a folder of ../shared, without the headings. The first cell is a path in ../shared.
func Rows(t testing.TB, folder, table string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile(Shared(t, path.Join(folder, table)))
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if err != nil || len(lines) < 2 {
		t.Fatalf("%s/%s has no rows: %v", folder, table, err)
	}
	for _, line := range lines[1:] {
		rows = append(rows, strings.Split(folder+"/"+line, "\t"))
	}
	return rows
}

// LacksItsMaterials is the one model of the corpora that should give a warning: the MTL file that it names is not there.
const LacksItsMaterials = "corpus-b/obj/wallhole/wallhole.obj"
