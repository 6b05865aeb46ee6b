package content

import (
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/internal/testenv"
)

// eachRow runs a subtest for each row of a corpus table. A cell that is not a number is NaN.
func eachRow(t *testing.T, table string, test func(t *testing.T, corpus fs.FS, name string, want []float64)) {
	corpus := os.DirFS(testenv.Shared(t, "."))
	for _, cells := range testenv.CorpusRows(t, table) {
		var want []float64
		for _, cell := range cells[1 : len(cells)-1] {
			x, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				x = math.NaN()
			}
			want = append(want, x)
		}
		t.Run(cells[0], func(t *testing.T) { test(t, corpus, cells[0], want) })
	}
}

func TestCorpusModelsHaveTheirTrianglesAndBounds(t *testing.T) {
	eachRow(t, "expected.tsv", func(t *testing.T, corpus fs.FS, name string, want []float64) {
		file, err := ReadModel(corpus, name)
		if err != nil {
			t.Fatal(err)
		}
		count, box := measure(t, file.Model)
		if count != int(want[0]) || (file.Warnings != nil) != (name == testenv.LacksItsMaterials) {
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
		tolerance := map[string]float64{".png": 1, ".jpg": 3, ".dds": 1, ".tga": 0.005}[extensionOf(name)]
		for i := range want {
			if math.Abs(got[i]-want[i]) > tolerance || i < 2 && got[i] != want[i] {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

// measure counts a model's triangles, and bounds it. It fails for a mesh that breaks its promises.
func measure(t *testing.T, model *asset.Model) (triangles int, box geom.Box) {
	submeshes, err := model.Submeshes("")
	if err != nil {
		t.Fatal(err)
	}
	box = geom.EmptyBox()
	for _, submesh := range submeshes {
		m := submesh.Mesh
		triangles += m.TriangleCount()
		for i, vertex := range m.Indices {
			box.Add(submesh.Matrix.Point(m.Corner(i)))
			if m.TriangleCount() > 0 && !(math.Abs(geom.Wide(m.Normals[vertex]).Len()-1) < 1e-5) {
				t.Fatalf("a normal is %v", m.Normals[vertex])
			}
		}
	}
	return triangles, box
}
