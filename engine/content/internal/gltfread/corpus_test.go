package gltfread

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plinth/engine/geom"
)

// eachRow runs a subtest for the rows of a corpus table that have one of the
// extensions. A cell that is not a number is NaN.
func eachRow(t *testing.T, table string, extensions []string, test func(t *testing.T, corpus fs.FS, name string, want []float64)) {
	corpus := os.DirFS("../../../../../shared/corpus")
	text, err := fs.ReadFile(corpus, table)
	if err != nil {
		if os.Getenv("PLINTH_REQUIRE_CORPUS") != "" {
			t.Fatalf("the corpus is required: %v", err)
		}
		t.Skipf("no corpus at ../shared/corpus: %v", err)
	}
	rows := 0
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(line, "\t")
		if !slices.Contains(extensions, path.Ext(cells[0])) {
			continue
		}
		var want []float64
		for _, cell := range cells[1 : len(cells)-1] {
			x, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				x = math.NaN()
			}
			want = append(want, x)
		}
		t.Run(cells[0], func(t *testing.T) { test(t, corpus, cells[0], want) })
		rows++
	}
	if rows == 0 {
		t.Fatalf("%s has no rows to test", table)
	}
}

func TestCorpusModelsHaveTheirTrianglesAndBounds(t *testing.T) {
	eachRow(t, "expected.tsv", []string{".gltf", ".glb"}, func(t *testing.T, corpus fs.FS, name string, want []float64) {
		model, _, warnings, err := Model(corpus, name)
		if err != nil || warnings != nil {
			t.Fatal(err, warnings)
		}
		checkPromises(t, model)
		count, box := 0, geom.EmptyBox()
		var visit func(nodes []int, above geom.Affine)
		visit = func(nodes []int, above geom.Affine) {
			for _, i := range nodes {
				node := &model.Nodes[i]
				world := above.Mul(&node.Matrix)
				visit(node.Children, world)
				if node.Shape == nil {
					continue
				}
				for _, s := range node.Shape.Surfaces {
					count += s.Mesh.TriangleCount()
					for corner := range s.Mesh.Indices {
						box.Add(world.Point(s.Mesh.Corner(corner)))
					}
				}
			}
		}
		visit(model.Scenes[0].Roots, geom.Identity())
		equal(t, count, int(want[0]))
		bounds := want[1:]
		if math.IsNaN(bounds[0]) {
			return
		}
		tolerance := 1e-6 + 1e-5*max(slices.Max(bounds), -slices.Min(bounds))
		for i, got := range slices.Concat(box.Min[:], box.Max[:]) {
			if !(math.Abs(got-bounds[i]) <= tolerance) {
				t.Fatalf("bounds are %v, want %v", box, bounds)
			}
		}
	})
}

func TestCorpusImagesHaveTheirColours(t *testing.T) {
	eachRow(t, "images.tsv", []string{".png", ".jpg"}, func(t *testing.T, corpus fs.FS, name string, want []float64) {
		image, err := Image(corpus, name)
		if err != nil {
			t.Fatal(err)
		}
		got := []float64{float64(image.Rect.Dx()), float64(image.Rect.Dy()), 9: 0}
		equal(t, got[:2], want[:2])
		for i, level := range image.Pix {
			if i < 4 {
				got[2+i] = float64(level)
			}
			got[6+i%4] += float64(level) / (want[0] * want[1])
		}
		tolerance := map[string]float64{".png": 1, ".jpg": 3}[path.Ext(name)]
		for i := range want {
			if math.Abs(got[i]-want[i]) > tolerance {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
