package content

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// eachRow runs a subtest for each row of a corpus table. A cell that is not a number is NaN.
func eachRow(t *testing.T, table string, test func(t *testing.T, corpus fs.FS, name string, want []float64)) {
	corpus := os.DirFS("../../../shared/corpus")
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
		if cells[0] == "path" {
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
	eachRow(t, "expected.tsv", func(t *testing.T, corpus fs.FS, name string, want []float64) {
		file, err := ReadModel(corpus, name)
		if err != nil {
			t.Fatal(err)
		}
		count, box := measure(t, file.Model)
		if count != int(want[0]) || file.Warnings != nil {
			t.Errorf("%d triangles, want %v; warnings: %q", count, want[0], file.Warnings)
		}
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
	eachRow(t, "images.tsv", func(t *testing.T, corpus fs.FS, name string, want []float64) {
		image, err := ReadImage(corpus, name)
		if err != nil {
			t.Fatal(err)
		}
		got := []float64{float64(image.Rect.Dx()), float64(image.Rect.Dy()), 9: 0}
		for i, level := range image.Pix {
			if i < 4 {
				got[2+i] = float64(level)
			}
			got[6+i%4] += float64(level) / (want[0] * want[1])
		}
		tolerance := map[string]float64{".png": 1, ".jpg": 3, ".dds": 1, ".tga": 0.005}[path.Ext(name)]
		for i := range want {
			if math.Abs(got[i]-want[i]) > tolerance || i < 2 && got[i] != want[i] {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

// measure counts a model's triangles, and bounds it. It fails for a mesh that breaks its promises.
func measure(t *testing.T, model *asset.Model) (triangles int, box geom.Box) {
	pieces, err := model.Submeshes("")
	if err != nil {
		t.Fatal(err)
	}
	box = geom.EmptyBox()
	for _, piece := range pieces {
		m := piece.Mesh
		triangles += m.TriangleCount()
		for i, vertex := range m.Indices {
			box.Add(piece.Matrix.Point(m.Corner(i)))
			if m.TriangleCount() > 0 && !(math.Abs(geom.Wide(m.Normals[vertex]).Len()-1) < 1e-5) {
				t.Fatalf("a normal is %v", m.Normals[vertex])
			}
		}
	}
	return triangles, box
}
