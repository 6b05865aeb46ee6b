package main

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"plinth/engine/geom"
	"plinth/internal/testenv"
)

const validator = "../../.cache/validator/node_modules/gltf-validator"

// needReaders asks for the other programs that read exports.
func needReaders(t *testing.T) {
	_, noValidator := os.Stat(validator)
	_, noNode := exec.LookPath("node")
	_, noAssimp := exec.LookPath("assimp")
	testenv.Need(t, cmp.Or(noValidator, noNode, noAssimp))
}

type issue struct {
	Severity int    `json:"severity"` // 0 is an error, and 1 a warning
	Code     string `json:"code"`
	Message  string `json:"message"`
	Pointer  string `json:"pointer"`
}

// validate returns the errors that the Khronos validator finds in each file.
func validate(t *testing.T, files []string) (errors [][]issue) {
	module, _ := filepath.Abs(validator)
	out, err := exec.Command("node", append([]string{"testdata/validate.js", module}, files...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		var all, found []issue
		if err := json.Unmarshal([]byte(line), &all); err != nil {
			t.Fatal(err)
		}
		for _, i := range all {
			if i.Severity == 0 {
				found = append(found, i)
			}
		}
		errors = append(errors, found)
	}
	if len(errors) != len(files) {
		t.Fatalf("%d reports for %d files", len(errors), len(files))
	}
	return errors
}

// measure has assimp put all vertices in the world's space, and reads its dump. `assimp info` would leave out flat triangles.
func measure(t *testing.T, file string) (triangles int, bounds geom.Box) {
	dump := filepath.Join(t.TempDir(), "dump.assxml")
	if out, err := exec.Command("assimp", "dump", file, dump, "-ptv").CombinedOutput(); err != nil {
		t.Fatalf("assimp: %v\n%s", err, out)
	}
	data, err := os.ReadFile(dump)
	if err != nil {
		t.Fatal(err)
	}
	bounds = geom.EmptyBox()
	for _, rest := range strings.Split(string(data), "<Positions ")[1:] {
		for xyz := range slices.Chunk(strings.Fields(rest[strings.Index(rest, ">")+1:strings.Index(rest, "<")]), 3) {
			var p geom.Vec3
			for i, word := range xyz {
				if p[i], err = strconv.ParseFloat(word, 64); err != nil {
					t.Fatal(err)
				}
			}
			bounds.Add(p)
		}
	}
	return bytes.Count(data, []byte(`<Face num="3">`)), bounds
}
